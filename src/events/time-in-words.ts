import { civil, clockFace, wallTime } from "./time.ts";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const MONTHS = "January February March April May June July August September October November December".split(" ");

/** "Monday 16 March 2026" */
export function longDate(day: number): string {
  const { weekday, date, month, year } = civil(day);
  return `${WEEKDAYS[weekday]} ${date} ${MONTHS[month - 1]} ${year}`;
}

/** "Mon 16 Mar" */
export function shortDate(day: number): string {
  const { weekday, date, month } = civil(day);
  return `${WEEKDAYS[weekday]?.slice(0, 3)} ${date} ${MONTHS[month - 1]?.slice(0, 3)}`;
}

/** "Mon 16 Mar, 15:00". A note may be read days later, so it never says "tomorrow". */
export function dateAndTime(at: number, zone: string): string {
  const { day, minute } = wallTime(at, zone);
  return `${shortDate(day)}, ${clockFace(minute)}`;
}

/** The same for a close. With `allDay`, it is the midnight that ends the day which is meant. */
export function dayOrTime({ at, allDay }: { at: number; allDay: boolean }, zone: string): string {
  if (allDay) return shortDate(wallTime(at - 1, zone).day);
  const { day, minute } = wallTime(at, zone);
  return minute === 0 ? `midnight on ${shortDate(day - 1)}` : dateAndTime(at, zone);
}

/** For a progress line: "about 40 s left", "about 12 min left". */
export const timeLeft = (ms: number): string =>
  ms < 55_000 ? `about ${Math.max(5, Math.ceil(ms / 5000) * 5)} s left` : `about ${Math.round(ms / 60_000)} min left`;

/** The same after a comma, or nothing while it is not known. */
export const andTimeLeft = (seconds: number | null): string =>
  seconds === null ? "" : `, ${timeLeft(seconds * 1000)}`;
