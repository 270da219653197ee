import { MINUTE } from "../events/time.ts";
import type { Failure, Network } from "../wire/http.ts";

/** What an adapter needs of the world. */
export interface Reach extends Network {
  /** The environment that commands are run in. */
  env: NodeJS.ProcessEnv;
  /** Aborts when Insula stops. */
  signal?: AbortSignal;
}

/** Node's `fetch` gives up on a silent server at five minutes, whatever it is told. */
export const HTTP_TURN_LIMIT_MS = 5 * MINUTE - 10_000;

/** Adds what a status code means for one kind of agent, so that the owner reads the remedy with the cause. */
export function explained(
  { code, ...failure }: Failure & { code?: number },
  meanings: Record<number, string>,
): Failure {
  const meaning = code && meanings[code];
  return meaning ? { ...failure, detail: `${failure.detail}: ${meaning}` } : failure;
}
