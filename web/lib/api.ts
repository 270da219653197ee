import type { Rule } from "../../src/gate/instructions/rule.ts";
import type { WrongField } from "../../src/server/refusals.ts";
import { cell } from "./cell.ts";

export const PATIENCE_MS = 20_000;

export const signedOut = cell(false);

/** The half of a session that no other port of this host is sent. Over HTTPS the cookie is the whole of it. */
export const sessionKey = {
  get: () => localStorage.getItem("key") ?? "",
  keep: (key: string) => localStorage.setItem("key", key),
  make: () => (location.protocol === "http:" ? crypto.getRandomValues(new Uint32Array(8)).join("-") : ""),
};

/** No answer came, so what was asked may or may not have happened. */
export class Unreachable extends Error {}

/** The daemon said no, and changed nothing. */
export class Refused extends Error {
  readonly code?: string;
  readonly fields: WrongField[];
  /** As much of an instruction as was understood. */
  readonly draft?: Rule;

  constructor({ error, code, fields = [], draft }: Refusal) {
    super(error);
    this.code = code;
    this.fields = fields;
    this.draft = draft;
  }
}

type Refusal = { error?: string } & Partial<Pick<Refused, "code" | "fields" | "draft">>;

function unanswered(error?: Error): never {
  throw new Unreachable(
    error?.name === "TimeoutError" ? "Insula did not answer in time." : "Insula cannot be reached.",
  );
}

/** Throws an error whose message is fit to show. */
export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, "insula-key": sessionKey.get() };
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MS), ...init, headers }).catch(unanswered);
  if (response.ok) return response;
  if (response.status === 401) signedOut.set(true);
  // A proxy answers for a daemon that is down, and not in our words.
  const refusal: Refusal | undefined = await response.json().catch(() => undefined);
  if (refusal?.error) throw new Refused(refusal);
  return unanswered();
}

export async function call<Answer>(
  method: string,
  path: string,
  body?: unknown,
  { token = "", patienceMs = PATIENCE_MS } = {},
): Promise<Answer> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const signal = AbortSignal.timeout(patienceMs);
  return (await request(path, { method, headers, body: JSON.stringify(body), signal })).json().catch(unanswered);
}

/** A path whose parts stay parts, whatever they hold. */
export const path = (fixed: TemplateStringsArray, ...parts: string[]): string =>
  String.raw(fixed, ...parts.map(encodeURIComponent));

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const failureOf = (error: unknown): string =>
  `That ${error instanceof Unreachable ? "may not have gone" : "did not go"} through. ${messageOf(error)}`;

export interface Items<Item> {
  items: Item[];
}
