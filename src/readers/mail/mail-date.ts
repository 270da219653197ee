import { DAY } from "../../events/time.ts";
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

/** How each month's name begins in the seven languages. */
const MONTH_STEMS = [
  ...["jan|ene|gen", "f[eé][bv]", "m[aä]r|mrt|maar", "a[pbv]r", "ma[yig]|mei", "jui?n|giu"],
  ...["jui?l|lug", "aug|ago|aoû", "se[pt]", "o[ckut]t", "nov", "d[eéi][cz]"],
].map((stems) => new RegExp(`^(?:${stems})`));

/**
 * A date as a mail program shows it above a forwarded mail, in its user's language. Day and month in figures are read
 * the way that falls latest before `forwardedAt`.
 */
export function shownInstant(shown: string, forwardedAt: number, zone: string): number | undefined {
  const text = shown
    .slice(0, 120)
    .toLowerCase()
    .replace(/\b([ap])\. ?m\./, "$1m");
  const monthOf = (word: string) => MONTHS[MONTH_STEMS.findIndex((stem) => stem.test(word))];
  // A weekday comes first, and "mar" may be one.
  const month = text
    .match(/\p{L}+/gu)
    ?.map(monthOf)
    .findLast(Boolean);
  const [figures, a, b, year] = /\b(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)\b/.exec(text) ?? [];
  const spelled = (day?: string, month?: string) =>
    `${MONTHS[Number(month) - 1] ?? ""} ${day} ${year} ${text.replace(figures ?? "", "")}`;
  const readings = figures ? [spelled(a, b), spelled(b, a)] : [`${month ?? ""} ${text}`];
  const times = readings.map((date) => mailInstant(date, zone)).filter((at) => at <= forwardedAt + DAY);
  return times.length > 0 ? Math.min(forwardedAt, Math.max(...times)) : undefined;
}
