import { type Address, decodeWords } from "postal-mime";
import type { Forwarded } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { stableId } from "../../events/stable-id.ts";
import { foundMessage, isInstant, type ReadResult } from "../result.ts";
import { attachmentsIn, bytesOf, isMail } from "./attachments.ts";
import { bodyOf } from "./body.ts";
import { statedIn } from "./bookings.ts";
import { isAutomaticReply, isBulk, isMachineSender } from "./bulk.ts";
import { savedState } from "./folders.ts";
import { forwardedIn } from "./forwarded.ts";
import { mailInstant } from "./mail-date.ts";
import { spokenName } from "./names.ts";
import { type ParsedMail, parseMail } from "./opening.ts";
import { partedBody } from "./own-words.ts";
import { hasForwardPrefix, hasReplyPrefix, threadOf } from "./thread.ts";
import { failedDmarc, isMarkedSpam } from "./verdicts.ts";

interface MailContext {
  /** What a result calls this mail. */
  place: string;
  zone: string;
  /** Its mbox "From " line. */
  envelope?: string;
  /** Whether it lay in the owner's sent folder. */
  sent?: boolean;
  /** It came from a server, so its headers are the sender's to forge, and Gmail's labels among them are ignored. */
  live?: boolean;
  /** The server's own word on whether it is spam, which goes before any header. */
  spam?: boolean;
}

type Headers = Map<string, string>;

export const tooLarge = (place: string): ReadResult => ({ skipped: `${place}: it is over the limit of 64 MiB a mail` });

const mailboxes = (list: Address[] = []) => list.flatMap((address) => address.group ?? [address]);

const addresses = (list?: Address[]): string[] =>
  mailboxes(list).flatMap(({ address, name }) => address?.toLowerCase() || name || []);

/** The ids in a Message-ID, In-Reply-To or References header, without their brackets. */
export function idsIn(header = ""): string[] {
  const bracketed = [...header.matchAll(/<([^<>]+)>/g)].map(([, id = ""]) => id.replace(/\s/g, ""));
  return (bracketed.length > 0 ? bracketed : (/^[^\s<>]+$/.exec(header.trim()) ?? [])).filter(Boolean);
}

function sentAt(headers: Headers, { zone, envelope = "" }: MailContext): number {
  const dates = [headers.get("date"), envelope.replace(/^.*?From \S*/, ""), headers.get("received")?.split(";").at(-1)];
  for (const date of dates) {
    const at = mailInstant(date ?? "", zone);
    if (isInstant(at)) return at;
  }
  return Number.NaN;
}

const headersOf = (mail: ParsedMail): Headers =>
  new Map(mail.headers.toReversed().map(({ key, value }) => [key, value]));

function senderOf(mail: ParsedMail, headers: Headers): { from: string; fromName?: string } {
  const [sender] = mailboxes([mail.from ?? mail.sender ?? []].flat());
  return {
    from: sender?.address?.toLowerCase() || sender?.name || "unknown",
    fromName: spokenName(sender?.name || decodeWords(headers.get("x-from") ?? "")),
  };
}

function wordsOf(mail: ParsedMail) {
  const subject = mail.subject?.slice(0, 2000).trim() ?? "";
  const { seen, markup } = bodyOf(mail);
  return { subject, markup, ...partedBody(seen, !mail.inReplyTo && !hasReplyPrefix(subject)) };
}

function asForwarded(mail: ParsedMail, zone: string): Forwarded {
  const headers = headersOf(mail);
  const { subject, text } = wordsOf(mail);
  const at = mailInstant(headers.get("date") ?? "", zone);
  return { ...senderOf(mail, headers), subject: subject || undefined, at: isInstant(at) ? at : undefined, text };
}

/** The mail that is forwarded as an attachment. A bounce and a reply attach one too, and are no forwards. */
async function attachedMail(mail: ParsedMail, headers: Headers, subject: string): Promise<ParsedMail | undefined> {
  const part = mail.attachments.find(isMail);
  const isReply = hasReplyPrefix(subject) && !hasForwardPrefix(subject);
  if (!part || isReply || /^multipart\/(?:report|digest)/i.test(headers.get("content-type") ?? "")) return undefined;
  return parseMail(bytesOf(part));
}

async function findingsIn(mail: ParsedMail, raw: Uint8Array, context: MailContext): Promise<ReadResult[]> {
  const { place, zone } = context;
  const headers = headersOf(mail);
  const saved = context.live ? undefined : savedState(headers);
  if (saved?.role === "left out") return [];
  const at = sentAt(headers, context);
  if (Number.isNaN(at)) return [{ skipped: `${place}: it has no date that can be read` }];

  const { from, fromName } = senderOf(mail, headers);
  const [to, cc] = [addresses(mail.to), addresses(mail.cc)];
  const { subject, markup, text, history, forwards } = wordsOf(mail);
  const attached = await attachedMail(mail, headers, subject);
  const forward = forwards || hasForwardPrefix(subject) || attached !== undefined;
  const inline = forward ? forwardedIn(history, { at, zone }) : undefined;
  const attachments = await attachmentsIn([...mail.attachments, ...(attached?.attachments ?? [])]);

  const fromOwner = context.sent || saved?.role === "sent";
  const automatic = isAutomaticReply(headers, subject);
  const spam = !fromOwner && (context.spam ?? isMarkedSpam(headers));
  const dmarcFailed = !fromOwner && failedDmarc(mail.headers);
  // A forged mail must not put anything on the calendar, nor take anything off it.
  const stated = spam || dmarcFailed ? undefined : await statedIn(mail.attachments, markup, { place, zone, at, raw });

  const message = foundMessage(place, {
    id: idsIn(mail.messageId)[0] ?? stableId(headers.get("date") ?? at, from, to.join(), subject, text),
    at,
    source: "mail",
    thread: threadOf({ subject, from, to, fromMachine: isMachineSender(from) }),
    from,
    fromName,
    fromOwner: fromOwner || undefined,
    to,
    cc: cc.length > 0 ? cc : undefined,
    subject: subject || undefined,
    text,
    bulk: automatic || (!fromOwner && (saved?.bulk || isBulk({ headers, from, subject, text }))) || undefined,
    automatic: automatic || undefined,
    spam: spam || undefined,
    dmarcFailed: dmarcFailed || undefined,
    replyTo: forward ? undefined : (idsIn(mail.inReplyTo)[0] ?? idsIn(mail.references).at(-1)),
    forward: forward || undefined,
    forwarded: inline ?? (attached && asForwarded(attached, zone)),
    unread: mail.unread,
    attachments: attachments.length > 0 ? attachments : undefined,
    ...stated?.fields,
  });
  const warnings = mail.unread ? [{ warning: `${place}: its text was not read, because ${mail.unread}` }] : [];
  return [message, ...(stated?.results ?? []), ...warnings];
}

/**
 * One raw mail as a message, and a calendar event for each invitation or reservation in it. A draft, or a mail that
 * was thrown away, gives nothing. Bad mail never rejects.
 */
export async function readMail(raw: Uint8Array, context: MailContext): Promise<ReadResult[]> {
  if (raw.length > LIMITS.mailBytes) return [tooLarge(context.place)];
  const mail = await parseMail(raw);
  if (!mail) return [{ skipped: `${context.place}: its headers or parts are too large or too deeply nested` }];
  return findingsIn(mail, raw, context);
}
