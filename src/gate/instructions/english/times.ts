// Finds the phrases of a sentence that say when. What they mean together depends on what is asked.
import { wallTime } from "../../../events/time.ts";
import { Unclear, type WrittenAt } from "../rule.ts";
import {
  type CalendarLength,
  CLOCK,
  clockOf,
  DAY_PATTERN,
  type DayPartName,
  type Days,
  LENGTH,
  lengthOf,
  MONTH,
  NUMBER,
  numberOf,
  ORDINAL,
  PART,
  PLAIN_CLOCK,
  POINT,
  type Point,
  parseDays,
  partIn,
  pointOf,
  type TimeOfDay,
  WEEKDAY,
  weekdayIn,
} from "./points.ts";
import { anywhere, ENDS } from "./spelling.ts";

export interface Times {
  days?: Days;
  clocks?: TimeOfDay[];
  part?: DayPartName;
  /** 0 is Sunday. */
  weekdays?: number[];
  /** They were named as one day each, with no "every". */
  singly?: boolean;
  notOn?: number[];
  /** "Monday to Friday" may be every week or this one. */
  stretch?: { from: Point; until: Point; saidFrom: boolean };
  every?: { unit: "minute" | "day" | "week" | "month" | "year"; count: number };
  ofMonth?: { date?: number; nth?: number };
  after?: Point;
  before?: Point;
  /** "Before 9 or after 6". */
  apart?: boolean;
  from?: Point;
  until?: Point;
  /** The end takes in all of its week or month. */
  through?: boolean;
  /** A last day is the first on which it no longer holds: "work can wait until Monday". */
  resumes?: boolean;
  by?: Point;
  within?: CalendarLength;
  lasting?: CalendarLength;
  lead?: CalendarLength;
  outside?: boolean;
}

const WEEK = `(?:${WEEKDAY}|weekday|weekend|work ?day|working day)`;
const RANGE = "(?: ?[-–] ?| (?:to|until|through|thru) )";
const AND = "(?:,? (?:and|or|&) |, ?| ?/ ?)";
const listOf = (one: string) => `${one}(?:${AND}(?:on )?${one})*`;
const NTH = ["first", "second", "third", "fourth", "last"];
const OF_EACH_MONTH = "of (?:the|every|each) month";
const WORK_HOURS = "(?:my |the )?(?:(?:work|working|business|office) hours|work ?day|working day)";
const AT = "(?:at|around|at about|at around)";

function weekdaysIn(words: string): number[] {
  const named = words.match(anywhere(`${WEEK}s?`, "g")) ?? [];
  const days = named.flatMap((one) =>
    /weekend/.test(one) ? [6, 0] : /^w[eo][er]k/.test(one) ? [1, 2, 3, 4, 5] : weekdayIn(one),
  );
  return [...new Set(days)];
}

const clocksIn = (words: string) => (words.match(anywhere(CLOCK, "g")) ?? []).map(clockOf);
const sure = (hour: number): Point => ({ clock: { minute: hour * 60, unsure: false } });
const WORKING: Times = { weekdays: [1, 2, 3, 4, 5], from: sure(9), until: sure(17) };
const each = (unit: NonNullable<Times["every"]>["unit"], count = 1) => ({ every: { unit, count } });
const countOf = (words?: string) => (!words ? 1 : /other|second/.test(words) ? 2 : numberOf(words));

type Read = (found: string[], today: number) => Times;

