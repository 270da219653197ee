import { afterANumber, type Lexicon, numberIn, perLanguage } from "./lexicon.ts";
import { type Form, form, pattern, scan } from "./scan.ts";
import type { Language } from "./words.ts";

export const PARTS = ["morning", "afternoon", "evening", "night"] as const;
export type DayPart = (typeof PARTS)[number];

const WHICH = ["this", "coming", "next", "last", "every"] as const;

/** A day as it was written, before it is set against the day of writing. */
export type WrittenDay = { part?: DayPart; loose?: boolean } & (
  | { form: "offset"; days: number; working?: boolean }
  | { form: "months"; months: number }
  | { form: "weekday"; weekday: number; which?: (typeof WHICH)[number] }
  | { form: "week"; ahead: number; weekend?: boolean }
  | { form: "date"; date: number; month?: number; year?: number; nextMonth?: boolean }
  | { form: "figures"; first: number; second: number; year?: number; dotted: boolean }
  | { form: "month-end"; month?: number; ahead?: number }
);

const PERIODS: WrittenDay[] = [
  { form: "week", ahead: 0 },
  { form: "week", ahead: 1 },
  { form: "week", ahead: 0, weekend: true },
  { form: "month-end" },
  { form: "month-end", ahead: 1 },
  { form: "month-end", month: 12 },
  { form: "offset", days: 7 },
  { form: "offset", days: 14 },
];

const DATE = "(3[01]|[12]\\d|0?[1-9])";
const ORDINAL = "(?:st|nd|rd|th|er|ste|de|ten|\\.?o|e|\\.)";
const ALONE = "(?<![\\w$£€#/]|\\d[.:,])";
const CLOCK_FOLLOWS = "[:.h]\\d\\d| ?(?:[ap]\\.?m|h|hs|hrs|u|uh?u?r)\\b";

const yearIn = (digits?: string) => (digits ? Number(digits) + (digits.length === 2 ? 2000 : 0) : undefined);

function datesInWords(words: Lexicon): Form<WrittenDay>[] {
  const { months, window, language } = words;
  const date = (day?: string, month?: string, year?: string): WrittenDay => ({
    form: "date",
    date: Number(day) || 1,
    month: (months.meaning(month) ?? 0) + 1,
    year: yearIn(year),
  });
  const year = "(?:\\.?,? (?:del? )?(20[2-9]\\d)\\b(?! ?(?:hrs|h)\\b))";
  const of = "(?: (?:of|de|di) | ?|[/-])";
  // "12OCT26", "19-Aug-27" and "01 ABR 27", but not the hour in "1 May 27:00" or "4 Jun 10-12".
  const shortYear = `(?:[/-]?(20\\d\\d|[2-9]\\d)\\b| (2[5-9]|3\\d)\\b(?![/-]))(?!${CLOCK_FOLLOWS})`;
  const dayFirst: Form<WrittenDay> = [
    form(
      `${ALONE}(?:the )?(?:${DATE}${ORDINAL}?|first|primero|primeiro|primo|premier)${of}(${months})(?![a-z])(?:${year}|${shortYear})?`,
    ),
    ([, day, month, long, attached, short], _, after) =>
      (month === "may" && /^ (?:be|not|have|need|work)\b/.test(after)) || (month === "out" && /^ of\b/.test(after))
        ? undefined
        : date(day, month, long ?? attached ?? short),
  ];
  const monthFirst: Form<WrittenDay> = [
    form(`\\b(${months})\\.?(?: (?:the )?|-)?${DATE}(?:st|nd|rd|th)?\\b(?!${CLOCK_FOLLOWS}|/)${year}?`),
    ([, month = "", day, year]) => (language === "en" || month.length > 4 ? date(day, month, year) : undefined),
  ];
  // "Del 14 al 16 de mayo": the first day takes the second's month.
  const firstOfTwo: Form<WrittenDay> = [
    form(
      `${ALONE}${DATE}${ORDINAL}?(?= ?(?:-|${window.only(1, 3)}|al|au|t/m|bis zum|auf den) ?${DATE}${ORDINAL}?${of}(${months})(?![a-z])${year}?)`,
    ),
    ([, day, last, month, year], before) =>
      Number(day) < Number(last) && !words.at.ending(before)?.word.match(/^(?:at|um|om|a_las|As|alle)$/)
        ? date(day, month, year)
        : undefined,
  ];
  return [dayFirst, monthFirst, firstOfTwo];
}

