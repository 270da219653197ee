// Days, clock times and lengths of time. Each pattern has no groups, so that they can be put together.
import { civil, dayOf, instantOf, MINUTE, wallTime } from "../../../events/time.ts";
import { weekOf } from "../hours.ts";
import { Unclear, WEEKDAYS, type WrittenAt } from "../rule.ts";
import { anywhere } from "./spelling.ts";

const SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(" ");
const TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
export const NUMBER = `(?:\\d{1,4}(?:\\.\\d)?|(?:${TENS.join("|")})(?:[- ]five)?|${SMALL.toReversed().join("|")}|(?:a )?couple(?: of)?|an?)`;

export function numberOf(words: string): number {
  if (/^\d/.test(words)) return Number(words);
  if (words.includes("couple")) return 2;
  const each = (word: string) => (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word) + 1 || 1);
  return words.split(/[- ]/).reduce((sum, word) => sum + each(word), 0);
}

const UNIT = "(?:min(?:ute)?s?|h(?:ou)?rs?|days?|w(?:ee)?ks?|fortnight|months?|years?|(?<=\\d)[mhd])";
const SO_MANY = `${NUMBER}(?: and a half)?[ -]?${UNIT}(?: and a half)?`;
export const LENGTH = `(?:half an? hour|a half hour|(?:a )?quarter of an hour|${SO_MANY}(?: (?:and )?${SO_MANY})?)`;

/** Days and months go by the calendar, and minutes by the clock. */
export interface CalendarLength {
  minutes: number;
  days: number;
  months: number;
}

const UNITS: [RegExp, keyof CalendarLength, number][] = [
  [/^mo/, "months", 1],
  [/^y/, "months", 12],
  [/^m/, "minutes", 1],
  [/^h/, "minutes", 60],
  [/^d/, "days", 1],
  [/^w/, "days", 7],
  [/^f/, "days", 14],
];

export function lengthOf(words: string): CalendarLength {
  const length = { minutes: 0, days: 0, months: 0 };
  if (/^(?:a )?(?:half|quarter)/.test(words)) return { ...length, minutes: words.includes("half") ? 30 : 15 };
  const parts = anywhere(`(${NUMBER})( and a half)?[ -]?(${UNIT})( and a half)?`, "g");
  for (const [, count = "", half, unit = "", halfAfter] of words.matchAll(parts)) {
    const [, field = "minutes", size = 1] = UNITS.find(([begins]) => begins.test(unit)) ?? [];
    length[field] += (numberOf(count) + (half || halfAfter ? 0.5 : 0)) * size;
  }
  if (length.days % 1 || length.months % 1) throw new Unclear(`Give “${words}” in whole days or hours.`);
  return length;
}

