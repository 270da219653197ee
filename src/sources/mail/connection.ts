import { ImapFlow } from "imapflow";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { type Network, NOT_ALLOWED } from "../../wire/http.ts";
import { isUntrusted, localNetworkRemedy, TRUST_IT } from "../../wire/remedies.ts";
import { REFUSED_LOGIN, SourceFault } from "../source.ts";
import type { MailNetwork } from "./network.ts";
import type { accessTokens } from "./oauth.ts";

export const PATIENCE_MS = 15 * SECOND;

/** Gmail says these with no code, in answer to a login that is right. */
const TOO_MUCH = /too many (?:\w+ )?connections|maximum number of connections|exceeded command or bandwidth/i;

interface ImapError {
  code?: string;
  authenticationFailed?: boolean;
  serverResponseCode?: string;
  responseStatus?: string;
  /** The server's words, in an answer and as it hangs up. */
  responseText?: string;
  reason?: string;
  tlsFailed?: boolean;
  throttleReset?: number;
}

/** Only codes are repeated: a server's own words may quote the login. */
export function mailFaultOf(error: unknown, { host, port, user, oauth }: MailAccount): unknown {
  if (error instanceof SourceFault) return error;
  const { code = "", serverResponseCode = "", ...imap } = Object(error) as ImapError;
  if (TOO_MUCH.test(`${imap.responseText} ${imap.reason}`)) {
    const why = "has too many connections or requests for this account: if it lasts, close a mail program";
    return new SourceFault(`${host} ${why}`, { retryAfterMs: 5 * MINUTE });
  }
  if (/^(UNAVAILABLE|INUSE|LIMIT|SERVERBUG)$/.test(serverResponseCode) || code === "ETHROTTLE")
    return new SourceFault(`${host} is busy or out of order`, { retryAfterMs: imap.throttleReset });
  // A line that is cut during the login is also marked as a failed login, but has no answer.
  if (imap.authenticationFailed && imap.responseStatus && oauth) {
    const remedy = `turn IMAP on in the mailbox's settings, and check that you signed in as ${user}`;
    return new SourceFault(`${host} refused your sign-in: ${remedy}`, REFUSED_LOGIN);
  }
  if (imap.authenticationFailed && imap.responseStatus) {
    const remedy = "check both; Gmail, iCloud, Yahoo and Fastmail take only an app password";
    return new SourceFault(`${host} refused the user name or password: ${remedy}`, REFUSED_LOGIN);
  }
  if (isUntrusted(code)) return new SourceFault(`the certificate of ${host} is not trusted, ${code}: ${TRUST_IT}`);
  if (code === "NOT_ALLOWED") return new SourceFault(NOT_ALLOWED, { needsOwner: true });
  if (/^ERR_SSL/.test(code))
    return new SourceFault(`${host} does not speak TLS on port ${port}: check the port, or use imap:// for STARTTLS`);
  if (imap.tlsFailed && !code) {
    const remedy = "use imaps://, or add ?cleartext=yes on a network that you trust";
    return new SourceFault(`${host} offers no encryption, so the password was not sent: ${remedy}`, {
      needsOwner: true,
    });
  }
  if (/^(ENOTFOUND|EAI_AGAIN)$/.test(code))
    return new SourceFault(`${host} cannot be found: check its name and the network`);
  if (/^(ECONNREFUSED|E\w+UNREACH)$/.test(code))
    return new SourceFault(
      `nothing answers at ${host}, port ${port}: ${localNetworkRemedy(code, process.platform) ?? "check the address and the network"}`,
    );
  if (/TIME/i.test(code)) return new SourceFault(`${host} is too slow to answer`);
  if (imap.responseStatus)
    return new SourceFault(`${host} refused a request: ${serverResponseCode || "no cause given"}`);
  return code ? new SourceFault(`${host} cut the connection: ${code}`) : error;
}

async function connected(account: MailAccount, { route }: Network, signal: AbortSignal, accessToken?: string) {
  const { host, port, security, user, password } = account;
  const lookup = await route?.(host, port);
  const client = new ImapFlow({
    host,
    port,
    // These reach a plain connection too.
    tls: lookup && { lookup },
    secure: security === "tls",
    doSTARTTLS: security === "tls" ? undefined : security === "starttls",
    auth: accessToken ? { user, accessToken } : { user, pass: password },
    logger: false,
    disableAutoIdle: true,
    // Under the socket's five minutes, so that a line which died in silence is found out.
    maxIdleTime: 240 * SECOND,
    connectionTimeout: PATIENCE_MS,
    greetingTimeout: PATIENCE_MS,
    clientInfo: { name: "Insula" },
  });
  // The command under way rejects with the same error.
  client.on("error", () => {});
  await closingOnFailure(client, signal, () => client.connect());
  return client;
}

/** Hangs up when the work fails, or `signal` aborts during it. */
export async function closingOnFailure<Result>(client: ImapFlow, signal: AbortSignal, work: () => Promise<Result>) {
  const hangUp = () => client.close();
  signal.addEventListener("abort", hangUp);
  try {
    if (signal.aborted) throw new SourceFault("it was stopped");
    const result = await work();
    // Some commands answer "nothing" on a dead line, which must not pass for an empty folder.
    if (!client.usable) throw Object.assign(new Error("The line is dead."), { code: "NoConnection" });
    return result;
  } catch (error) {
    hangUp();
    throw error;
  } finally {
    signal.removeEventListener("abort", hangUp);
  }
}

/** Gives a function that logs in, by the password or by OAuth. Pass what it throws to `mailFaultOf`. */
export function loginsTo(account: MailAccount, network: MailNetwork): (signal: AbortSignal) => Promise<ImapFlow> {
  const { oauth } = account;
  if (!oauth) return (signal) => connected(account, network, signal);
  let tokens: ReturnType<typeof accessTokens> | undefined;
  return async (signal) => {
    tokens ??= (await import("./oauth.ts")).accessTokens({ ...account, oauth }, network);
    const cached = tokens.current();
    try {
      if (cached) return await connected(account, network, signal, cached);
    } catch (error) {
      // It may have been withdrawn before its time, which only the issuer can tell.
      if (!(Object(error) as ImapError).authenticationFailed) throw error;
    }
    return connected(account, network, signal, await tokens.renewed());
  };
}

export async function logOut(client: ImapFlow, signal: AbortSignal): Promise<void> {
  await closingOnFailure(client, signal, () => client.logout()).catch(() => {});
  client.close();
}

/** Logs in, does the work and hangs up. Throws a SourceFault for whatever the server or the network does wrong. */
export async function withServer<Result>(
  account: MailAccount,
  network: MailNetwork,
  signal: AbortSignal,
  work: (client: ImapFlow) => Promise<Result>,
): Promise<Result> {
  try {
    const client = await loginsTo(account, network)(signal);
    const result = await closingOnFailure(client, signal, () => work(client));
    await logOut(client, signal);
    return result;
  } catch (error) {
    throw mailFaultOf(error, account);
  }
}
