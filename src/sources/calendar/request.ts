import { SECOND } from "../../events/time.ts";
import type { CalendarAccount } from "../../settings/accounts.ts";
import { VERSION } from "../../settings/version.ts";
import { type Network, tryHttp } from "../../wire/http.ts";
import { REFUSED_LOGIN, SourceFault } from "../source.ts";

const MOST_BYTES = 32 * 1024 * 1024;
const MOST_REDIRECTS = 5;

export interface CalendarConnection {
  account: CalendarAccount;
  network: Network;
  signal: AbortSignal;
}

/** The same server or, over HTTPS, one beside or below it: caldav.icloud.com hands on to p42-caldav.icloud.com. */
export function mayHaveLogin(given: URL, next: URL): boolean {
  if (next.origin === given.origin) return true;
  if (next.protocol !== "https:") return false;
  return next.hostname.replace(/^p\d+-/, "") === given.hostname || next.hostname.endsWith(`.${given.hostname}`);
}

/** `text` is missing when the server has no such thing there. Any other failure throws a SourceFault. */
export async function ask(
  { account, network, signal }: CalendarConnection,
  first: URL,
  request: { method?: string; depth?: "0" | "1"; body?: string } = {},
): Promise<{ url: URL; code: number; text?: string }> {
  const { login } = account;
  const given = new URL(account.url);
  const { method, depth, body } = request;
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects += 1) {
    const trusted = login && mayHaveLogin(given, url);
    const headers = {
      // Outlook is reported to refuse a request that names no program.
      "user-agent": `Insula/${VERSION}`,
      ...(depth && { depth, "content-type": "application/xml; charset=utf-8" }),
      ...(trusted && { authorization: `Basic ${Buffer.from(`${login.user}:${login.password}`).toString("base64")}` }),
    };
    const limits = { limitMs: 30 * SECOND, mostBytes: MOST_BYTES, signal };
    const answer = await tryHttp(network, { url, method, headers, body, ...limits });
    if (answer.status === "sent") {
      if (answer.body === undefined) throw new SourceFault(`the answer of ${url.host} broke off, or is over 32 MiB`);
      return { url, code: answer.code, text: answer.body };
    }
    const { code = 0, location, detail } = answer;
    if (location && URL.canParse(location, url.href)) url = new URL(location, url);
    else if (code === 401) throw new SourceFault(`${url.host} ${whyUnknown(Boolean(login), trusted)}`, REFUSED_LOGIN);
    else if (answer.status === "refused" && code > 0) return { url, code };
    else
      throw new SourceFault(`${url.host} cannot be read, ${detail}`, {
        retryAfterMs: "retryAfterMs" in answer ? answer.retryAfterMs : undefined,
      });
  }
  throw new SourceFault(`${given.host} redirects without end: check the address`);
}

function whyUnknown(hasLogin: boolean, sent: boolean | undefined): string {
  if (sent) return "refused the user name or password: check both; iCloud and Fastmail take only an app password";
  if (hasLogin) return "is not the server that the password is for: if you trust it, give its address instead";
  return "wants a login: write it as https://user:password@host";
}
