import BeeperDesktop, { APIConnectionError, APIConnectionTimeoutError, APIError } from "@beeper/desktop-api";
import { z } from "zod";
import { SECOND } from "../../events/time.ts";
import { type Network, NOT_ALLOWED, retryAfterMs } from "../../wire/http.ts";
import { SourceFault } from "../source.ts";
import { accountsShape } from "./shapes.ts";

export interface Beeper {
  url: string;
  token: string;
}

const LIMIT_MS = 20 * SECOND;
const NEW_TOKEN = "make a new one in Beeper's settings, and set beeperToken";

/** Retries are the listener's and the outbox's. A redirect would carry the token elsewhere. */
export const clientOf = ({ url, token }: Beeper, { fetch }: Network) =>
  new BeeperDesktop({
    baseURL: url,
    accessToken: token,
    fetch,
    fetchOptions: { redirect: "manual" },
    maxRetries: 0,
    timeout: LIMIT_MS,
    logLevel: "off",
  });

/** The SDK's own messages quote the answer, so only its status is repeated. */
export function beeperFaultOf(error: unknown, { url }: Beeper, now: number): unknown {
  const { host } = new URL(url);
  if (error instanceof APIConnectionTimeoutError) return new SourceFault("Beeper is too slow to answer");
  if (error instanceof APIConnectionError) {
    if (Object(Object(error.cause).cause).code === "NOT_ALLOWED")
      return new SourceFault(NOT_ALLOWED, { needsOwner: true });
    return new SourceFault(`nothing answers at ${host}: open Beeper Desktop, and turn on the API in its settings`);
  }
  const notBeeper = new SourceFault(`what answers at ${host} is not Beeper's API: check beeperUrl, and update Beeper`);
  if (error instanceof z.ZodError || error instanceof SyntaxError) return notBeeper;
  if (!(error instanceof APIError)) return error;
  const { status = 0, headers } = error as APIError;
  if (status === 401)
    return new SourceFault(`Beeper refused the token, which may have expired: ${NEW_TOKEN}`, { needsOwner: true });
  if (status === 403) return new SourceFault(`Beeper's token does not allow this: ${NEW_TOKEN}`, { needsOwner: true });
  if (status === 404 || (status >= 300 && status < 400)) return notBeeper;
  return new SourceFault(`Beeper is busy or out of order, HTTP ${status}`, {
    retryAfterMs: retryAfterMs(headers?.get("retry-after") ?? null, now),
  });
}

/** The networks that Beeper carries, by name. Changes nothing. Throws a UsageError that says how to mend it. */
export async function checkBeeper(beeper: Beeper, network: Network): Promise<string[]> {
  try {
    const connected = accountsShape.parse(await clientOf(beeper, network).accounts.list());
    return [...new Set(connected.map(({ network, accountID }) => network ?? accountID))];
  } catch (error) {
    throw beeperFaultOf(error, beeper, network.clock());
  }
}
