import { findIanaAliases, WINDOWS_TO_IANA_MAP } from "windows-iana";
import { dayOf } from "../../events/time.ts";
import type { ReadOptions } from "../result.ts";
import { type DateTimeFields, isRealDate } from "../written-time.ts";
import type { Stamp } from "./whatsapp-stamp.ts";

type DateOrder = NonNullable<ReadOptions["dateOrder"]>;

/** Thai phones count years from 543 BC. */
const fullYear = (year: number): number => (year < 100 ? 2000 + year : year > 2500 ? year - 543 : year);

export function writtenIn(
  order: DateOrder,
  { date: [a, b, c], yearFirst, hour, minute, second }: Stamp,
): DateTimeFields {
  if (yearFirst) return [fullYear(a), b, c, hour, minute, second];
  return order === "day-first" ? [fullYear(c), b, a, hour, minute, second] : [fullYear(c), a, b, hour, minute, second];
}

function faultsIn(order: DateOrder, stamps: Stamp[]): { impossible: number; backwards: number } {
  const faults = { impossible: 0, backwards: 0 };
  let previous = Number.NEGATIVE_INFINITY;
  for (const stamp of stamps) {
    const [year, month, date] = writtenIn(order, stamp);
    if (!isRealDate(year, month, date)) {
      faults.impossible += 1;
      continue;
    }
    const day = dayOf(year, month, date);
    if (day < previous) faults.backwards += 1;
    previous = day;
  }
  return faults;
}

/**
 * Tells day from month: by dates that exist only one way, then by the owner's word, then by which way keeps the chat
 * in order. Undefined when the two readings differ and nothing chooses between them.
 */
export function dateOrderOf(stamps: Stamp[], stated: DateOrder | undefined): DateOrder | undefined {
  const [dayFirst, monthFirst] = [faultsIn("day-first", stamps), faultsIn("month-first", stamps)];
  const fewer = (fault: keyof typeof dayFirst) => (dayFirst[fault] < monthFirst[fault] ? "day-first" : "month-first");
  if (dayFirst.impossible !== monthFirst.impossible) return fewer("impossible");
  if (stated) return stated;
  if ((dayFirst.backwards === 0) !== (monthFirst.backwards === 0)) return fewer("backwards");
  return stamps.every(({ yearFirst, date: [a, b] }) => yearFirst || a === b) ? "day-first" : undefined;
}

/** How the country of a zone writes a date in figures. A zone with no country, like UTC, has the day first. */
export function dateOrderIn(zone: string): DateOrder {
  const countryOf = (name: string) =>
    WINDOWS_TO_IANA_MAP.find(({ territory, iana }) => !/001|ZZ/.test(territory) && iana.some((one) => one === name))
      ?.territory;
  const country = [zone, ...findIanaAliases(zone)].map(countryOf).find(Boolean);
  if (!country) return "day-first";
  // With its script named, a locale loses its country, and English falls back to America's.
  const { language } = new Intl.Locale(`und-${country}`).maximize();
  const [first] = new Intl.DateTimeFormat([`${language}-${country}`, "en-GB"], { dateStyle: "short" }).formatToParts(0);
  return first?.type === "month" ? "month-first" : "day-first";
}
