// When a rule holds, and when a reminder next falls.
import { civil, dayOf, instantOf, minuteOf, wallTime } from "../../events/time.ts";
import { type Rule, WEEKDAYS } from "./rule.ts";

const NEVER = Number.POSITIVE_INFINITY;

export const ruleStartAt = ({ from }: Rule): number => (from ? Date.parse(from) : -NEVER);
export const ruleEndAt = ({ until }: Rule): number => (until ? Date.parse(until) : NEVER);

const isOn = ({ days }: Rule, day: number) => !days || days.some((one) => one === WEEKDAYS[civil(day).weekday]);
const edgesOf = ({ hours }: Rule) => [minuteOf(hours?.from ?? "") ?? 0, minuteOf(hours?.to ?? "") ?? 0] as const;

export function holdsAt(rule: Rule, at: number, zone: string): boolean {
  if (at < ruleStartAt(rule) || at >= ruleEndAt(rule)) return false;
  const { day, minute } = wallTime(at, zone);
  const [from, to] = edgesOf(rule);
  const inside =
    from < to
      ? isOn(rule, day) && minute >= from && minute < to
      : (minute >= from && isOn(rule, day)) || (minute < to && isOn(rule, day - 1));
  return inside !== Boolean(rule.outside);
}

const DAYS_AHEAD = Array.from({ length: 9 }, (_, index) => index);

/** The first instant from `now` on at which none of these holds. Infinity where they leave no gap. */
export function freeAt(rules: readonly Rule[], now: number, zone: string): number {
  const isFree = (at: number) => !rules.some((rule) => holdsAt(rule, at, zone));
  if (isFree(now)) return now;
  const ends = rules.map(ruleEndAt).filter((at) => at > now && at < NEVER);
  const minutes = rules.flatMap(edgesOf);
  const edges = [now, ...ends].flatMap((at) => {
    const { day } = wallTime(at, zone);
    return DAYS_AHEAD.flatMap((ahead) => minutes.map((minute) => instantOf({ day: day + ahead, minute }, zone)));
  });
  return [...ends, ...edges].sort((a, b) => a - b).find((at) => at > now && isFree(at)) ?? NEVER;
}

// Day 0 is a Thursday, and a week begins on Monday.
export const weekOf = (day: number): number => Math.floor((day + 3) / 7);

function fallsOn(
  rule: Rule,
  { unit, every, date: named, nth }: NonNullable<Rule["repeat"]>,
  first: number,
  day: number,
) {
  if (unit === "day") return (day - first) % every === 0 && isOn(rule, day);
  if (unit === "week") return (weekOf(day) - weekOf(first)) % every === 0 && isOn(rule, day);
  const [{ year, month, date }, began] = [civil(day), civil(first)];
  if (((year - began.year) * 12 + month - began.month) % (unit === "year" ? 12 * every : every) !== 0) return false;
  const last = civil(dayOf(year, month + 1, 0)).date;
  if (!nth) return date === Math.min(named ?? began.date, last);
  return isOn(rule, day) && (nth === 5 ? date > last - 7 : Math.ceil(date / 7) === nth);
}

const MOST_DAYS = { day: 7, week: 7, month: 31, year: 366 };

/** When a reminder first falls after an instant, or null for never. A repeat goes by the wall clock. */
export function nextAfter(rule: Rule, after: number, zone: string): number | null {
  const { at, repeat } = rule;
  if (!repeat) return at && Date.parse(at) > after ? Date.parse(at) : null;
  const first = wallTime(rule.from ? ruleStartAt(rule) : after, zone).day;
  const soonest = Math.max(first, wallTime(after, zone).day);
  for (let day = soonest; day <= soonest + (repeat.every + 1) * MOST_DAYS[repeat.unit]; day++) {
    if (!fallsOn(rule, repeat, first, day)) continue;
    const times = repeat.times.map((time) => instantOf({ day, minute: minuteOf(time) ?? 0 }, zone));
    const next = Math.min(...times.filter((one) => one > after && one >= ruleStartAt(rule)));
    if (next < NEVER) return next < ruleEndAt(rule) ? next : null;
  }
  return null;
}
