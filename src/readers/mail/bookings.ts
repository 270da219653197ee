import type { Attachment as Part } from "postal-mime";
import type { Message } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { decoded } from "../../events/text.ts";
import type { Finding } from "../finding.ts";
import { billsIn } from "../markup/bills.ts";
import { parcelsIn } from "../markup/parcels.ts";
import { type Booked, reservationsIn } from "../markup/reservations.ts";
import { type Markup, thingsIn } from "../markup/things.ts";
import { bytesOf, isCalendar } from "./attachments.ts";

interface Context {
  place: string;
  zone: string;
  at: number;
  /** The whole mail. */
  raw: Uint8Array;
}

/** The parser turns a calendar part into UTF-8. Of an .ics file sent as another type, it drops the charset. */
function calendarText(part: Part, raw: Uint8Array): string {
  if (isCalendar({ ...part, filename: null })) return decoded(bytesOf(part));
  const types =
    Buffer.from(raw)
      .toString("latin1")
      .match(/^content-type:(?:.|\r?\n[ \t]){1,500}/gim) ?? [];
  const own = types.filter((type) => type.toLowerCase().includes(part.mimeType));
  return decoded(bytesOf(part), own.find((type) => /\.ics\b/i.test(type)) ?? own.at(-1));
}

async function invitationsIn(parts: Part[], { place, zone, at, raw }: Context): Promise<Finding[]> {
  const texts = parts
    .filter(isCalendar)
    .slice(0, LIMITS.factsInAMail)
    .map((part) => calendarText(part, raw));
  if (texts.length === 0) return [];
  const { readInvitations } = await import("../calendar/calendar.ts");
  return [...readInvitations(texts.join("\n"), { place: `${place}, its invitation`, zone, at })];
}

const someOf = <Fact>(facts: Fact[]) => (facts.length > 0 ? facts.slice(0, LIMITS.factsInAMail) : undefined);

/** What a mail's invitations and markup state: fields for its message, and the calendar events that go with it. */
export async function statedIn(
  parts: Part[],
  markup: Markup | undefined,
  context: Context,
): Promise<{ fields: Pick<Message, "bookings" | "bills" | "parcels">; findings: Finding[] }> {
  const { at, zone } = context;
  const things = markup ? thingsIn(markup) : [];
  const invitations = await invitationsIn(parts, context);
  const byId = new Map<string, Booked>(someOf(reservationsIn(things, at, zone))?.map((one) => [one.entry.id, one]));
  for (const finding of invitations) {
    if ("event" in finding && finding.event.type === "calendar")
      byId.set(finding.event.id, { kind: "invitation", entry: finding.event });
  }
  const booked = [...byId.values()];
  const bookings = booked.flatMap(({ kind, entry, closesAt }) => {
    const { id, title, start, end, previousStart, allDay, location, cancelled, answerFrom } = entry;
    return answerFrom
      ? []
      : { kind, calendar: id, title, start, end, previousStart, closesAt, allDay, location, cancelled };
  });
  return {
    fields: {
      bookings: bookings.length > 0 ? bookings : undefined,
      bills: someOf(billsIn(things, zone)),
      parcels: someOf(parcelsIn(things, zone)),
    },
    findings: [...booked.map(({ entry }) => ({ event: entry })), ...invitations.filter((found) => !("event" in found))],
  };
}
