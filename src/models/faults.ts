import { APICallError } from "ai";
import type { Fault } from "../mind/turns/model.ts";
import { neverConnected, retryAfterMs } from "../wire/http.ts";

const MEANINGS: Record<number, string> = {
  400: "the server refused the request; check that the model takes tools, and the account's credit",
  401: "check the model's key",
  402: "check the account's credit",
  403: "check the model's key",
  404: "check the model's name and address",
  429: "too many requests",
  529: "the provider is overloaded",
};

export const fault = (detail: string, transient: boolean, free = false): Fault => ({
  status: "failed",
  detail,
  transient,
  free,
});

export const CUT_SHORT = fault("the model's answer was cut short", true);

/** The provider's own words are never repeated: they may quote the prompt or the key. */
export function faultOf(error: unknown, now: number): Fault {
  if (!APICallError.isInstance(error)) return CUT_SHORT;
  const { statusCode: code, responseHeaders, cause } = error;
  if (code === undefined && neverConnected(cause)) return fault("no connection to the model's server", true, true);
  if (code === undefined || code < 300) return CUT_SHORT;
  const detail = `HTTP ${code}${MEANINGS[code] ? `: ${MEANINGS[code]}` : ""}`;
  const transient = code === 408 || code === 409 || code === 429 || code >= 500;
  // A gateway's time-out may hide a call that ran, and was charged for.
  const free = code < 500 || code === 503 || code === 529;
  return {
    ...fault(detail, transient, free),
    retryAfterMs: retryAfterMs(responseHeaders?.["retry-after"] ?? null, now),
  };
}
