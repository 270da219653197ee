import PostalMime, { type Address, decodeWords, type Email } from "postal-mime";
import type { Booking, CalendarEntry } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { stableId } from "../../events/stable-id.ts";
import { type Finding, foundMessage, isInstant } from "../finding.ts";
import { bodyOf } from "./body.ts";
import { isBulk, isMachineSender } from "./bulk.ts";
import { flightsIn } from "./flights.ts";
import { gmailLabels } from "./folders.ts";
import { forwardedIn } from "./forwarded.ts";
import { mailInstant } from "./mail-date.ts";
import { spokenName } from "./names.ts";
import { partedBody } from "./own-words.ts";
import { hasForwardPrefix, hasReplyPrefix, threadOf } from "./thread.ts";

interface MailContext {
  /** What a finding calls this mail. */
  place: string;
  zone: string;
  /** Its mbox "From " line. */
  envelope?: string;
  /** Whether it lay in the owner's sent folder. */
  sent?: boolean;
  /** It came from a server, so its headers are the sender's to forge, and Gmail's labels among them are ignored. */
  live?: boolean;
}

const CALENDAR_TYPE = /^(?:text\/calendar|application\/ics)$/;

type Headers = Map<string, string>;

export const tooLarge = (place: string): Finding => ({ skipped: `${place}: it is over the limit of 64 MiB a mail` });

const mailboxes = (list: Address[] = []) => list.flatMap((address) => address.group ?? [address]);

const addresses = (list?: Address[]): string[] =>
  mailboxes(list).flatMap(({ address, name }) => address?.toLowerCase() || name || []);

/** The ids in a Message-ID, In-Reply-To or References header, without their brackets. */
function idsIn(header = ""): string[] {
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

async function invitationsIn(mail: Email, at: number, { place, zone }: MailContext): Promise<Finding[]> {
  const texts = mail.attachments
    .filter(({ mimeType, filename }) => CALENDAR_TYPE.test(mimeType) || /\.ics$/i.test(filename ?? ""))
    .map(({ content }) => (typeof content === "string" ? content : new TextDecoder().decode(content)));
  if (texts.length === 0) return [];
  const { readInvitations } = await import("../calendar/calendar.ts");
  return [...readInvitations(texts.join("\n"), { place: `${place}, its invitation`, zone, at })];
}

const bookingOf = (kind: Booking["kind"], { id, title, start, location, cancelled }: CalendarEntry): Booking => ({
  kind,
  calendar: id,
  title,
  start,
  location,
  cancelled,
});

async function findingsIn(mail: Email, context: MailContext): Promise<Finding[]> {
  const headers: Headers = new Map(mail.headers.toReversed().map(({ key, value }) => [key, value]));
  const labels = gmailLabels(context.live ? "" : decodeWords(headers.get("x-gmail-labels") ?? ""));
  if (labels.draft) return [];
  const at = sentAt(headers, context);
  if (Number.isNaN(at)) return [{ skipped: `${context.place}: it has no date that can be read` }];

  const [sender] = mailboxes([mail.from ?? mail.sender ?? []].flat());
  const from = sender?.address?.toLowerCase() || sender?.name || "unknown";
  const [to, cc] = [addresses(mail.to), addresses(mail.cc)];
  const subject = mail.subject?.slice(0, 2000).trim() ?? "";
  const { seen, markup } = bodyOf(mail);
  const { text, history, forwards } = partedBody(seen, !mail.inReplyTo && !hasReplyPrefix(subject));
  const forward = forwards || hasForwardPrefix(subject);
  const fromOwner = context.sent || labels.sent;

  const invitations = await invitationsIn(mail, at, context);
  const booked = new Map<string, [Booking["kind"], CalendarEntry]>();
  for (const flight of flightsIn(markup, at, context.zone)) booked.set(flight.id, ["flight", flight]);
  for (const finding of invitations) {
    if ("event" in finding && finding.event.type === "calendar")
      booked.set(finding.event.id, ["invitation", finding.event]);
  }
  const bookings = [...booked.values()];

  const message = foundMessage(context.place, {
    id: idsIn(mail.messageId)[0] ?? stableId(headers.get("date") ?? at, from, to.join(), subject, text),
    at,
    source: "mail",
    thread: threadOf({ subject, from, to, fromMachine: isMachineSender(from) }),
    from,
    fromName: spokenName(sender?.name || decodeWords(headers.get("x-from") ?? "")),
    fromOwner: fromOwner || undefined,
    to,
    cc: cc.length > 0 ? cc : undefined,
    subject: subject || undefined,
    text,
    bulk: (!fromOwner && (labels.bulk || isBulk({ headers, from, subject, text }))) || undefined,
    replyTo: forward ? undefined : (idsIn(mail.inReplyTo)[0] ?? idsIn(mail.references).at(-1)),
    forward: forward || undefined,
    forwarded: forward ? forwardedIn(history, { at, zone: context.zone }) : undefined,
    bookings: bookings.length > 0 ? bookings.map(([kind, entry]) => bookingOf(kind, entry)) : undefined,
  });
  return [message, ...bookings.map(([, event]) => ({ event })), ...invitations.filter((found) => !("event" in found))];
}

/** One raw mail as a message, and a calendar event for each invitation or flight in it. Bad mail never rejects. */
export async function readMail(raw: Uint8Array, context: MailContext): Promise<Finding[]> {
  if (raw.length > LIMITS.mailBytes) return [tooLarge(context.place)];
  // An attached mail is someone else's words, so it stays an attachment.
  const mail = await PostalMime.parse(raw, { rfc822Attachments: true }).catch(() => undefined);
  if (!mail) return [{ skipped: `${context.place}: its headers or parts are too large or too deeply nested` }];
  return findingsIn(mail, context);
}
