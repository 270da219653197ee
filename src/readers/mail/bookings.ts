import type { Attachment as Part } from "postal-mime";
import type { Message } from "../../events/event.ts";
import { LIMITS } from "../../events/limits.ts";
import { decoded } from "../../events/text.ts";
import { billsIn } from "../markup/bills.ts";
import { parcelsIn } from "../markup/parcels.ts";
import { type Reservation, reservationsIn } from "../markup/reservations.ts";
import { type Markup, thingsIn } from "../markup/things.ts";
import type { ReadResult } from "../result.ts";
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

async function invitationsIn(parts: Part[], { place, zone, at, raw }: Context): Promise<ReadResult[]> {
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
): Promise<{ fields: Pick<Message, "bookings" | "bills" | "parcels">; results: ReadResult[] }> {
  const { at, zone } = context;
  const things = markup ? thingsIn(markup) : [];
  const invitations = await invitationsIn(parts, context);
  const byId = new Map<string, Reservation>(
    someOf(reservationsIn(things, at, zone))?.map((one) => [one.entry.id, one]),
  );
  for (const result of invitations) {
    if ("event" in result && result.event.type === "calendar")
      byId.set(result.event.id, { kind: "invitation", entry: result.event });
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
    results: [...booked.map(({ entry }) => ({ event: entry })), ...invitations.filter((found) => !("event" in found))],
  };
}
