import { civil, dayOf } from "../../events/time.ts";
import type { DayPart, WrittenDay } from "./days.ts";
import type { TextRange } from "./scan.ts";

/** What a message's days are set against. */
export interface Calendar {
  today: number;
  /** How 3/4 is read. "Probably" where only the owner's country says so. */
  order: "day-first" | "month-first" | "probably-day-first" | "probably-month-first";
}

export interface Day extends TextRange {
  day: number;
  part?: DayPart;
  loose?: boolean;
  otherDay?: number;
  /** Given by its weekday alone. */
  bare?: boolean;
  /** Given by its weekday and something surer. */
  withWeekday?: boolean;
}

const MONTH_FIRST =
  /^(?:US\/|Canada\/|Pacific\/(?:Honolulu|Guam)|Asia\/Manila|America\/(?:New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Detroit|Boise|Juneau|Indiana|Kentucky|North_Dakota|Puerto_Rico|Toronto|Vancouver|Edmonton|Winnipeg|Regina|Halifax|Moncton|St_Johns))/;

/** A date that can be read only one way shows how its message writes the others. */
export function orderOf(days: readonly WrittenDay[], english: boolean, zone: string): Calendar["order"] {
  const figures = days.filter((day) => day.form === "figures");
  if (!english || figures.some(({ first }) => first > 12)) return "day-first";
  if (figures.some(({ second }) => second > 12)) return "month-first";
  return MONTH_FIRST.test(zone) ? "probably-month-first" : "probably-day-first";
}

// A date with no year may be a little in the past ("your letter of 3 March") but is mostly ahead.
const LOOKS_BACK_DAYS = 120;
const LATELY_DAYS = 30;

/** The next year's comes second where the first is well past, so that a weekday can choose it. */
function calendarDay(date: number, month: number, year: number | undefined, today: number): number[] {
  const thisYear = civil(today).year;
  const days = (year ? [year] : [thisYear - 1, thisYear, thisYear + 1])
    .map((one) => dayOf(one, month, date))
    .filter(
      (day) => (year || day >= today - LOOKS_BACK_DAYS) && civil(day).date === date && civil(day).month === month,
    );
  return days.slice(0, (days[0] ?? today) < today - LATELY_DAYS ? 2 : 1);
}

const sinceMonday = (weekday: number) => (weekday + 6) % 7;
const inWeek = (weekday: number, ahead: number, today: number) =>
  today - sinceMonday(civil(today).weekday) + 7 * ahead + sinceMonday(weekday);

/** The days that it could mean, the likeliest first. */
function possibleDays(written: WrittenDay, { today, order }: Calendar): number[] {
  const { year, month, date, weekday } = civil(today);
  switch (written.form) {
    case "offset": {
      if (!written.working) return [today + written.days];
      const ahead = Array.from({ length: written.days * 2 + 3 }, (_, index) => today + index + 1);
      return ahead.filter((day) => civil(day).weekday % 6 !== 0).slice(written.days - 1, written.days);
    }
    case "months":
      return [Math.min(dayOf(year, month + written.months, date), dayOf(year, month + written.months + 1, 0))];
    case "weekday": {
      const ahead = (written.weekday - weekday + 7) % 7;
      if (written.which === "last") return [today + ahead - 7];
      if (written.which === "next") return [inWeek(written.weekday, 1, today)];
      // Someone who meant today would have said so.
      return [today + (ahead === 0 && written.which !== "this" ? 7 : ahead)];
    }
    case "week":
      return [5, 0]
        .slice(written.weekend ? 1 : 0)
        .map((last) => inWeek(last, written.ahead, today))
        .filter((day) => day >= today);
    case "month-end":
      return written.month
        ? calendarDay(1, written.month, undefined, today).map((first) =>
            dayOf(civil(first).year, civil(first).month + 1, 0),
          )
        : [dayOf(year, month + 1 + (written.ahead ?? 0), 0)];
    case "date": {
      if (written.month !== undefined) return calendarDay(written.date, written.month, written.year, today);
      const days = (written.nextMonth ? [1] : [0, 1, 2]).map((ahead) => dayOf(year, month + ahead, written.date));
      return days.filter((day) => day >= today && civil(day).date === written.date).slice(0, 2);
    }
    case "figures": {
      const dayFirst = calendarDay(written.first, written.second, written.year, today);
      const monthFirst = calendarDay(written.second, written.first, written.year, today);
      if (written.dotted || order === "day-first") return dayFirst.length > 0 ? dayFirst : monthFirst;
      if (order === "month-first") return monthFirst.length > 0 ? monthFirst : dayFirst;
      const [usual, other] = order === "probably-month-first" ? [monthFirst, dayFirst] : [dayFirst, monthFirst];
      const isFarOff = Math.abs((usual[0] ?? today) - today) > LOOKS_BACK_DAYS;
      const otherIsSoon = other.some((day) => day >= today && day <= today + 60);
      return isFarOff && otherIsSoon ? [...other, ...usual] : [...usual, ...other];
    }
  }
}

/** "Tomorrow, Thu 25 Nov" is one day. The surest part gives it, and a weekday beside a date checks it. */
function oneDay(parts: (WrittenDay & TextRange)[], calendar: Calendar): Day | undefined {
  const weekday = parts.find((part) => part.form === "weekday");
  const main =
    parts.find(({ form }) => form === "date" || form === "figures") ??
    parts.find(({ form }) => form === "offset" || form === "week") ??
    parts[0];
  if (!main) return undefined;
  const whole = {
    start: parts[0]?.start ?? 0,
    end: parts.at(-1)?.end ?? 0,
    part: parts.find(({ part }) => part)?.part,
  };
  if (main.form === "week" && weekday) {
    const day = inWeek(weekday.weekday, main.ahead, calendar.today);
    return { ...whole, day };
  }
  const days = possibleDays(main, calendar);
  const fitting = days.find((day) => civil(day).weekday === weekday?.weekday);
  const day = fitting ?? days[0];
  if (day === undefined) return undefined;
  const misfit = weekday && fitting === undefined && main.form !== "offset";
  const otherDay = misfit ? day + ((weekday.weekday - civil(day).weekday + 10) % 7) - 3 : undefined;
  return {
    ...whole,
    day,
    loose: main.loose,
    otherDay,
    withWeekday: weekday && weekday !== main,
    bare: main.form === "weekday" && main.which !== "last",
  };
}

const isADate = ({ form }: WrittenDay) => form === "date" || form === "figures";

/** The days of a folded sentence, with the parts that name one day joined. */
export function daysOf(text: string, written: (WrittenDay & TextRange)[], calendar: Calendar): Day[] {
  const runs: (typeof written)[] = [];
  for (const part of written) {
    const run = runs.at(-1);
    const joined =
      run &&
      /^[\s,.(:-]{0,4}(?:(?:on|of|the|a\.s\.|den|dem|am|der|el|le|il|dia|o dia|no dia|de|da|della|van|op) )?$/.test(
        text.slice(run.at(-1)?.end, part.start),
      ) &&
      run.every((other) => other.form !== part.form && !(isADate(other) && isADate(part)));
    if (joined) run.push(part);
    else runs.push([part]);
  }
  return runs.flatMap((run) => oneDay(run, calendar) ?? []);
}
