import type { Failure, Network } from "./http.ts";

/** What an adapter needs of the world. */
export interface Io extends Network {
  /** The environment that commands are run in. */
  env: NodeJS.ProcessEnv;
  pause(ms: number): Promise<void>;
  /** Aborts when Insula stops. */
  signal?: AbortSignal;
}

/** Adds what a status code means for one kind of receiver, so that the owner reads the remedy with the cause. */
export function withStatusMeaning(
  { code, ...failure }: Failure & { code?: number },
  meanings: Record<number, string>,
): Failure {
  const meaning = code && meanings[code];
  return meaning ? { ...failure, detail: `${failure.detail}: ${meaning}` } : failure;
}
