import { civil, instantOf, MINUTE, wallTime } from "../../events/time.ts";
import { clocksIn, type Face, type WrittenClock } from "./clocks.ts";
import { daysIn, possibleDays, type WrittenDay } from "./days.ts";
import type { Span } from "./scan.ts";
import { statedZone } from "./zones.ts";

/** A time that a sentence names, in the owner's zone. */
export interface When extends Span {
  /** `by`: a limit. `former`: what it was before a change, or is not. */
  role: "by" | "at" | "former";
  day: number;
  minute?: number;
  endMinute?: number;
  /** The instant, or the end of the day where there is no time. */
  at: number;
  /** The message names the day; it was not taken to be today. */
  dayStated: boolean;
  /** Morning or afternoon was guessed. */
  halfGuessed?: boolean;
  /** Good enough for a deadline, and too vague to contradict anything. */
  loose?: boolean;
  /** The day that its weekday points to, where that does not fit its date. */
  otherDay?: number;
}

interface Day extends Span {
  day: number;
  loose?: boolean;
  otherDay?: number;
  /** Given as a date or as "today", which is surer than a weekday. */
  exact: boolean;
}

/** When and where a text was written. */
export interface Writing {
  at: number;
  zone: string;
}

const MIGHT_NAME_A_TIME =
  /\d|day|mon|tue|wed|thu|fri|sat|sun|tom|tm[rw]|tdy|night|nite|noon|morning|arvo|eve|week|month|eo[dwmb]|cob|lunch|hour|clock|first thing|half|quarter|end of|close of|(?:at|by|before|till?|until|around) [otfsen]/i;

/** What a sentence says of time, as written. */
export function timesWritten(sentence: string) {
  if (!MIGHT_NAME_A_TIME.test(sentence)) return { days: [], clocks: [] };
  const days = daysIn(sentence);
  return { days, clocks: clocksIn(sentence, days) };
}

export type TimesWritten = ReturnType<typeof timesWritten>;

/** "Tomorrow, Thu 25 Nov" is one day. The surest part gives it, and a weekday beside a date checks it. */
function oneDay(parts: (WrittenDay & Span)[], today: number, zone: string): Day | undefined {
  const weekday = parts.find((part) => part.form === "weekday");
  const main =
    parts.find(({ form }) => form === "date" || form === "figures") ??
    parts.find(({ form }) => form === "offset") ??
    parts[0];
  if (!main) return undefined;
  const days = possibleDays(main, today, zone);
  const fitting = days.find((day) => civil(day).weekday === weekday?.weekday);
  const day = fitting ?? days[0];
  if (day === undefined) return undefined;
  const span = { start: parts[0]?.start ?? 0, end: parts.at(-1)?.end ?? 0 };
  const loose =
    main.form === "month-end" || ("loose" in main && main.loose) || (main.form === "weekday" && main.which === "next");
  const misfit = weekday && fitting === undefined && main.form !== "offset";
  const otherDay = misfit ? day + ((weekday.weekday - civil(day).weekday + 10) % 7) - 3 : undefined;
  return { ...span, day, loose, otherDay, exact: main.form !== "weekday" };
}

