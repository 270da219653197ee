import { civil, dayOf } from "../../events/time.ts";
import { type Form, NUMBER_WORD, numberIn, scan } from "./scan.ts";

/** A day as it was written, before it is set against the day of writing. */
export type WrittenDay =
  | { form: "offset"; days: number; working?: boolean; loose?: boolean }
  | { form: "weekday"; weekday: number; which?: string; loose?: boolean }
  | { form: "date"; date: number; month?: number; year?: number }
  | { form: "figures"; first: number; second: number; year?: number }
  | { form: "month-end" };

const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const WEEKDAY =
  "(sun(?:day)?|mon(?:day)?|tue(?:s|sday)?|wed(?:s|nesday)?|thu(?:r|rs|rsday)?|fri(?:day)?|sat(?:urday)?)";
const monthIn = (name = "") => "janfebmaraprmayjunjulaugsepoctnovdec".indexOf(name.slice(0, 3).toLowerCase()) / 3 + 1;
const weekdayIn = (name = "") => "sunmontuewedthufrisat".indexOf(name.slice(0, 3).toLowerCase()) / 3;
const yearIn = (digits?: string) => (digits ? Number(digits) + (digits.length === 2 ? 2000 : 0) : undefined);
const form = (source: string) => new RegExp(source, "gi");

const LEADS_TO_A_DAY = new RegExp(
  `(?:\\b(?:on|by|for|due|before|until|till?|from|to|this|next|of|is|its|it's|date|deadline|than|not|or|through|expires?|closes?|${WEEKDAY})|\\d ?[ap]m|:\\d\\d)[\\s:,.(]*$`,
  "i",
);
const FOLLOWS_A_DAY =
  /^[\s,.]*(?:at\b|@|from\b|\d|the \d|half\b|morning|afternoon|arvo|evening|eve\b|night|nite|lunch|[ap]m\b|works|is\b|\?)/i;
const ORDINAL_OF_A_THING =
  /^[\s-]+(?!(?:at|by|of (?:this|next|the) month|and|or|to|so|if|but|please|pls|is|was|in|for|from|then|as|because|otherwise|with|will|would|works|i|we|you|it|instead|not|between|before|after|now|too|though|right|morning|afternoon|evening|night|latest|thanks|ok)\b)[a-z]/i;

