// From the times in a sentence to when a reminder falls.
import { civil, clockFace, instantOf, MINUTE, utc, wallTime } from "../../../events/time.ts";
import { type Rule, Unclear, WEEKDAYS, type WrittenAt } from "../rule.ts";
import { boundsOf, hourRangeIn, weekdaysOf } from "./periods.ts";
import { DAY_PARTS, type DayPartName, instantAt, laterBy, minuteMeant, NOON } from "./points.ts";
import { hasOnly, type Times } from "./times.ts";

export type Schedule = Pick<Rule, "at" | "repeat" | "days" | "from" | "until">;

// What repeats by the hour keeps to these, unless others are given.
const WAKING: [number, number] = [8 * 60, 22 * 60];

function throughTheDay(times: Times, step: number, writing: WrittenAt): { minutes: number[]; rest: Times } {
  const { hours, rest } = hourRangeIn(times);
  const [from, to] = hours ?? WAKING;
  const first = hours ? from : from + ((wallTime(writing.at, writing.zone).minute + 2 * NOON * step - from) % step);
  const count = Math.floor((((to || 2 * NOON) - first + 2 * NOON) % (2 * NOON)) / step) + 1;
  if (count > 48) throw new Unclear("A reminder may fall 48 times a day at most.");
  return { minutes: Array.from({ length: count }, (_, index) => first + index * step), rest };
}

/** "At 8 and 8" is morning and evening. */
function timesOfDay({ clocks, part }: Times, hint?: DayPartName): number[] {
  const minutes: number[] = [];
  for (const clock of clocks ?? []) {
    const minute = minuteMeant(clock, part ?? hint);
    minutes.push(clock.unsure && minute <= (minutes.at(-1) ?? -1) && minute < NOON ? minute + NOON : minute);
  }
  return clocks ? minutes : [DAY_PARTS[part ?? "morning"].at];
}

function repeating(given: Times, writing: WrittenAt, hint?: DayPartName): Schedule | undefined {
  const { every, ofMonth } = given;
  const byTheHour = every?.unit === "minute" && throughTheDay(given, every.count, writing);
  const { days: named, ...times } = byTheHour ? byTheHour.rest : given;
  const { clocks, within, lead, by, outside, after, before, from, until } = times;
  if (!hasOnly({ within, lead, by, outside, clocks: byTheHour ? clocks : undefined })) return undefined;
  if ([after, before, from, until].some((point) => point && !point.days)) return undefined;
  const unit = ofMonth ? "month" : !every || every.unit === "minute" ? "day" : every.unit;
  // A day with a repeat is where it starts, and a run of days is how long it lasts.
  const isStart = named && unit !== "day" && named.first === named.last;
  const bounds = boundsOf(isStart ? { ...times, from: { days: named } } : { ...times, days: named }, writing);
  if (!bounds) return undefined;
  const first = civil(wallTime(bounds.from ? Date.parse(bounds.from) : writing.at, writing.zone).day);
  const days = weekdaysOf(times) ?? (unit === "week" ? WEEKDAYS.slice(first.weekday, first.weekday + 1) : undefined);
  if (days && (unit === "year" || (unit === "month" && !ofMonth?.nth))) return undefined;
  const count = byTheHour ? 1 : (every?.count ?? 1);
  const minutes = byTheHour ? byTheHour.minutes : timesOfDay(times, hint);
  const date = unit === "month" && !ofMonth ? first.date : undefined;
  const repeat = {
    unit: days && unit === "day" && count === 1 ? "week" : unit,
    every: count,
    times: minutes.map(clockFace),
    date,
    ...ofMonth,
  } as const;
  const countsFromToday = !bounds.from && (unit === "year" || (count > 1 && !times.weekdays && !ofMonth));
  return { repeat, days, ...bounds, ...(countsFromToday && { from: utc(writing.at) }) };
}

function once(times: Times, writing: WrittenAt, hint?: DayPartName): number[] | undefined {
  const { by, within, lead, clocks, ...rest } = times;
  if (!hasOnly(rest, "days", "part") || (by && !hasOnly(times, "by")) || (within && (rest.days || lead)))
    return undefined;
  if (by) return [instantAt(by, writing)];
  if (within && (within.minutes > 0 || within.months < 0))
    return clocks || rest.part ? undefined : [laterBy(within, writing)];
  if (within && !clocks && !rest.part) return [laterBy(within, writing)];
  const day = within && wallTime(laterBy(within, writing), writing.zone).day;
  const named = day === undefined ? rest.days : { first: day, last: day };
  const back = lead && named ? lead.days + 30 * lead.months : 0;
  const days = named && back > 0 ? { first: named.first - back, last: named.first - back } : named;
  if (lead && (lead.minutes > 0 ? !clocks : !named)) return undefined;
  if (!days && !clocks && !rest.part) return undefined;
  const part = rest.part ?? (clocks?.[0]?.unsure ? hint : undefined);
  const today = wallTime(writing.at, writing.zone).day;
  if (
    !clocks &&
    days?.first === today &&
    days.last === today &&
    !days.weekly &&
    instantAt({ days, part }, writing) <= writing.at
  )
    throw new Unclear("At what time today?");
  return (clocks ?? [undefined]).map(
    (clock) => instantAt({ days, clock, part }, writing) - (lead?.minutes ?? 0) * MINUTE,
  );
}

/** Undefined for times that are no schedule. `hint` settles an hour that could be in either half of the day. */
export function schedulesOf(times: Times, writing: WrittenAt, hint?: DayPartName): Schedule[] | undefined {
  // "On Monday and Thursday" may be this week's or every week's.
  if (times.singly && !times.every) throw new Unclear("Once, or every week? Say “every”, or give one day at a time.");
  if (!(times.every ?? times.weekdays ?? times.ofMonth))
    return once(times, writing, hint)?.map((at) => ({ at: utc(at) }));
  const schedule = repeating(times, writing, hint);
  return schedule && [schedule];
}

/** By when a reply is wanted. A day alone lasts to its end. */
export function deadlineOf(times: Times, writing: WrittenAt): number | undefined {
  const { by, before, within, lasting, days, clocks, part } = times;
  const length = within ?? lasting;
  if (length) return hasOnly(times, within ? "within" : "lasting") ? laterBy(length, writing) : undefined;
  const given = by ?? before;
  if (
    !hasOnly(times, ...(given ? ([by ? "by" : "before"] as const) : (["days", "clocks", "part"] as const))) ||
    clocks?.[1]
  )
    return undefined;
  const point = given ?? { days, clock: clocks?.[0], part };
  if (point.clock ?? point.part) return instantAt(point, writing);
  return point.days && instantOf({ day: before ? point.days.first : point.days.last + 1, minute: 0 }, writing.zone);
}