export function laterBy({ minutes, days, months }: CalendarLength, { at, zone }: WrittenAt): number {
  if (days + months === 0) return at + Math.round(minutes) * MINUTE;
  const now = wallTime(at, zone);
  const { year, month, date } = civil(now.day);
  const day = Math.min(dayOf(year, month + months, date), dayOf(year, month + months + 1, 0)) + days;
  return instantOf({ day, minute: now.minute + Math.round(minutes) }, zone);
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
export const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
export const WEEKDAY =
  "(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|(?<!the )(?:sat|sun))";
export const ORDINAL = "\\d{1,2}(?:st|nd|rd|th)";
const DATE = `\\d{1,2}(?:st|nd|rd|th)?`;
const YEAR = "(?:,? 20\\d\\d)?";

export const DAY_PATTERN = `(?:${[
  `(?:${WEEKDAY},? )?(?:(?:the )?${DATE} (?:of )?${MONTH}|${MONTH} (?:the )?${DATE}(?! ?[ap]m|:\\d))${YEAR}`,
  `(?:${WEEKDAY},? (?:the )?|the )${ORDINAL}(?: of (?:this|next) month)?`,
  "20\\d\\d-\\d\\d-\\d\\d|\\d{1,2}/\\d{1,2}(?:/(?:20)?\\d\\d)?",
  `(?:a|one|two|2) weeks? (?:from |on )?(?:today|tomorrow|${WEEKDAY})`,
  `(?:next|this) week,? (?:on )?${WEEKDAY}|(?:(?:this coming|this|next|last) )?${WEEKDAY}(?: (?:next|this|last) week)?`,
  `(?:the )?(?:end|rest) of (?:(?:the |this |next )?(?:day|weekend|week|month|year)|today|${MONTH})`,
  "(?:the )?day after tomorrow|today|tonight|tomorrow|yesterday|last night",
  "(?:this|next|last) (?:weekend|week|month|year)|the weekend",
  "christmas(?: eve| day)?|new year'?s(?: eve| day)?|the new year",
].join("|")})`;

/** One day, or a run of them. */
export interface Days {
  first: number;
  last: number;
  /** It was named by its weekday alone, so it may mean a week later. */
  weekly?: boolean;
}

export const weekdayIn = (words: string): number =>
  (WEEKDAYS as readonly string[]).indexOf(anywhere(`${WEEKDAY}s?`).exec(words)?.[0].slice(0, 3) ?? "");

const only = (day: number): Days => ({ first: day, last: day });
const mondayOf = (day: number) => weekOf(day) * 7 - 3;

// A date of the last few weeks is more likely a slip than a plan for next year.
const LATELY_DAYS = 30;

function dated(words: string, today: number, month: number, date: number, year?: number): Days {
  const thisYear = civil(today).year;
  const day = dayOf(year ?? thisYear + Number(dayOf(thisYear, month, date) < today - LATELY_DAYS), month, date);
  if (civil(day).date !== date || civil(day).month !== month) throw new Unclear(`There is no such day as “${words}”.`);
  return only(day);
}

function inFigures(words: string, today: number): Days {
  const [a = 0, b = 0, c] = words.split(/[-/]/).map(Number);
  if (words.includes("-")) return dated(words, today, b, c ?? 0, a);
  if (a !== b && a <= 12 && b <= 12) throw new Unclear(`“${words}” could be either of two days. Name the month.`);
  return dated(words, today, Math.min(a, b), Math.max(a, b), c && 2000 + (c % 100));
}

function byDate(words: string, today: number, date: number): Days {
  const month = MONTHS.indexOf(anywhere(MONTH).exec(words)?.[0].slice(0, 3) ?? "") + 1;
  if (month > 0) return dated(words, today, month, date, Number(/20\d\d/.exec(words)?.[0]) || undefined);
  const now = civil(today);
  const isNext = words.includes("next") || (date < now.date && !words.includes("this"));
  const { year, month: meant } = civil(dayOf(now.year, now.month + Number(isNext), 1));
  return dated(words, today, meant, date, year);
}

function runOfDays(words: string, today: number): Days {
  const ahead = words.includes("next") ? 1 : words.includes("last") ? -1 : 0;
  const { year, month } = civil(today);
  const monday = mondayOf(today) + 7 * ahead;
  if (/weekend/.test(words)) return { first: monday + 5, last: monday + 6 };
  if (/week/.test(words)) return { first: monday, last: monday + 6 };
  if (/year/.test(words)) return { first: dayOf(year + ahead, 1, 1), last: dayOf(year + ahead, 12, 31) };
  if (/day/.test(words)) return only(today);
  const named = MONTHS.indexOf(anywhere(MONTH).exec(words)?.[0].slice(0, 3) ?? "") + 1;
  const meant = named ? named + (named < month ? 12 : 0) : month + ahead;
  return { first: dayOf(year, meant, 1), last: dayOf(year, meant + 1, 0) };
}

/** For words that fit `DAY_PATTERN` or `MONTH`, in lower case. */
export function parseDays(words: string, today: number): Days {
  const [, weeks, from = ""] = /^(a|one|two|2) weeks? (?:from |on )?(.+)/.exec(words) ?? [];
  if (weeks) return only(parseDays(from, today).first + 7 * numberOf(weeks));
  if (/^\d+[-/]/.test(words)) return inFigures(words, today);
  const weekday = weekdayIn(words);
  const date = /(?<!\d)\d{1,2}(?!\d)/.exec(words)?.[0];
  if (date) {
    const days = byDate(words, today, Number(date));
    if (weekday < 0 || civil(days.first).weekday === weekday) return days;
    throw new Unclear(`In “${words}” the weekday and the date do not agree. Which is meant?`);
  }
  if (weekday >= 0 && /next|last|this week/.test(words))
    return only(runOfDays(`${words} week`, today).first + ((weekday + 6) % 7));
  if (weekday >= 0) return { ...only(today + ((weekday - civil(today).weekday + 7) % 7)), weekly: true };
  if (/christmas/.test(words)) return dated(words, today, 12, words.includes("eve") ? 24 : 25);
  if (/new year/.test(words)) return only(dayOf(civil(today).year + 1, 1, words.includes("eve") ? 0 : 1));
  if (/tomorrow/.test(words)) return only(today + (words.includes("after") ? 2 : 1));
  if (/yesterday|last night/.test(words)) return only(today - 1);
  if (words === "tonight") return only(today);
  const run = runOfDays(words, today);
  return /\bend of/.test(words) ? only(run.last) : run;
}

const HOUR = `(?:\\d{1,2}|${SMALL.slice(0, 12).join("|")})`;
/** No other number looks like this. */
export const PLAIN_CLOCK = `(?:(?:half(?: past)?|(?:a )?quarter (?:past|to)) ${HOUR}(?: ?[ap]m)?|${HOUR}(?:[:.]?\\d\\d)? ?(?:[ap]m|o'?clock)|\\d{1,2}:\\d\\d|(?:12 )?(?:noon|midday|midnight))`;
export const CLOCK = `(?:${PLAIN_CLOCK}|\\d{1,2}\\.\\d\\d|${HOUR}(?![ -]?${UNIT}\\b|[%/:]|[.,]\\d))(?: ?ish| sharp)?`;

/** `unsure`: nothing says which half of the day, and `minute` is the one before noon. */
export interface TimeOfDay {
  minute: number;
  unsure: boolean;
}

export const NOON = 12 * 60;

export function clockOf(words: string): TimeOfDay {
  if (/noon|midday|midnight/.test(words)) return { minute: words.includes("night") ? 2 * NOON : NOON, unsure: false };
  const [, figure = "", minutes = "0"] =
    new RegExp(`(\\d{1,2}?(?=\\d\\d(?!\\d))|${HOUR})(?:[:.]?(\\d\\d))?`).exec(words) ?? [];
  const [hour, half] = [numberOf(figure), /[ap](?=m\b)/.exec(words)?.[0]];
  if (hour > (half ? 12 : 23) || Number(minutes) > 59) throw new Unclear(`There is no such time as “${words}”.`);
  const past = Number(minutes) + (/half/.test(words) ? 30 : /past/.test(words) ? 15 : /quarter/.test(words) ? -15 : 0);
  if (!half && (hour > 12 || figure.startsWith("0"))) return { minute: hour * 60 + past, unsure: false };
  return { minute: ((hour * 60 + past) % NOON) + (half === "p" ? NOON : 0), unsure: !half };
}

/** Each part of the day: the time that it stands for, and the hours that it covers. */
export const DAY_PARTS = {
  morning: { at: 9 * 60, from: 0, to: NOON },
  lunch: { at: NOON, from: NOON, to: 13 * 60 },
  afternoon: { at: 15 * 60, from: NOON, to: 18 * 60 },
  evening: { at: 18 * 60, from: 18 * 60, to: 0 },
  night: { at: 20 * 60, from: 22 * 60, to: 7 * 60 },
};
export type DayPartName = keyof typeof DAY_PARTS;
export const PART = "(?:morning|afternoon|evening|night|lunch ?time)";

export const partIn = (words: string): DayPartName | undefined =>
  words.includes("first thing")
    ? "morning"
    : (Object.keys(DAY_PARTS) as DayPartName[]).find((part) => words.includes(part));

/** With nothing else to go by, 7 to 11 are before noon. */
export function minuteMeant({ minute, unsure }: TimeOfDay, part?: DayPartName): number {
  if (!unsure || part === "morning") return minute;
  if (part === "night" && minute < 5 * 60) return minute + 2 * NOON;
  return part && part !== "lunch" ? minute + NOON : minute < 7 * 60 ? minute + NOON : minute;
}

const WITH_PART = `(?: (?:in the |at )?${PART})?`;
const END_OF_DAY = "(?:eod|cob|close of business)";
export const POINT = `(?:(?:the )?end of (?:the )?day (?:on )?${DAY_PATTERN}|${DAY_PATTERN}${WITH_PART}(?:,? (?:at )?(?:${CLOCK}|${END_OF_DAY})${WITH_PART})?|(?:${CLOCK}|${END_OF_DAY})(?: (?:in the|at|this) ${PART})?(?: (?:on )?${DAY_PATTERN}${WITH_PART})?|(?:the |this )?${PART}|lunch|${MONTH})`;

export interface Point {
  days?: Days;
  clock?: TimeOfDay;
  part?: DayPartName;
}

export function pointOf(given: string, today: number): Point {
  const words = given.replace(/(?:the )?end of (?:the )?day(?= )|eod|cob|close of business/, "5pm");
  const day = (anywhere(DAY_PATTERN).exec(words) ?? anywhere(MONTH).exec(words))?.[0];
  const clock = anywhere(CLOCK).exec(day ? words.replace(day, "") : words)?.[0];
  return {
    days: day ? parseDays(day, today) : /this/.test(words) ? only(today) : undefined,
    clock: clock ? clockOf(clock) : undefined,
    part: partIn(words),
  };
}

/** The instant of a point that has a time of day. With no day it is the next such, and a weekday is never past. */
export function instantAt({ days, clock, part }: Point, { at, zone }: WrittenAt): number {
  const today = wallTime(at, zone).day;
  const minute = clock ? minuteMeant(clock, part) : DAY_PARTS[part ?? "morning"].at;
  const day = days && days.last >= today ? Math.max(days.first, today) : (days?.first ?? today);
  const on = (day: number, minute: number) => instantOf({ day, minute }, zone);
  if (on(day, minute) > at) return on(day, minute);
  if (days?.weekly) return on(day + 7, minute);
  if (clock?.unsure && !part && minute < NOON && on(day, minute + NOON) > at) return on(day, minute + NOON);
  return on(days && days.last <= day ? day : day + 1, minute);
}