// The longest that fits at a place wins, and of equals the first. "§" stands for a `POINT`, and gives its words.
const PHRASES: [string, Read][] = [
  [
    `(?:on )?(${WEEKDAY}) and (${WEEKDAY})`,
    ([all = "", a = "", b = ""], today) => ({
      weekdays: weekdaysIn(all),
      singly: true,
      ...((weekdayIn(a) + 1) % 7 === weekdayIn(b) && {
        stretch: { from: pointOf(a, today), until: pointOf(b, today), saidFrom: false },
      }),
    }),
  ],
  ["after lunch", () => ({ clocks: [{ minute: 13 * 60 + 30, unsure: false }] })],
  [
    `(?:(?:on|from) )?(${WEEKDAY})s?${RANGE}(${WEEKDAY})s?`,
    ([all = "", a = "", b = ""], today) => {
      const length = ((weekdayIn(b) - weekdayIn(a) + 7) % 7) + 1;
      const [from, until] = [pointOf(a, today), pointOf(b, today)];
      const weekdays = Array.from({ length }, (_, index) => (weekdayIn(a) + index) % 7);
      return { weekdays, stretch: { from, until, saidFrom: all.startsWith("from") } };
    },
  ],
  [
    `(?:on )?(?:the |every )?(${NTH.join("|")}|${ORDINAL}) (${WEEKDAY}) ${OF_EACH_MONTH}`,
    ([, nth = "", day = ""]) => ({
      ofMonth: { nth: Number.parseInt(nth, 10) || NTH.indexOf(nth) + 1 },
      weekdays: weekdaysIn(day),
    }),
  ],
  [
    `(?:on |at )?(?:the |every )?(${ORDINAL}|first|last|end|start)(?: day)? (?:of (?:every|each) month|(?:every|each) month|monthly)|(?:on )?(?:the |every )(${ORDINAL}|first|last)(?: day)? of the month|(?:every month|each month|monthly),? on the (${ORDINAL}|first|last)(?: day)?`,
    ([, ...said]) => {
      const date = said.find(Boolean) ?? "";
      return { ofMonth: { date: Number.parseInt(date, 10) || (/last|end/.test(date) ? 31 : 1) } };
    },
  ],
  [
    `(?:every|each) (?:(other|second) )?(${listOf(WEEK)})`,
    ([, other, days = ""]) => ({ weekdays: weekdaysIn(days), ...each("week", countOf(other)) }),
  ],
  [
    `(?:every|each) (?:single )?(?:(other|${NUMBER}) )?(min(?:ute)?|h(?:ou)?r|half hour|day|week|fortnight|month|year)s?|once a (day|week|month|year)|(hour|dai|week|fortnight|month|year)ly|annually`,
    ([, count, ...units]) => {
      const unit = units.find(Boolean) ?? "year";
      if (/^(?:mi|h)/.test(unit))
        return each("minute", countOf(count) * (/^mi/.test(unit) ? 1 : /^ha/.test(unit) ? 30 : 60));
      if (unit === "fortnight") return each("week", 2);
      return each(unit === "week" || unit === "month" || unit === "year" ? unit : "day", countOf(count));
    },
  ],
  [
    `(?:every|each) ${PART}|nightly|(?:in the |on |during )?${PART}s`,
    ([all = ""]) => ({ part: partIn(all), ...each("day") }),
  ],
  [
    `(?:except|but not|apart from|other than|not)(?: on| at| for)? (?:the )?(${listOf(`${WEEK}s?`)})`,
    ([, days = ""]) => ({ notOn: weekdaysIn(days) }),
  ],
  [
    `(?:all day )?(?:(?:on|at|over|during) )?(?:the )?(?:${WEEK}s(?:${AND}(?:on )?${WEEK}s)*|${WEEK}(?:${AND}${WEEK})+|weekday|weekend(?= ${PART}))(?: all day)?|(?:on|at|during) the weekend|during the week`,
    ([all = ""]) => ({ weekdays: weekdaysIn(all.replace(/week$/, "weekday")) }),
  ],
  [
    `(?:on )?(${listOf(WEEK)}) ${PART}s`,
    ([all = "", days = ""]) => ({ weekdays: weekdaysIn(days), part: partIn(all) }),
  ],
  [
    `(?:but not|except) (after|before) (${CLOCK})`,
    ([, side = "", clock = ""]) => ({ [side]: { clock: clockOf(clock) }, outside: true }),
  ],
  [`(?:but not|except) (?:at|during the|in the) ${PART}s?`, ([all = ""]) => ({ part: partIn(all), outside: true })],
  [`(?:during|in|within) ${WORK_HOURS}`, () => WORKING],
  [`(?:outside(?: of)?|out of|after) (?:${WORK_HOURS}|hours)`, () => ({ ...WORKING, outside: true })],
  [
    `(?:from |between )?(?:(${MONTH}) (?:the )?(\\d\\d?)(?:st|nd|rd|th)?(?:${RANGE}| and )(?:the )?(\\d\\d?)(?:st|nd|rd|th)?|(?:the )?(\\d\\d?)(?:st|nd|rd|th)?(?:${RANGE}| and )(?:the )?(\\d\\d?)(?:st|nd|rd|th)? (?:of )?(${MONTH}))`,
    ([, month, a, b, c, d, after], today) => {
      const [from, until] = [a ?? c, b ?? d].map((date) => pointOf(`${month ?? after} ${date}`, today));
      return { from, until };
    },
  ],
  [
    `before (${CLOCK})${AND}after (${CLOCK})|after (${CLOCK})${AND}before (${CLOCK})`,
    ([, a, b, c, d]) => ({
      before: { clock: clockOf(a ?? d ?? "") },
      after: { clock: clockOf(b ?? c ?? "") },
      apart: true,
    }),
  ],
  [
    `(?:after|past|later than) (${CLOCK}(?: (?:in the|at) ${PART})?)|after (${DAY_PATTERN})`,
    ([, clock, day], today) => ({ after: pointOf(clock ?? day ?? "", today) }),
  ],
  [
    `(?:before|earlier than) (${CLOCK}(?: in the ${PART})?|lunch|${DAY_PATTERN})`,
    ([, point = ""], today) => ({ before: pointOf(point, today) }),
  ],
  ...[
    ["between ", " ?(?:and|&|-) ?"],
    ["(?:from )?", RANGE],
  ].map(([lead, link]): [string, Read] => [
    `(?:(outside|except|but not)(?: of)? )?${lead}§${link}§`,
    ([, outside, from = "", until = ""], today) => ({
      from: pointOf(from, today),
      until: pointOf(until, today),
      through: true,
      ...(outside && { outside: true }),
    }),
  ]),
  [
    "(?:until (?:im|i get) |im |i am )?back (?:on |at )?§(?:,? until then)?",
    ([, point = ""], today) => ({ before: pointOf(point, today) }),
  ],
  [
    "(until after|through|thru|up to|up until|until) §",
    ([, word = "", point = ""], today) => ({
      until: pointOf(point, today),
      ...(/after|thr/.test(word) ? { through: true } : point === "tomorrow" && { resumes: true }),
    }),
  ],
  [
    `(?:(?:starting|beginning)(?: from| on| at)? |(?:from|as of) (?!${MONTH}\\b(?! \\d)))§(?: onwards?)?`,
    ([, point = ""], today) => ({ from: pointOf(point, today) }),
  ],
  ["by §", ([, point = ""], today) => ({ by: pointOf(point, today) })],
  [
    `(?:at least )?(${LENGTH}|the day|the week)(?:'s?|s')? (?:before(?:hand)?|ahead(?: of time)?|in advance|early|earlier|prior)`,
    ([, length = ""]) => ({ lead: lengthOf(length.replace("the", "a")) }),
  ],
  [
    `(?:in|within|after)(?: about| like| the next)? (${LENGTH})(?:'?s?'? time| from now)?|(${LENGTH}) from now|(?<=^|me )in ([1-5][05]|5)(?= to |$)`,
    ([, a, b, minutes]) => ({ within: lengthOf(a ?? b ?? `${minutes} minutes`) }),
  ],
  [`(${LENGTH}) ago`, ([, length = ""]) => ({ within: { ...lengthOf(length), months: -1200 } })],
  [
    `(?:for|over) (?:the next |another )?(${LENGTH})|for the next (hour|day|week|fortnight|month)|the next (${LENGTH})`,
    ([, a, unit, b]) => ({ lasting: lengthOf(a ?? b ?? `a ${unit}`) }),
  ],
  [
    `(?:(?:on|for|over|during|at|all day|all|later) )?(${DAY_PATTERN})(?: all day)?|(?:in|for|during|for all of|all of|throughout) (${MONTH})|(?:for the|all) (day|week|weekend|month)`,
    ([all = "", day, month, run], today) => ({
      days: parseDays(day ?? month ?? `this ${run}`, today),
      ...(/night/.test(all) && { part: "night" }),
    }),
  ],
  [
    `(?:for )?(?:the rest of )?this ${PART}|for the (?:rest of the )?${PART}`,
    ([all = ""], today) => ({ days: parseDays("today", today), part: partIn(all) }),
  ],
  [
    `(?:in|during) the ${PART}|at ${PART}(?: ?time)?|(?:at|during|over) lunch|overnight|first thing(?: in the morning)?|(?<=(?:day|tomorrow|weekend|${WEEKDAY}|\\dth|\\dst|\\dnd|\\drd) )${PART}s?`,
    ([all = ""]) => ({ part: partIn(all) }),
  ],
  [
    `${AT} ${CLOCK}(?:${AND}(?:again )?(?:at )?${CLOCK})*|(?:for )?${listOf(PLAIN_CLOCK)}|(?<=(?:day|tomorrow|tonight|${WEEKDAY}) )\\d{1,2}(?= to |$)`,
    ([all = ""]) => ({ clocks: clocksIn(all) }),
  ],
];

