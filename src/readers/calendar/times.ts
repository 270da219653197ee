import { DAY, HOUR, MINUTE, SECOND } from "../../events/time.ts";
import { type DateTimeFields, instantWritten } from "../written-time.ts";

/** A reading of a wall clock, held as the instant that it would be in UTC. Rules repeat in these. */
export type WallMs = number;

/** Turns a reading of one zone's clocks into an instant. */
export type ZoneClock = (wall: WallMs) => number;

export const utcClock: ZoneClock = (wall) => wall;

const TIME = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?)?(Z)?$/i;

export function parseTime(value: string): { wall: WallMs; isDate: boolean; isUtc: boolean } | undefined {
  const match = TIME.exec(value.trim());
  const wall = match
    ? instantWritten(match.slice(1, 7).map((part) => Number(part ?? 0)) as DateTimeFields, 0)
    : Number.NaN;
  if (!match || Number.isNaN(wall)) return undefined;
  return { wall, isDate: match[4] === undefined, isUtc: match[7] !== undefined };
}

/** Days are apart from the rest, because a day across a clock change is not 24 hours. */
export interface IcalDuration {
  wallMs: number;
  exactMs: number;
}

export function parseDuration(value: string): IcalDuration | undefined {
  const match = /^\+?P(?:(\d+)W)?(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/i.exec(value.slice(0, 40));
  if (!match) return undefined;
  const [weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = match.slice(1).map((part) => Number(part ?? 0));
  return { wallMs: (weeks * 7 + days) * DAY, exactMs: hours * HOUR + minutes * MINUTE + seconds * SECOND };
}

export const midnightOf = (wall: WallMs): WallMs => Math.floor(wall / DAY) * DAY;

/** "20260316T093000", as iCalendar writes it. */
export const basicFormat = (wall: WallMs): string => new Date(wall).toISOString().replace(/[-:]|\.\d+Z/g, "");
