import { ImapFlow } from "imapflow";
import { SECOND } from "../../events/time.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { NOT_ALLOWED, type Route } from "../../wire/http.ts";
import { isUntrusted, localNetworkRemedy, TRUST_IT } from "../../wire/remedies.ts";
import { REFUSED_LOGIN, SourceFault } from "../source.ts";

const PATIENCE_MS = 15 * SECOND;

interface ImapError {
  code?: string;
  authenticationFailed?: boolean;
  serverResponseCode?: string;
  responseStatus?: string;
  tlsFailed?: boolean;
  throttleReset?: number;
}

/** Only codes are repeated: a server's own words may quote the login. */
function faultOf(error: unknown, { host, port }: MailAccount): unknown {
  if (error instanceof SourceFault) return error;
  const { code = "", serverResponseCode = "", ...imap } = Object(error) as ImapError;
  if (/^(UNAVAILABLE|INUSE|LIMIT|SERVERBUG)$/.test(serverResponseCode) || code === "ETHROTTLE")
    return new SourceFault(`${host} is busy or out of order`, { retryAfterMs: imap.throttleReset });
  // A line that is cut during the login is also marked as a failed login, but has no answer.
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

/** Logs in, does the work and hangs up. Throws a SourceFault for whatever the server or the network does wrong. */
export async function withServer<Result>(
  account: MailAccount & { route?: Route },
  signal: AbortSignal,
  work: (client: ImapFlow) => Promise<Result>,
): Promise<Result> {
  const { host, port, security, user, password } = account;
  const lookup = await account.route?.(host, port).catch((error) => Promise.reject(faultOf(error, account)));
  const client = new ImapFlow({
    host,
    port,
    // These reach a plain connection too.
    tls: lookup && { lookup },
    secure: security === "tls",
    doSTARTTLS: security === "tls" ? undefined : security === "starttls",
    auth: { user, pass: password },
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
  const hangUp = () => client.close();
  signal.addEventListener("abort", hangUp);
  try {
    if (signal.aborted) throw new SourceFault("it was stopped");
    await client.connect();
    const result = await work(client);
    // Some commands answer "nothing" on a dead line, which must not pass for an empty folder.
    if (!client.usable) throw new SourceFault(`${host} cut the connection`);
    await client.logout().catch(() => {});
    return result;
  } catch (error) {
    throw faultOf(error, account);
  } finally {
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}
