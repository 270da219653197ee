import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import type { Noticing } from "../noticing.ts";

// Owners often answer a fresh message themselves; speaking sooner would tell them what they just read.
export const SETTLE_MS = 15 * MINUTE;
export const LIVE_CHAT_MS = 5 * MINUTE;
const CLOSING_MS = 3 * HOUR;

/** Halfway to the close: a hold that went on longer would leave the owner less time than Insula took. */
export const midpointAt = ({ arrivedAt, closesAt }: Noticing): number =>
  closesAt === null ? Number.POSITIVE_INFINITY : Math.floor((arrivedAt + closesAt) / 2);

/** When it comes near enough to earn a push. Only travel and household ever do. */
export const closingFromAt = ({ kind, closesAt }: Noticing): number =>
  (kind === "travel" || kind === "household") && closesAt !== null ? closesAt - CLOSING_MS : Number.POSITIVE_INFINITY;

/** The earliest time at which its kind is told. */
export function ripeAt(noticing: Noticing): number {
  const { kind, arrivedAt, closesAt, changed, place } = noticing;
  // An announced change is no conflict once the owner answers it, so they get the same time to.
  if (kind === "waiting" || (kind === "conflict" && changed)) {
    return Math.min(arrivedAt + (place.source === "mail" ? DAY : 4 * HOUR), midpointAt(noticing));
  }
  if (closesAt === null || kind === "conflict" || kind === "secret") return arrivedAt;
  if (kind === "deadline") return closesAt - DAY;
  return kind === "travel" && changed ? arrivedAt : closingFromAt(noticing);
}
