import { civil, dayOf, instantOf, MINUTE, SECOND } from "../events/time.ts";

/** A date and time as a file spells them. `month` is 1 to 12. */
export type DateTimeFields = [year: number, month: number, date: number, hour: number, minute: number, second: number];

export function isRealDate(year: number, month: number, date: number): boolean {
  const real = civil(dayOf(year, month, date));
  return real.year === year && real.month === month && real.date === date;
}

/** `zone` is a zone's name, or minutes east of UTC. NaN for a date or time that does not exist. */
export function instantWritten(
  [year, month, date, hour, minute, second]: DateTimeFields,
  zone: string | number,
): number {
  if (!isRealDate(year, month, date) || !(hour <= 24 && minute < 60 && second <= 60)) return Number.NaN;
  const wall = { day: dayOf(year, month, date), minute: hour * 60 + minute };
  const at = typeof zone === "string" ? instantOf(wall, zone) : (wall.day * 24 * 60 + wall.minute - zone) * MINUTE;
  return at + second * SECOND;
}

export const minutesEast = (sign: string, hours: string, minutes = "0"): number =>
  (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));

const ISO = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:(Z)|([+-])(\d\d?):?(\d\d)?)?/i;

/** An ISO 8601 time, in `zone` if it states no offset. NaN for anything else. */
export function isoInstant(text: string, zone: string): number {
  const match = ISO.exec(text.trim());
  if (!match) return Number.NaN;
  const [utc, sign, hours = "0", minutes] = match.slice(7);
  const written = match.slice(1, 7).map((part) => Number(part ?? 0)) as DateTimeFields;
  return instantWritten(written, utc || sign ? minutesEast(sign ?? "+", hours, minutes) : zone);
}
