import { UsageError } from "../events/errors.ts";

export interface MailAccount {
  host: string;
  port: number;
  /** `starttls` refuses to log in without it. */
  security: "tls" | "starttls" | "none";
  user: string;
  /** With `oauth`, a refresh token. */
  password: string;
  /** The app that the owner signed in to, and the server that signed them in. */
  oauth?: { clientId: string; issuer: string };
  /** Folders that are read though they would not be otherwise, such as a shared one. */
  folders: string[];
  /** Folders that are left out, with all that is inside them. */
  skip: string[];
  /** The sent folder, for a server that neither marks it nor gives it a usual name. */
  sent?: string;
}

export interface CalendarAccount {
  /** With no login in it. A subscription's is a secret all the same. */
  url: string;
  login?: { user: string; password: string };
}

// People paste a login as it is, so the user may hold an @, and the password anything: the host follows the last @.
const MAIL_ADDRESS =
  /^(imaps?):\/\/([^:]+):(.+?)@([^@/?\s]+)(?:\/(?:inbox)?)?(\?(?:cleartext|folder|skip|sent|client|issuer)=.*)?$/is;
const WEB_ADDRESS = /^(https?|webcals?):\/\/(?:(?!\[)([^:/]+):(?!\d+\/)(.+?)@)?([^@/?\s]+(?:[/?]\S*)?)$/is;

export const isThisMachine = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);

export const MICROSOFT_ISSUER = "https://login.microsoftonline.com/common/v2.0";

/** A token goes only over HTTPS, or to this machine. */
export const isSafeForTokens = (url: string): boolean =>
  URL.canParse(url) &&
  (url.startsWith("https://") || (url.startsWith("http://") && isThisMachine(new URL(url).hostname)));

/** A % that begins no escape is itself. */
function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Throws a UsageError, which never quotes the address. */
export function mailAccountAt(address: string): MailAccount {
  const [, scheme = "", user = "", password = "", server = "", query] = MAIL_ADDRESS.exec(address.trim()) ?? [];
  if (!URL.canParse(`imap://${server}`) || !server)
    throw new UsageError("write a mail account as imaps://user:password@host, or let insula init ask for its parts.");
  const { hostname, port } = new URL(`imap://${server.toLowerCase()}`);
  const options = new URLSearchParams(query);
  const tls = scheme.toLowerCase() === "imaps";
  const clear = isThisMachine(hostname) || options.get("cleartext") === "yes";
  const [clientId, issuer] = [options.get("client"), options.get("issuer") ?? MICROSOFT_ISSUER];
  if (!isSafeForTokens(issuer)) throw new UsageError("a mail account's issuer must start with https://.");
  return {
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port) || (tls ? 993 : 143),
    security: tls ? "tls" : clear ? "none" : "starttls",
    user: unescaped(user),
    password: unescaped(password),
    ...(clientId && { oauth: { clientId, issuer } }),
    folders: options.getAll("folder"),
    skip: options.getAll("skip"),
    sent: options.get("sent") ?? undefined,
  };
}

/** What `mailAccountAt` reads as this account. */
export function addressOf({ host, port, security, user, password, oauth, folders, skip, sent }: MailAccount): string {
  const options = new URLSearchParams();
  const server = host.includes(":") ? `[${host}]` : host;
  if (security === "none" && !isThisMachine(server)) options.append("cleartext", "yes");
  if (oauth) options.append("client", oauth.clientId);
  if (oauth && oauth.issuer !== MICROSOFT_ISSUER) options.append("issuer", oauth.issuer);
  for (const name of folders) options.append("folder", name);
  for (const name of skip) options.append("skip", name);
  if (sent) options.append("sent", sent);
  const login = `${encodeURIComponent(user)}:${encodeURIComponent(password)}`;
  return `${security === "tls" ? "imaps" : "imap"}://${login}@${server}:${port}${options.size > 0 ? `?${options}` : ""}`;
}

/** The saved `imapUrl`, with this account's newest refresh token in place of the one before. */
export const withNewestToken = (saved: unknown, { host, user, oauth, password }: MailAccount): string[] | undefined =>
  (saved as string[] | undefined)?.map((address) => {
    const one = mailAccountAt(address);
    const isSame = one.host === host && one.user === user && one.oauth?.clientId === oauth?.clientId;
    return isSame ? addressOf({ ...one, password }) : address;
  });

/** Throws a UsageError, which never quotes the address. */
export function calendarAccountAt(address: string): CalendarAccount {
  const [, scheme = "", user, password = "", rest = ""] = WEB_ADDRESS.exec(address.trim()) ?? [];
  const written = `${scheme.toLowerCase() === "http" ? "http" : "https"}://${rest}`;
  if (!URL.canParse(written))
    throw new UsageError("a calendar is written https://user:password@host for CalDAV, or as the address of its .ics.");
  const url = new URL(written);
  const allowed = url.searchParams.get("cleartext") === "yes";
  if (allowed) url.searchParams.delete("cleartext");
  if (user === undefined) return { url: url.href };
  if (url.protocol === "http:" && !isThisMachine(url.hostname) && !allowed) {
    throw new UsageError(
      `the password for ${url.host} would cross the network unencrypted. Use https://, or add ?cleartext=yes.`,
    );
  }
  return { url: url.href, login: { user: unescaped(user), password: unescaped(password) } };
}