// A point's pattern is compiled once, and matched in turn with the rest. Written into each phrase it takes seconds.
const A_POINT = new RegExp(`(${POINT})${ENDS}`, "iy");
const PATTERNS = PHRASES.map(([pattern, read]) => {
  const steps = `(?:${pattern}`
    .split("§")
    .map((step, index, all) => `${step}${index === 0 ? ")" : ""}${index === all.length - 1 ? ENDS : ""}`);
  return [steps.flatMap((step) => [A_POINT, new RegExp(step, "iy")]).slice(1), read] as const;
});

/** The words that all the steps fit from `start` on, and then each group of theirs, in lower case. */
function fitting(steps: readonly RegExp[], text: string, start: number): string[] | undefined {
  const groups: string[] = [];
  let end = start;
  for (const step of steps) {
    step.lastIndex = end;
    const found = step.exec(text);
    if (!found) return undefined;
    groups.push(...found.slice(1));
    end = step.lastIndex;
  }
  return [text.slice(start, end), ...groups].map((part) => part?.toLowerCase());
}

export interface Phrase {
  start: number;
  end: number;
  words: string;
  /** Throws for a day or a time that there cannot be. */
  read(): Times;
}

export function phrasesIn(text: string, { at, zone }: WrittenAt): Phrase[] {
  const today = wallTime(at, zone).day;
  const phrases: Phrase[] = [];
  for (const { index: start } of text.matchAll(/(?<![^\s,(])\S/g)) {
    if (start < (phrases.at(-1)?.end ?? 0)) continue;
    let longest: Phrase | undefined;
    for (const [steps, read] of PATTERNS) {
      const found = fitting(steps, text, start);
      const end = start + (found?.[0]?.length ?? 0);
      if (found && end > (longest?.end ?? 0))
        longest = { start, end, words: text.slice(start, end), read: () => read(found, today) };
    }
    if (longest) phrases.push(longest);
  }
  return phrases;
}

/** What several phrases say together. Two that answer the same question must agree. */
export function together(phrases: readonly Phrase[]): Times {
  const times: Record<string, unknown> = {};
  for (const phrase of phrases) {
    const given = Object.entries(phrase.read());
    const addsNothing = given.every(([field]) => field in times);
    for (const [field, value] of given) {
      if (field in times && (addsNothing || JSON.stringify(times[field]) !== JSON.stringify(value)))
        throw new Unclear(`I cannot fit “${phrase.words}” with the other times. Give one at a time.`);
      times[field] = value;
    }
  }
  const { weekdays, notOn, days }: Times = times;
  if (notOn?.some((day) => weekdays?.includes(day) === false) || (notOn && days && days.first === days.last))
    throw new Unclear("The day that it leaves out is not among those that it names.");
  return times;
}

/** No field but these is given, so none is passed over. */
export const hasOnly = (times: Times, ...fields: (keyof Times)[]): boolean =>
  Object.entries(times).every(([field, value]) => value === undefined || fields.includes(field as keyof Times));