function datesInFigures(words: Lexicon): Form<WrittenDay>[] {
  const { on, the, at, weekdays, nearDays, oclock, language } = words;
  const { counts, measures } = afterANumber(language);
  const dayWords = weekdays.and(nearDays);
  const figures = (first = "", joint = "", second = "", year?: string): WrittenDay | undefined =>
    Math.min(+first, +second) > 12 || Math.max(+first, +second) > 31 || +first * +second === 0
      ? undefined
      : { form: "figures", first: +first, second: +second, year: yearIn(year), dotted: joint === "." };
  const standsAsADate = (whole: string, joint: string, before: string, after: string): boolean => {
    const [first = 0, second = 0] = whole.split(joint).map(Number);
    const led = on.ending(before) !== undefined;
    if (joint === "/") {
      if (/^(?:24\/7|[13]\/[24])$/.test(whole) && (first === 24 || counts(after) || !(led || dayWords.ending(before))))
        return false;
      return /^\d\d\/\d\d$/.test(whole) && !/^ \w+ (?:st|rd|ave|street|road)\b/.test(after)
        ? true
        : led ||
            dayWords.ending(before) !== undefined ||
            /^[\s,]*(?:\d|@)/.test(after) ||
            /\d ?[ap]m,? $/.test(before) ||
            !!at.starting(after) ||
            before.trim() === "";
    }
    if (second > 12 || oclock.starting(after) || /^ ?[ap]\.?m\b/.test(after)) return false;
    if (joint === "-") {
      // "14-04" and "09-02" are no windows of hours, which run upward and are not padded.
      if (language !== "en" && /^\d\d-\d\d$/.test(whole) && first > second && (led || at.starting(after))) return true;
      return language === "nl" && (dayWords.ending(before) ? first > second : led && !/van $/.test(before));
    }
    if (whole.endsWith(".") && /^,? \d\d?:\d\d/.test(after)) return true;
    if (at.ending(before)?.weak === false) return false;
    if (language !== "de") return first > 24 && led;
    return (
      whole.endsWith(".") ||
      the.ending(before)?.word.match(/^(?:am|zum|den|dem|vom)$/) != null ||
      (led && (first > 24 || second % 5 > 0))
    );
  };
  return [
    [
      /\b(20\d\d)([-/.])(\d\d?)\2(\d\d?)(?!\d)(?:t(?=\d\d:))?/g,
      ([, year, , month, date]) => ({ form: "date", year: Number(year), month: Number(month), date: Number(date) }),
    ],
    [
      /(?<![\w/]|\d[.:])(?<!(?:[a-z]|(?<![./]\d*)\d)-)(\d\d?)([/.-])(\d\d?)\2(20\d\d|\d\d)(?![\w/]|\.\d|-\d+(?![./\d]))/g,
      ([, first, joint, second, year]) => figures(first, joint, second, year),
    ],
    [/\b(\d\d?)\. (\d\d?)\. (20\d\d)\b/g, ([, first, second, year]) => figures(first, ".", second, year)],
    [
      form(`${ALONE}(\\d\\d?)([/.-])(\\d\\d?)(?:(?<=\\.\\d\\d?)\\.)?(?![\\w/]|[.:,]\\d)`),
      ([whole, first, joint = "", second], before, after) =>
        !measures(after) && standsAsADate(whole, joint, before, after) ? figures(first, joint, second) : undefined,
    ],
  ];
}

/** "The 15th", "el día 5", and the number in "viernes 8". */
function dayOfTheMonth(words: Lexicon): Form<WrittenDay> {
  const { the, on, weekdays, oclock, ofMonth, ranked, language } = words;
  const { counts, measures } = afterANumber(language);
  const verbLast = language === "de" || language === "nl";
  const numbersItsWeekdays = language !== "en" && !verbLast;
  return [
    form(
      `(?:\\b(${the}) ?|${ALONE})${DATE}(${ORDINAL})?(?![\\w/]|[.,:]\\d|${CLOCK_FOLLOWS})(?: (${ofMonth})(?![a-z]))?`,
    ),
    ([, article, date, ending, month], before, after) => {
      const found = { form: "date", date: Number(date), nextMonth: ofMonth.meaning(month) === 1 } as const;
      if (month) return found;
      const ordinal = ending !== undefined && (ending !== "." || language === "de");
      const afterAWeekday = weekdays.ending(before) !== undefined;
      const placed = article
        ? ordinal || !the.entry(article)?.weak
        : ordinal
          ? afterAWeekday || on.ending(before)
          : afterAWeekday && numbersItsWeekdays && !/^-\d/.test(after);
      // German and Dutch put the verb last, so a word after "bis zum 10." need not be what it counts.
      const beforeAVerb =
        verbLast && ordinal && article && found.date > 9 && on.ending(before) && !ranked.starting(after);
      const saysDay = /dia|giorno/.test(article ?? "") || afterAWeekday || beforeAVerb;
      if (!placed || oclock.starting(after) || (saysDay ? measures(after) : counts(after))) return undefined;
      return /^ of /.test(after) && language === "en" ? undefined : found;
    },
  ];
}

