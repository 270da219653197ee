import { DAY, HOUR, instantOf, MINUTE, wallTime } from "../events/time.ts";
import { type Noticing, openUntil } from "../noticing/noticing.ts";

// Owners often answer a fresh message themselves; speaking sooner would tell them what they just read.
const SETTLE_MS = 15 * MINUTE;
const SETTLE_URGENT_MS = 5 * MINUTE;
export const LIVE_CHAT_MS = 5 * MINUTE;
const CLOSING_MS = 3 * HOUR;
const MORNING_MINUTE = 9 * 60;
const NEVER = Number.POSITIVE_INFINITY;

/** Halfway to the close: a hold that went on longer would leave the owner less time than Insula took. */
export const midpointAt = ({ arrivedAt, closesAt }: Noticing): number =>
  closesAt === null ? NEVER : Math.floor((arrivedAt + closesAt) / 2);

/** When it is too late for a word. What the owner waits for is told after its day, and what has no time fades. */
export const overAt = (noticing: Noticing): number =>
  noticing.kind === "awaiting" || noticing.asked ? openUntil(noticing) : (noticing.closesAt ?? openUntil(noticing));

/** Someone who calls again and again must not put off the push. */
export function settledAt(noticing: Noticing): number {
  const { urgent, arrivedAt, newestAt } = noticing;
  return urgent ? arrivedAt + SETTLE_URGENT_MS : Math.min(newestAt + SETTLE_MS, midpointAt(noticing));
}

/** Travel that was cancelled, or moved earlier, in its last 24 hours. A day with no time counts from its start. */
export const isLateUpset = ({ kind, change, closesAt, allDay, newestAt }: Noticing): boolean =>
  kind === "travel" &&
  (change === "cancelled" || change === "earlier") &&
  closesAt !== null &&
  closesAt - newestAt <= (allDay ? 2 * DAY : DAY);

/** When it comes near enough to earn a push. Only travel and household ever do, and only at a stated time. */
export function closingFromAt({ kind, closesAt, allDay, urgent, change, arrivedAt }: Noticing): number {
  if (kind !== "travel" && kind !== "household") return NEVER;
  if (urgent) return arrivedAt;
  return closesAt === null || allDay || change === "cancelled" ? NEVER : closesAt - CLOSING_MS;
}

/** 09:00, so many days after the day on which it closes. */
const morningOf = (closesAt: number, days: number, zone: string) =>
  instantOf({ day: wallTime(closesAt - 1, zone).day + days, minute: MORNING_MINUTE }, zone);

/** The earliest time at which its kind is told. Infinity for what is only ever listed. A lead is the owner's own. */
export function ripeAt(noticing: Noticing, zone: string, leadMs?: number): number {
  const { kind, arrivedAt, closesAt, allDay, money, change, place, asked } = noticing;
  if (asked && closesAt !== null) return allDay ? morningOf(closesAt, kind === "awaiting" ? 1 : 0, zone) : closesAt;
  if (leadMs !== undefined && closesAt !== null && !change && ["deadline", "travel", "household"].includes(kind)) {
    const ledAt = allDay ? morningOf(closesAt, -Math.floor(leadMs / DAY), zone) : closesAt - leadMs;
    return Math.min(ledAt, closingFromAt(noticing));
  }
  switch (kind) {
    case "deadline":
      if (closesAt === null) return arrivedAt;
      return money || allDay ? morningOf(closesAt, money ? -3 : -1, zone) : closesAt - DAY;
    case "waiting":
      return Math.min(arrivedAt + (place.source === "mail" ? DAY : 4 * HOUR), midpointAt(noticing));
    case "promise":
      return NEVER;
    case "awaiting":
      return closesAt === null ? NEVER : morningOf(closesAt, 1, zone);
    case "travel":
      return change ? arrivedAt : closingFromAt(noticing);
    case "household":
      return closingFromAt(noticing);
    default:
      return arrivedAt;
  }
}
