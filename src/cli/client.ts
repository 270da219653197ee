import { UsageError } from "../events/errors.ts";
import { localUrl } from "../settings/address.ts";
import { type Env, fileIn, homeOf, readText } from "../settings/home.ts";
import { checkedSetting, givenSettings } from "../settings/load.ts";
import { ownerToken } from "../settings/tokens.ts";

const PATIENCE_MS = 30_000;

export class NotRunning extends UsageError {
  constructor(where: string, cause?: unknown) {
    super(`Insula is not running at ${where}. Start it with "insula start", or "insula service install".`, { cause });
  }
}

/** Where the daemon is. A wrong value in some other setting does not hide it. */
export function findDaemon(env: Env = process.env): { url: string; token: string | undefined } {
  const home = homeOf(env);
  const given = givenSettings(env, home);
  const port = checkedSetting("port", given.port);
  // A running daemon leaves its address in the home, which stays right when the files have changed since.
  const named = port !== 0 && [given.host.from, given.port.from].includes("environment");
  const left = named ? undefined : readText(fileIn(home, "address"))?.trim();
  return {
    url: left || localUrl(checkedSetting("host", given.host), port),
    token: ownerToken({ home, token: checkedSetting("token", given.token) }),
  };
}

/** `fetch` with the token. It throws a UsageError when nothing answers or the token is refused. */
export async function reachDaemon(path: string, init: RequestInit = {}, env?: Env): Promise<Response> {
  const { url, token } = findDaemon(env);
  if (url.endsWith(":0")) throw new NotRunning(homeOf(env ?? process.env));
  const headers = new Headers(init.headers);
  if (token) headers.set("authorization", `Bearer ${token}`);
  const signal = init.signal ?? AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url + path, { ...init, headers, signal, redirect: "manual" }).catch((cause: Error) => {
    const code = (cause.cause as NodeJS.ErrnoException | undefined)?.code;
    if (code === "ECONNREFUSED") throw new NotRunning(url, cause);
    throw new UsageError(`Insula did not answer at ${url} (${code ?? cause.message}). Try "insula doctor".`, { cause });
  });
  if (response.status !== 401) return response;
  const remedy = givenSettings(env ?? process.env).databaseUrl.value
    ? 'In a fleet, set INSULA_TOKEN to an owner\'s, as "insula owners add" printed it.'
    : "Run this with the INSULA_HOME or INSULA_TOKEN that it was started with.";
  throw new UsageError(`The daemon at ${url} refused the token. ${remedy}`);
}

/** Calls a route of the running daemon. A refusal becomes a UsageError in the daemon's own words. */
export async function callDaemon<Answer>(method: string, path: string, body?: unknown, env?: Env): Promise<Answer> {
  const init = { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await reachDaemon(path, init, env);
  const answer = (await response.json().catch(() => undefined)) as { error?: unknown } | undefined;
  if (response.ok && answer) return answer as Answer;
  throw new UsageError(
    typeof answer?.error === "string"
      ? answer.error
      : `What answers at ${new URL(response.url).origin} is not Insula (HTTP ${response.status}). Check INSULA_PORT.`,
  );
}

/** Has a running daemon take up the saved settings. False when none is running. */
export async function reloadDaemon(env: Env = process.env): Promise<boolean> {
  if (readText(fileIn(homeOf(env), "address")) === undefined) return false;
  try {
    await callDaemon("POST", "/api/settings/reload", undefined, env);
    return true;
  } catch (error) {
    if (error instanceof NotRunning) return false;
    throw error;
  }
}

/** Whether this home's daemon is. Another home's may hold the port. */
export const isRunning = async (): Promise<boolean> =>
  (readText(fileIn(homeOf(process.env), "address")) !== undefined || Boolean(process.env.INSULA_TOKEN)) &&
  callDaemon("GET", "/api/messages?limit=1").then(
    () => true,
    (error) => (error instanceof NotRunning ? false : Promise.reject(error)),
  );
