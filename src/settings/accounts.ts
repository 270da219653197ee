import { UsageError } from "../events/errors.ts";

export interface MailAccount {
  host: string;
  port: number;
  /** `starttls` refuses to log in without it. */
  security: "tls" | "starttls" | "none";
  user: string;
  password: string;
  /** The folders that mail arrives in. */
  folders: string[];
  /** The sent folder, for a server that neither marks it nor gives it a usual name. */
  sent?: string;
}

export interface CalendarAccount {
  /** With no login in it. A subscription's is a secret all the same. */
  url: string;
  login?: { user: string; password: string };
}

// People paste a login as it is, so the user may hold an @, and the password anything: the host follows the last @.
const MAIL_ADDRESS = /^(imaps?):\/\/([^:]+):(.+?)@([^@/?\s]+)(?:\/(?:inbox)?)?(\?(?:cleartext|folder|sent)=.*)?$/is;
const WEB_ADDRESS = /^(https?|webcals?):\/\/(?:(?!\[)([^:/]+):(?!\d+\/)(.+?)@)?([^@/?\s]+(?:[/?]\S*)?)$/is;

export const isThisMachine = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);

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
  return {
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port) || (tls ? 993 : 143),
    security: tls ? "tls" : clear ? "none" : "starttls",
    user: unescaped(user),
    password: unescaped(password),
    folders: [...new Set(["INBOX", ...options.getAll("folder")])],
    sent: options.get("sent") ?? undefined,
  };
}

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
