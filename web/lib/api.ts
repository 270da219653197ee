import { cell } from "./cell.ts";

const PATIENCE_MS = 20_000;

export const signedOut = cell(false);

/** No answer came, so what was asked may or may not have happened. */
export class Unreachable extends Error {
  constructor() {
    super("Insula cannot be reached.");
  }
}

/** Throws an error whose message is fit to show. */
export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS), ...init }).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === 401) signedOut.set(true);
  // A proxy answers for a daemon that is down, and not in our words.
  const refusal: { error?: string } | undefined = await response?.json().catch(() => undefined);
  throw refusal?.error ? new Error(refusal.error) : new Unreachable();
}

export async function call<Answer>(method: string, path: string, body?: unknown, token?: string): Promise<Answer> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return (await request(path, { method, headers, body: JSON.stringify(body) })).json();
}

/** A path whose parts stay parts, whatever they hold. */
export const path = (fixed: TemplateStringsArray, ...parts: string[]): string =>
  String.raw(fixed, ...parts.map(encodeURIComponent));

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export interface Items<Item> {
  items: Item[];
}
