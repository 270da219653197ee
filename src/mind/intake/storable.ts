import type { Event } from "../../events/event.ts";
import { withinKeyLimit } from "../../events/stable-id.ts";

/** PostgreSQL's text cannot hold a NUL. */
const withoutNul = <Value>(value: Value): Value => {
  const json = JSON.stringify(value);
  if (!json.includes("\\u0000")) return value;
  return JSON.parse(json, (_, field) => (typeof field === "string" ? field.replaceAll("\0", "") : field));
};

const KEYS = ["id", "source", "thread", "replyTo", "care"] as const;

function withShortKeys<Given extends Event>(event: Given): Given {
  const short: Event & Partial<Record<(typeof KEYS)[number], string>> = { ...event };
  for (const name of KEYS) if (short[name]) short[name] = withinKeyLimit(short[name]);
  if (short.type === "message" && short.bookings)
    short.bookings = short.bookings.map((booking) => ({ ...booking, calendar: withinKeyLimit(booking.calendar) }));
  return short as Given;
}

/** The event as either engine can hold it. Its keys are then those that the store knows it by. */
export const storable = <Given extends Event>(event: Given): Given => withShortKeys(withoutNul(event));