function namedDays(words: Lexicon): Form<WrittenDay>[] {
  const { weekdays, which, parts, nearDays, nearParts, notTomorrow, periods, endOf, months, on, at, language } = words;
  const { counts } = afterANumber(language);
  const part = `(?:'s|s(?= ))?(?:${language === "de" ? "(?:(?<=\\b\\w\\w)\\.)?" : ""} ?(${parts}))?`;
  const ends = language === "de" ? "(?:\\b|(?=mittag))" : "\\b";
  const partIn = (word?: string) => PARTS[parts.meaning(word) ?? -1];
  const clockOrDate = pattern(`^\\.?,? ?(?:\\d|(?:${at}|${words.the}|${words.half}) ?\\d|${words.namedClocks}\\b)`);
  /** "Sat", "do" and "segunda" are weekdays only where nothing else would stand. */
  const standsAsAWeekday = (name: string, before: string, after: string) => {
    const led = on.ending(before) !== undefined;
    if (name.length > 3)
      return (led && !counts(after)) || clockOrDate.test(after) || (!counts(after) && !/\b(?:a|uma) $/.test(before));
    if (language === "en")
      return (
        !/\b(?:i|we|he|she|they|the|been|just|was)\s$/.test(before) &&
        !/^ (?:down|in|on|there|with|for)\b/.test(after) &&
        (clockOrDate.test(after) || (led && !counts(after)) || /^(?:\?| works)/.test(after))
      );
    if (name === "so" || name === "zo")
      return /^(?:\.,?|,)? ?\d\d?(?:[./:-]| [a-z]{3})/.test(after) && !/^ \d\d? (?:uhr|uur|min)/.test(after);
    return clockOrDate.test(after) || (led && name.length === 2 && /^(?:[.,!?]|$)/.test(after));
  };
  return [
    [
      form(`\\b${endOf} (${months})\\b`),
      ([, month]) => ({ form: "month-end", month: (months.meaning(month) ?? 0) + 1, loose: true }),
    ],
    [form(`\\b${periods}\\b`), ([whole]) => ({ ...(PERIODS[periods.meaning(whole) ?? 0] as WrittenDay), loose: true })],
    [
      form(`\\b(?:(${which}) )?(${weekdays})(?: (${which.only(1, 3).strong()}))?${part}${ends}( week\\b(?! \\d))?`),
      ([, first, name = "", second, part, week], before, after) => {
        const said = week ? "next" : WHICH[which.meaning(first ?? (language === "en" ? undefined : second)) ?? -1];
        if (said === "every") return undefined;
        if (weekdays.entry(name)?.weak && !said && !part && !standsAsAWeekday(name, before, after)) return undefined;
        const loose = said === "next" || said === "coming";
        return { form: "weekday", weekday: weekdays.meaning(name) ?? 0, which: said, part: partIn(part), loose };
      },
    ],
    [
      form(`\\b(${nearParts})(?:'?s)?\\b`),
      ([, word]) => {
        const meaning = nearParts.meaning(word) ?? 0;
        return { form: "offset", days: Math.floor(meaning / 3), part: PARTS[meaning % 3] };
      },
    ],
    [
      form(`\\b(${nearDays})${part}${ends}`),
      ([, word, part], before) => {
        const days = (nearDays.meaning(word) ?? 0) - 1;
        const isMorning = days === 1 && /\s$/.test(before) && notTomorrow.ending(before) && !/[,.:] ?$/.test(before);
        return isMorning ? undefined : { form: "offset", days, part: partIn(part) };
      },
    ],
  ];
}

/** "Within 14 days", "sous 15 jours", "7 days from the invoice". */
function daysFromNow(words: Lexicon): Form<WrittenDay> {
  const { within, about, numbers, largerNumbers, units, dayKinds, hence, lasting } = words;
  const elsewhen = lasting.only(1);
  return [
    form(
      `\\b(?:(${within}):? (?:${about} )?)?(?:\\d\\d? ?- ?)?(\\d{1,3}|${numbers}|${largerNumbers}) ?(?:\\(\\w+\\) )?(?:${dayKinds} )?(${units.only(2, 3, 4, 5)})(?: (${dayKinds}))?\\b`,
    ),
    ([, lead, number, unit, kind], _, after) => {
      const [count, meaning] = [numberIn(words, number), units.meaning(unit)];
      if (!(lead || kind || hence.starting(after)) || elsewhen.starting(after) || count === 0) return undefined;
      if (meaning === 2 && numbers.entry(number)?.weak) return undefined;
      if (meaning === 5) return { form: "months", months: count, loose: true };
      const working = meaning === 3 || dayKinds.meaning(kind) === 0;
      return { form: "offset", days: count * (meaning === 4 ? 7 : 1), working, loose: true };
    },
  ];
}

const formsOf = perLanguage((words) => [
  ...datesInFigures(words),
  ...datesInWords(words),
  daysFromNow(words),
  dayOfTheMonth(words),
  ...namedDays(words),
]);

/** The days in a folded sentence. */
export const daysIn = (text: string, language: Language) => scan(text, formsOf(language));
