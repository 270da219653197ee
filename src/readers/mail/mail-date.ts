import { instantWritten, isoInstant, minutesEast } from "../written-time.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = new RegExp(`\\b(${MONTHS.join("|")})[a-z]*`);
const CLOCK = /\b(\d\d?)[:.] ?(\d\d?)(?:[:.] ?(\d\d?))?(?:\.\d+)?(?: ?([ap])m\b)?/;
const OFFSET = /([+-])(\d\d?):?(\d\d)\b/;

// biome-ignore format: a table
const HOURS_EAST = new Map(Object.entries({
  z: 0, ut: 0, utc: 0, gmt: 0, est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7,
  bst: 1, cet: 1, cest: 2, met: 1, mest: 2, eet: 2, eest: 3, msk: 3, jst: 9, kst: 9, aest: 10, aedt: 11,
}));

function zoneStated(afterClock: string): number | undefined {
  const [, sign, hours = "0", minutes] = OFFSET.exec(afterClock) ?? [];
  if (sign) return minutesEast(sign, hours, minutes);
  const named = afterClock.match(/[a-z]+/g)?.find((word) => HOURS_EAST.has(word));
  return named === undefined ? undefined : (HOURS_EAST.get(named) ?? 0) * 60;
}

/**
 * A date as mail headers and mbox envelopes write it, or NaN. `Date.parse` will not do: it reads a time with no
 * zone in the machine's, and finds a date in almost anything.
 */
export function mailInstant(header: string, zone: string): number {
  const text = header.slice(0, 120).toLowerCase();
  const month = MONTHS.indexOf(MONTH.exec(text)?.[1] ?? "") + 1;
  if (!month) return isoInstant(text, zone);
  const clock = CLOCK.exec(text);
  const [before, after] = clock ? [text.slice(0, clock.index), text.slice(clock.index + clock[0].length)] : [text, ""];
  const [date = Number.NaN, year = Number.NaN] = (`${before} ${after.replace(OFFSET, "")}`.match(/\d+/g) ?? []).map(
    Number,
  );
  const [hour = 0, minute = 0, second = 0] = clock?.slice(1, 4).map((part) => Number(part ?? 0)) ?? [];
  const century = year < 50 ? 2000 : year < 1000 ? 1900 : 0;
  const hourOfDay = clock?.[4] ? (hour % 12) + (clock[4] === "p" ? 12 : 0) : hour;
  return instantWritten([century + year, month, date, hourOfDay, minute, second], zoneStated(after) ?? zone);
}