const FORMS: Form<WrittenDay>[] = [
  [
    /\b(20\d\d)[-/](\d\d)[-/](\d\d)(?!\d)/g,
    ([, year, month, date]) => ({ form: "date", year: Number(year), month: Number(month), date: Number(date) }),
  ],
  [
    form(
      `(?<![\\d:.$£€])\\b(?:the )?([0-3]?\\d)(?:st|nd|rd|th)?(?: of | |-)?${MONTH}(?![a-z])(?:,? (20\\d\\d)\\b|-?(\\d\\d(?:\\d\\d)?)\\b)?`,
    ),
    ([, date, month, year, short], _, after) =>
      month === "may" && /^ (?:be|not|have|need|work)\b/.test(after)
        ? undefined
        : { form: "date", date: Number(date), month: monthIn(month), year: yearIn(year ?? short) },
  ],
  [
    form(`\\b${MONTH}\\.? (?:the )?([0-3]?\\d)(?:st|nd|rd|th)?\\b(?![:.]\\d| ?[ap]m\\b)(?:,? (20\\d\\d)\\b)?`),
    ([, month, date, year]) => ({ form: "date", date: Number(date), month: monthIn(month), year: yearIn(year) }),
  ],
  [
    /(?<![\w./-])(\d\d?)([/.-])(\d\d?)\2(20\d\d|\d\d)(?![\w/-]|\.\d)/g,
    ([, first, , second, year]) => ({
      form: "figures",
      first: Number(first),
      second: Number(second),
      year: yearIn(year),
    }),
  ],
  [
    /(?<![\w./-])(\d\d?)\/(\d\d?)(?![\w/])/g,
    ([whole, first, second], before, after) =>
      whole !== "24/7" &&
      (LEADS_TO_A_DAY.test(before) || FOLLOWS_A_DAY.test(after)) &&
      !/^ (?:[A-Z][a-z]+ (?:St|Rd|Ave|Street|Road)|of\b|inch|price|hour|day)/.test(after)
        ? { form: "figures", first: Number(first), second: Number(second) }
        : undefined,
  ],
  [
    /\b(the )?([0-3]?\d)(?:st|nd|rd|th)\b( of next month)?/gi,
    ([, the, date], before, after) =>
      (the || LEADS_TO_A_DAY.test(before)) && !ORDINAL_OF_A_THING.test(after)
        ? { form: "date", date: Number(date) }
        : undefined,
  ],
  [/\b(?:the )?day after (?:tomorrow|tmrw?)\b/gi, () => ({ form: "offset", days: 2 })],
  [/\b(?:tomm?orr?ow|tmrw?|tmw|tomoz|tomo|tomoro|2moro|2morrow)(?:['’]?s)?\b/gi, () => ({ form: "offset", days: 1 })],
  [
    /\b(?:today|2day|tdy|tonight|tonite|2nite|this (?:morning|afternoon|arvo|evening|eve))(?:['’]?s)?\b/gi,
    () => ({ form: "offset", days: 0 }),
  ],
  [/\b(?:yesterday|last night)(?:['’]?s)?\b/gi, () => ({ form: "offset", days: -1 })],
  [
    form(
      `\\b(?:(this coming|this|next week(?: on)?|next|coming|last|every|each) )?${WEEKDAY}(?:['’]s)?\\b( (?:of )?next week| week\\b(?! \\d))?`,
    ),
    ([, which, name = "", later], before, after) => {
      const alsoAWord = /^(?:sat|sun|wed|weds|mon)$/i.test(name);
      const placed = which || LEADS_TO_A_DAY.test(before) || FOLLOWS_A_DAY.test(after);
      if (
        alsoAWord &&
        !/^(?:wed|mon)/i.test(name) &&
        (!placed ||
          /\b(?:i|we|he|she|they|the|been|just|was)\s$/i.test(before) ||
          /^ (?:down|nav|cream|in|on|there)\b/i.test(after))
      )
        return undefined;
      return {
        form: "weekday",
        weekday: weekdayIn(name),
        which: later ? "next week" : which?.toLowerCase().replace(/ on$| coming/, ""),
      };
    },
  ],
  [
    /\b(?:(?:the )?end of (?:the |this |(next) )?week|eow)\b/gi,
    ([, next]) => ({ form: "weekday", weekday: 5, which: next ? "next week" : "this", loose: true }),
  ],
  [/\b(?:(?:the )?end of (?:the |this )?month|month[- ]end|eom)\b/gi, () => ({ form: "month-end" })],
  [
    form(
      `(?<=\\b(?:within|in|have|next) )(\\d\\d?|${NUMBER_WORD}|a) (?:\\(\\d+\\) )?(working |business |calendar )?(day|week)s?\\b`,
    ),
    ([, count = "", kind, unit = ""]) => ({
      form: "offset",
      days: (numberIn(count) || 1) * (/w/i.test(unit) ? 7 : 1),
      working: /work|bus/i.test(kind ?? ""),
      loose: true,
    }),
  ],
];

export const daysIn = (sentence: string) => scan(sentence, FORMS);

// Where 3/4 is the fourth of March.
const MONTH_FIRST =
  /^(?:US\/|Canada\/|Pacific\/(?:Honolulu|Guam)|Asia\/Manila|America\/(?:New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Detroit|Boise|Juneau|Indiana|Kentucky|North_Dakota|Puerto_Rico|Toronto|Vancouver|Edmonton|Winnipeg|Regina|Halifax|Moncton|St_Johns))/;

// A date with no year may be a little in the past ("your letter of 3 March") but is mostly ahead.
const LOOKS_BACK_DAYS = 120;

function calendarDay(date: number, month: number, year: number | undefined, today: number): number | undefined {
  const thisYear = civil(today).year;
  const days = (year ? [year] : [thisYear - 1, thisYear, thisYear + 1]).map((one) => dayOf(one, month, date));
  const day = days.find((one) => year || one >= today - LOOKS_BACK_DAYS);
  return day !== undefined && civil(day).date === date && civil(day).month === month ? day : undefined;
}

function nextWeekday({ weekday, which }: { weekday: number; which?: string }, today: number): number | undefined {
  const sinceMonday = (day: number) => (day + 6) % 7;
  const now = civil(today).weekday;
  const ahead = (weekday - now + 7) % 7;
  if (which === "every" || which === "each") return undefined;
  if (which === "last") return today + ahead - 7;
  if (which?.startsWith("next")) return today - sinceMonday(now) + 7 + sinceMonday(weekday);
  // Someone who meant today would have said so.
  return today + (ahead === 0 && which !== "this" ? 7 : ahead);
}

/** The days that it could mean, the likeliest first. */
export function possibleDays(written: WrittenDay, today: number, zone: string): number[] {
  const { year, month } = civil(today);
  switch (written.form) {
    case "offset": {
      if (!written.working) return [today + written.days];
      const ahead = Array.from({ length: written.days * 2 + 3 }, (_, index) => today + index + 1);
      return ahead.filter((day) => civil(day).weekday % 6 !== 0).slice(written.days - 1, written.days);
    }
    case "weekday":
      return [nextWeekday(written, today) ?? []].flat();
    case "month-end":
      return [dayOf(year, month + 1, 0)];
    case "date": {
      if (written.month) return [calendarDay(written.date, written.month, written.year, today) ?? []].flat();
      const days = [0, 1, 2].map((ahead) => dayOf(year, month + ahead, written.date));
      return days.filter((day) => day >= today && civil(day).date === written.date).slice(0, 1);
    }
    case "figures": {
      const { first, second } = written;
      const readings = [
        calendarDay(first, second, written.year, today),
        calendarDay(second, first, written.year, today),
      ];
      const days = (MONTH_FIRST.test(zone) ? readings.reverse() : readings).filter((day) => day !== undefined);
      const isNear = (day: number) => day >= today - 7 && day <= today + 60;
      return [...days.filter(isNear), ...days.filter((day) => !isNear(day))];
    }
  }
}
