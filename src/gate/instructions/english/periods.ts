// From the times in a sentence to the days, hours, start and end of a standing rule.
import { clockFace, instantOf, utc, wallTime } from "../../../events/time.ts";
import { type Rule, Unclear, WEEKDAYS, type Weekday, type WrittenAt } from "../rule.ts";
import { DAY_PARTS, instantAt, laterBy, minuteMeant, NOON, type Point, type TimeOfDay } from "./points.ts";
import { hasOnly, type Times } from "./times.ts";

export type RulePeriod = Pick<Rule, "days" | "hours" | "outside" | "from" | "until">;

// "After 6pm" lasts until the next day begins.
const DAY_BEGINS = 7 * 60;
const EVERY_DAY = [1, 2, 3, 4, 5, 6, 0];

const midnight = (day: number, { zone }: WrittenAt): number => instantOf({ day, minute: 0 }, zone);

/** Monday first. */
export const weekdaysOf = ({ weekdays, notOn }: Times): Weekday[] | undefined =>
  (weekdays ?? notOn) &&
  EVERY_DAY.filter((day) => (weekdays?.includes(day) ?? true) && !notOn?.includes(day)).flatMap(
    (day) => WEEKDAYS[day] ?? [],
  );

const hasTime = ({ clock, part }: Point) => Boolean(clock ?? part);

const beginningOf = (point: Point, writing: WrittenAt): number =>
  point.days && !hasTime(point) ? midnight(point.days.first, writing) : instantAt(point, writing);

/** "Until Friday" takes in Friday. "Until next week" does not take in the week. */
function endingOf(point: Point, writing: WrittenAt, { through, resumes }: Times): number {
  if (!point.days || hasTime(point)) return instantAt(point, writing);
  const { first, last, weekly } = point.days;
  if (weekly && first === wallTime(writing.at, writing.zone).day) return midnight(first + (resumes ? 7 : 8), writing);
  return midnight((first === last && !resumes) || through ? last + 1 : first, writing);
}

/** Of the two halves of the day, the one that makes the shorter stretch. */
function betweenClocks(from: TimeOfDay, to: TimeOfDay): [number, number] {
  if (from.unsure && to.unsure && from.minute >= 10 * 60 && to.minute >= 5 * 60 && to.minute < from.minute)
    throw new Unclear("Those hours could be the day or the night. Add am or pm.");
  const halves = ({ minute, unsure }: TimeOfDay) => (unsure ? [minute, minute + NOON] : [minute]);
  const starts = to.unsure ? [minuteMeant(from)] : halves(from);
  const lasts = ([start, end]: [number, number]) => (end - start + 2 * NOON) % (2 * NOON) || 2 * NOON;
  const pairs = starts.flatMap((start) => halves(to).map((end): [number, number] => [start, end]));
  return pairs.reduce((best, pair) => (lasts(pair) < lasts(best) ? pair : best));
}

const ofAnyDay = (point?: Point) => (point && !point.days ? point : undefined);
const clockAt = ({ clock, part }: Point): TimeOfDay =>
  clock && !part
    ? clock
    : { minute: clock ? minuteMeant(clock, part) : DAY_PARTS[part ?? "morning"].at, unsure: false };

/** The hours of the day that are named, and the times that are left once those are taken. */
export function hourRangeIn(times: Times): { hours?: [number, number]; rest: Times } {
  const { part, ...rest } = times;
  const take = (field: "after" | "from" | "before" | "until") => {
    const point = ofAnyDay(rest[field]);
    if (point) rest[field] = undefined;
    return point && clockAt(point);
  };
  const isRange = ofAnyDay(times.from) && ofAnyDay(times.until);
  const start = take("after") ?? take("from");
  // "Until 3" alone is once, and not every day.
  const end = take("before") ?? (start || times.weekdays || times.every || times.days ? take("until") : undefined);
  if (start && end && isRange && !part) return { hours: betweenClocks(start, end), rest };
  if (!start && !end) return { hours: part && [DAY_PARTS[part].from, DAY_PARTS[part].to], rest };
  const from = start ? minuteMeant(start, part ?? (start.minute < 60 ? undefined : "evening")) : 0;
  const to = end ? minuteMeant(end, end.minute >= 5 * 60 ? "morning" : undefined) : from < DAY_BEGINS ? 0 : DAY_BEGINS;
  return { hours: [from, from % (2 * NOON) === 0 && !end ? DAY_BEGINS : to], rest };
}

