// `wire` owns one try at an HTTP request or a program: bounded in time and size, and with no secret in its failure. It
// retries nothing, and knows nothing of the mind or the store.
import type { LookupFunction } from "node:net";
import type { Attempt } from "../door/phone.ts";
import { decoded } from "../events/text.ts";
import { DAY, SECOND } from "../events/time.ts";
import { isUntrusted, localNetworkRemedy, TRUST_IT } from "./remedies.ts";

export type Failure = Exclude<Attempt, { status: "sent" }>;

/** `body` is missing when the answer broke off or passed the limit. The request arrived all the same. */
type HttpAttempt = ({ status: "sent"; code: number; body?: string } | Failure) & {
  code?: number;
  /** Where a redirect points. */
  location?: string;
  complaint?: string;
};

interface HttpTry {
  url: string | URL;
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  limitMs: number;
  mostBytes?: number;
  /** Also reads the body of a refusal, as `complaint`. That is never fit for a log. */
  readsComplaint?: boolean;
  /** Ends the try early, as when Insula stops. */
  signal?: AbortSignal;
}

export interface Network {
  fetch: typeof fetch;
  clock: () => number;
  /** Where there is one, a connection that is not made by `fetch` must be made through it. */
  route?: Route;
}

/** Rejects with the code NOT_ALLOWED, or gives the only addresses that a connection may be made to. */
export type Route = (host: string, port: number) => Promise<LookupFunction>;

export const NOT_ALLOWED = "the operator has not allowed its address";

const MOST_ANSWER_BYTES = 1024 * 1024;

const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|EADDRNOTAVAIL|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_|^ERR_SSL_WRONG_VERSION/;

/** Takes the `cause` of a failed fetch. */
export function neverConnected(cause: unknown): boolean {
  const { syscall, code = "" } = (cause ?? {}) as { syscall?: string; code?: string };
  return syscall === "connect" || NEVER_CONNECTED.test(code);
}

/** Only the error's code is repeated: its message may quote the address or a header. */
function failureOf(error: unknown, limitMs: number): Failure {
  const { name, cause } = error as Error & { cause?: { code?: string; syscall?: string; message?: string } };
  if (name === "TimeoutError") return { status: "unconfirmed", detail: `no answer in ${limitMs / SECOND} s` };
  if (name === "AbortError") return { status: "unconfirmed", detail: "stopped before it answered" };
  if (cause?.message === "bad port") return { status: "refused", detail: "HTTP clients refuse that port" };
  if (cause?.code === "NOT_ALLOWED") return { status: "refused", detail: NOT_ALLOWED };
  const code = cause?.code ?? "cause unknown";
  const remedy = isUntrusted(code)
    ? `its certificate is not trusted: ${TRUST_IT}`
    : localNetworkRemedy(code, process.platform);
  return neverConnected(cause)
    ? { status: "not-sent", detail: `no connection: ${code}${remedy ? `; ${remedy}` : ""}` }
    : { status: "unconfirmed", detail: `the connection broke: ${code}` };
}

export function retryAfterMs(header: string | null, now: number): number | undefined {
  const waitMs = /^\d+$/.test(header ?? "") ? Number(header) * SECOND : Date.parse(header ?? "") - now;
  return waitMs > 0 ? Math.min(waitMs, DAY) : undefined;
}

async function boundedText({ body, headers }: Response, mostBytes = MOST_ANSWER_BYTES): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > mostBytes) return undefined;
    chunks.push(chunk);
  }
  return decoded(Buffer.concat(chunks), headers.get("content-type") ?? "");
}

/** `fetch` refuses an address with a password in it, so that goes in a header. */
function prepared({ url, headers: given }: HttpTry): { address: URL; headers: Headers } | undefined {
  try {
    const address = new URL(url);
    const headers = new Headers(given);
    if ((address.username || address.password) && !headers.has("authorization")) {
      const login = decodeURIComponent(`${address.username}:${address.password}`);
      headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
    }
    address.username = address.password = "";
    return { address, headers };
  } catch {
    return undefined;
  }
}

/**
 * One try at a request, and whether it may be made again. Never rejects. No `detail` holds any part of the address,
 * the headers or the answer, so it is fit for a log. A redirect is not followed: it would carry a token elsewhere.
 */
export async function tryHttp({ fetch, clock }: Network, request: HttpTry): Promise<HttpAttempt> {
  const { body, method = body === undefined ? "GET" : "POST", limitMs } = request;
  const ready = prepared(request);
  if (!ready) return { status: "refused", detail: "its address or token holds a character that HTTP does not allow" };
  const limit = AbortSignal.timeout(limitMs);
  const signal = request.signal ? AbortSignal.any([limit, request.signal]) : limit;
  try {
    const answer = await fetch(ready.address, { method, headers: ready.headers, body, signal, redirect: "manual" });
    const code = answer.status;
    if (answer.ok)
      return { status: "sent", code, body: await boundedText(answer, request.mostBytes).catch(() => undefined) };
    const complaint = request.readsComplaint && (await boundedText(answer).catch(() => undefined));
    await answer.body?.cancel().catch(() => {});
    const why = { code, detail: `HTTP ${code}`, ...(complaint && { complaint }) };
    const location = code < 400 ? answer.headers.get("location") : null;
    if (location) return { status: "refused", ...why, location };
    if (code !== 429) return { status: code < 500 ? "refused" : "unconfirmed", ...why };
    return { status: "not-sent", ...why, retryAfterMs: retryAfterMs(answer.headers.get("retry-after"), clock()) };
  } catch (error) {
    // Reading `limit` here also keeps it alive: AbortSignal.any holds its sources only weakly.
    return failureOf(limit.aborted ? limit.reason : error, limitMs);
  }
}

/** The headers of a JSON request. */
export const jsonHeaders = (token?: string): Record<string, string> => ({
  "content-type": "application/json",
  ...(token && { authorization: `Bearer ${token}` }),
});

/** What another program said, or undefined when that is not JSON. */
export function jsonIn(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** A path below a base address, whether or not that ends in a slash. */
export function below(base: string, path: string): URL {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${path}`;
  return url;
}