function daysOf(sentence: string, written: TimesWritten["days"], today: number, zone: string): Day[] {
  const runs: (typeof written)[] = [];
  for (const part of written) {
    const run = runs.at(-1);
    const joined =
      run &&
      /^[\s,.(:-]{0,4}(?:on )?$/.test(sentence.slice(run.at(-1)?.end, part.start)) &&
      run.every(({ form }) => form !== part.form);
    if (joined) run.push(part);
    else runs.push([part]);
  }
  return runs.flatMap((run) => oneDay(run, today, zone) ?? []);
}

const MORNING = /\b(?:morning|breakfast|brekkie|sunrise|dawn|early start)\b/i;
const EVENING =
  /\b(?:tonight|tonite|evening|eve|night|afternoon|arvo|dinner|supper|drinks|pub|party|gig|concert|movie|film|show|curry|quiz)\b/i;

function likelyMinute({ minute, sure }: Face, sentence: string): number {
  if (sure) return minute;
  const morning = minute % 720;
  if (minute >= 720) return minute;
  if (MORNING.test(sentence) !== EVENING.test(sentence)) return MORNING.test(sentence) ? morning : morning + 720;
  return morning < 7 * 60 ? morning + 720 : morning;
}

const FORMER =
  /\b(?:previously|originally|formerly|instead of|rather than|not|ignore|no longer|forget|scrap|old(?: time| date)?|was(?: (?:due|scheduled|booked|set|going to be))?)(?: (?:to \w+|at|on|for|by|the))*[\s:]*$/i;
const LIMIT =
  /\b(?:by|before|b4|(?:no|not) later than|until|till?|within|ahead of|prior to|due|deadline|cut-?off|last (?:date|day)|latest|have)(?: (?:date|time|is|of|on|at|the|this|about|around|back|in|now|next|for))*[\s:]*$/i;
export const MOVES =
  /\b(?:mov(?:e|ed|es|ing)|chang(?:e|ed|ing)|resched\w+|re-?timed|push(?:ed|ing)?|brought forward|bring\w* \w+ forward|preponed|postponed|shifted|shift (?:it|you|your|our|the)|switch(?:ed)?|extended|delayed|put back|bumped|revised)\b/i;

function roleAt(sentence: string, { start, end }: Span): When["role"] {
  const before = sentence.slice(Math.max(0, start - 50), start);
  if (LIMIT.test(before) && !/\b(?:was|previously|originally) /i.test(before.slice(-20))) return "by";
  if (
    FORMER.test(before) ||
    (/\bfrom (?:the )?$/i.test(before) && MOVES.test(sentence) && /\bto\b/.test(sentence.slice(end)))
  )
    return "former";
  return /^\s*(?:at the )?(?:very )?latest\b|^ (?:is the )?(?:deadline|cut-?off)/i.test(sentence.slice(end))
    ? "by"
    : "at";
}

const distance = (a: Span, b: Span) => Math.max(a.start - b.end, b.start - a.end);

function timed(
  sentence: string,
  clock: WrittenClock & Span,
  day: Day | undefined,
  { at: writtenAt, zone }: Writing,
): Omit<When, "role"> {
  const span = { start: clock.start, end: clock.end };
  if (clock.form === "from-now") {
    const at = writtenAt + clock.minutes * MINUTE;
    return { ...span, ...wallTime(at, zone), at, dayStated: true, loose: true };
  }
  const stated = statedZone(sentence.slice(clock.end, clock.end + 40), zone);
  const inZone = stated === undefined || stated === "unknown" ? zone : stated;
  const now = wallTime(writtenAt, inZone);
  let minute = likelyMinute(clock.face, sentence);
  const today = (day?.day ?? now.day) === now.day;
  if (today && !clock.face.sure && minute <= now.minute && minute < 720) minute += 720;
  // With no day, a time long past is tomorrow's: "at 6am", written in the evening. So is "2am tonight".
  const rolls = today && now.minute - minute > 6 * 60 && (!day || /\btonight/i.test(sentence));
  const at = instantOf({ day: (day?.day ?? now.day) + (rolls ? 1 : 0), minute }, inZone);
  const local = wallTime(at, zone);
  const lasts = clock.until && (clock.until.minute - minute + 2880) % (clock.until.sure ? 1440 : 720);
  return {
    ...span,
    ...local,
    at,
    endMinute: lasts
      ? local.minute + lasts
      : /^ (?:till?|until|to) (?:close|late)/i.test(sentence.slice(clock.end))
        ? 23 * 60
        : undefined,
    dayStated: day !== undefined,
    halfGuessed: !clock.face.sure,
    loose: clock.loose || day?.loose || stated === "unknown",
    otherDay: day?.otherDay,
  };
}

/** In a sentence about a change, "from 2 to 4" is an old time and a new one. */
function splitMoves(sentence: string, clocks: TimesWritten["clocks"]): TimesWritten["clocks"] {
  return clocks.flatMap((clock) => {
    const to = sentence.slice(clock.start, clock.end).search(/\bto\b/);
    if (
      clock.form !== "face" ||
      !clock.until ||
      to < 0 ||
      !MOVES.test(sentence) ||
      !/\bfrom $/i.test(sentence.slice(0, clock.start))
    )
      return clock;
    return [
      { ...clock, until: undefined, end: clock.start + to },
      { ...clock, face: clock.until, until: undefined, start: clock.start + to + 3 },
    ];
  });
}

function whensOf(
  sentence: string,
  clocks: TimesWritten["clocks"],
  days: Day[],
  carried: Day | undefined,
  writing: Writing,
): When[] {
  const used = new Set<Day>();
  const current = days.filter((day) => roleAt(sentence, day) !== "former");
  const withClocks = splitMoves(sentence, clocks).map((clock): When => {
    const beside = days
      .filter((day) => distance(day, clock) <= 12)
      .sort((a, b) => distance(a, clock) - distance(b, clock))[0];
    const earlier = current.findLast((day) => day.end <= clock.start);
    const own = clock.form === "face" ? (beside ?? earlier ?? current[0]) : undefined;
    if (own) used.add(own);
    const when = timed(sentence, clock, own ?? carried, writing);
    const span =
      own && own === beside ? { start: Math.min(own.start, clock.start), end: Math.max(own.end, clock.end) } : when;
    const roles = [roleAt(sentence, clock), roleAt(sentence, span)];
    const sharesItsDay = clocks.length > 1 && days.length === 1;
    return {
      ...when,
      start: span.start,
      end: span.end,
      role:
        (sharesItsDay
          ? roles[0] === "at" && roles[1] === "by"
            ? "by"
            : roles[0]
          : roles.find((role) => role !== "at")) ?? "at",
    };
  });
  const datesAlone = days
    .filter((day) => !used.has(day))
    .map(
      ({ exact: _, ...day }): When => ({
        ...day,
        role: roleAt(sentence, day),
        dayStated: true,
        at: instantOf({ day: day.day + 1, minute: 0 }, writing.zone),
      }),
    );
  return [...withClocks, ...datesAlone].sort((a, b) => a.start - b.start);
}

/** The times in each sentence of a message. A time with no day takes the last day named, or else the next. */
export function whensIn(sentences: readonly { text: string; written: TimesWritten }[], writing: Writing): When[][] {
  const today = wallTime(writing.at, writing.zone).day;
  const days = sentences.map(({ text, written }) => daysOf(text, written.days, today, writing.zone));
  // "Friday" beside "Friday 19 November" in one message is that Friday.
  const exact = days.flat().filter((day) => day.exact && day.day >= today);
  for (const day of days.flat()) {
    if (!day.exact && day.day >= today) day.day = exact.find((one) => (one.day - day.day) % 7 === 0)?.day ?? day.day;
  }
  const standing = sentences.map(({ text }, index) =>
    (days[index] ?? []).filter((day) => day.day >= today && roleAt(text, day) !== "former"),
  );
  return sentences.map(({ text, written }, index) => {
    const inTheMorning = /\bin the morning\b/i.test(text) && wallTime(writing.at, writing.zone).minute > 720;
    const carried =
      standing.slice(0, index).flat().at(-1) ??
      standing[index + 1]?.[0] ??
      (inTheMorning ? { start: 0, end: 0, day: today + 1, exact: true } : undefined);
    return whensOf(text, written.clocks, days[index] ?? [], carried, writing);
  });
}