/** When it starts and ends. Undefined where two phrases both say. */
export function boundsOf(times: Times, writing: WrittenAt): Pick<RulePeriod, "from" | "until"> | undefined {
  const { days, after, before, from, until, lasting } = times;
  const starts = [from && beginningOf(from, writing), after?.days && midnight(after.days.last + 1, writing)];
  const [start = days && midnight(days.first, writing), otherStart] = starts.filter((at) => at !== undefined);
  // "From Friday to Monday" ends on the Monday after.
  const then = { ...writing, at: Math.max(start ?? 0, writing.at) };
  const endsAt = until && endingOf(until, writing, times);
  const isWeekLater = endsAt && endsAt <= then.at && until.days?.weekly;
  const ends = [
    isWeekLater ? laterBy({ minutes: 0, days: 7, months: 0 }, { ...writing, at: endsAt }) : endsAt,
    before && beginningOf(before, writing),
    lasting && laterBy(lasting, then),
  ];
  const [end = days && midnight(days.last + 1, writing), otherEnd] = ends.filter((at) => at !== undefined);
  if (otherStart || otherEnd || (days && (from || after))) return undefined;
  return {
    from: start && start > writing.at ? utc(start) : undefined,
    until: end === undefined ? undefined : utc(end),
  };
}

const hoursOf = (from: number, to: number) => ({ from: clockFace(from), to: clockFace(to) });

/**
 * Undefined for times that no standing rule can keep. `once` is for where the owner is, which does not come round again.
 * A span is `hourly` where it is about hours or days of the week, and not only a start and an end.
 */
export function periodsOf(
  given: Times,
  writing: WrittenAt,
  once = false,
): { spans: RulePeriod[]; hourly: boolean } | undefined {
  const { stretch, ...said } = given;
  // "Away Thursday and Friday" is not every week.
  if (once && said.weekdays && !stretch) return undefined;
  const isStretch = stretch && (once || (stretch.saidFrom && !hourRangeIn(said).hours));
  const times = isStretch ? { ...said, weekdays: undefined, from: stretch.from, until: stretch.until } : said;
  const { hours, rest } = hourRangeIn(times);
  const { every, outside, apart, clocks, within, lead, by, ofMonth } = rest;
  if (!hasOnly({ clocks, within, lead, by, ofMonth })) return undefined;
  const days = weekdaysOf(rest);
  if (every && (every.count > 1 || !(days ?? hours) || !["day", "week"].includes(every.unit))) return undefined;
  const bounds = boundsOf(rest, writing);
  if (!bounds || (outside && !hours)) return undefined;
  const hourly = Boolean(hours ?? days);
  if (!hours) return { spans: [{ days, ...bounds }], hourly };

  const [from, to] = hours;
  const day = rest.days?.first ?? wallTime(writing.at, writing.zone).day;
  const isOneDay = rest.days ? rest.days.first === rest.days.last : once && !days && !every && !bounds.until;
  if (isOneDay && !outside && !apart) {
    if (rest.until ?? rest.before ?? rest.lasting ?? days) return undefined;
    const at = (day: number, minute: number) => instantOf({ day, minute }, writing.zone);
    // "Tonight" begins with the evening.
    const start = at(
      day,
      times.part === "night" && from === DAY_PARTS.night.from && !times.after ? DAY_PARTS.evening.from : from,
    );
    const until = utc(at(day + Number(to <= from), to));
    return { spans: [{ from: start > writing.at ? utc(start) : undefined, until }], hourly };
  }
  const windows = apart && days ? [hoursOf(0, to), hoursOf(from, 0)] : [hoursOf(from, to)];
  return { spans: windows.map((hours) => ({ days, hours, outside, ...bounds })), hourly };
}
