import { Temporal } from "temporal-polyfill";
import { UsageError } from "./errors.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** What a wall clock shows: the date as days since 1970-01-01, and minutes since that date's midnight. */
export interface WallTime {
  day: number;
  minute: number;
}

export interface CivilDate {
  year: number;
  /** 1 to 12. */
  month: number;
  date: number;
  /** 0 is Sunday. */
  weekday: number;
}

/** An instant as the wire has it: UTC, with a fraction only where there is one. */
export const utc = (at: number): string => new Date(at).toISOString().replace(".000Z", "Z");

export const dayOf = (year: number, month: number, date: number): number => Date.UTC(year, month - 1, date) / DAY;

export function civil(day: number): CivilDate {
  const date = new Date(day * DAY);
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    date: date.getUTCDate(),
    weekday: date.getUTCDay(),
  };
}

const exactOffsetMs = (at: number, zone: string): number =>
  Temporal.Instant.fromEpochMilliseconds(Math.floor(at)).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6;

// Asking Temporal costs tens of microseconds, and every step asks. Offsets change on two days a year.
const midnightOffsets = new Map<string, Map<number, number>>();

function midnightOffsetMs(day: number, zone: string): number {
  const known = midnightOffsets.get(zone) ?? new Map<number, number>();
  const offset = known.get(day) ?? exactOffsetMs(day * DAY, zone);
  midnightOffsets.set(zone, known.set(day, offset));
  return offset;
}

export function wallTime(at: number, zone: string): WallTime {
  const utcDay = Math.floor(at / DAY);
  const offset = midnightOffsetMs(utcDay, zone);
  const local = at + (offset === midnightOffsetMs(utcDay + 1, zone) ? offset : exactOffsetMs(at, zone));
  const day = Math.floor(local / DAY);
  return { day, minute: Math.floor((local - day * DAY) / MINUTE) };
}

/** A time that the clocks skip falls after the gap; one that they repeat is its first occurrence. */
export function instantOf({ day, minute }: WallTime, zone: string): number {
  const local = day * DAY + minute * MINUTE;
  const near = Math.floor(local / DAY);
  const offset = midnightOffsetMs(near - 1, zone);
  if (offset === midnightOffsetMs(near + 2, zone)) return local - offset;
  const wall = Temporal.Instant.fromEpochMilliseconds(Math.round(local)).toZonedDateTimeISO("UTC").toPlainDateTime();
  return wall.toZonedDateTime(zone).epochMilliseconds;
}

/** Minutes since midnight for "HH:MM" or "H:MM". */
export function minuteOf(clock: string): number | undefined {
  const match = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(clock);
  return match ? Number(match[1]) * 60 + Number(match[2]) : undefined;
}

export const clockFace = (minute: number): string =>
  [Math.floor(minute / 60) % 24, minute % 60].map((part) => String(part).padStart(2, "0")).join(":");

/** Checks a zone's name and gives its usual spelling. `setting` names where it came from. */
export function timeZoneNamed(zone: string, setting: string): string {
  try {
    return Temporal.Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(zone).timeZoneId;
  } catch (cause) {
    throw new UsageError(`${setting} is "${zone}", which is not a time zone. Use an IANA name like America/Chicago.`, {
      cause,
    });
  }
}
