import { instantOf, MINUTE, wallTime } from "../../events/time.ts";
import { type Day, daysOf, orderOf } from "./calendar.ts";
import { type ClockTime, clocksIn, inPart, type WrittenClock } from "./clocks.ts";
import { daysIn } from "./days.ts";
import { languagesOf } from "./language.ts";
import { perLanguage } from "./lexicon.ts";
import { fold, pattern, type TextRange, textBefore } from "./scan.ts";
import type { Language } from "./words.ts";
import { statedZone } from "./zones.ts";

/** A time that a sentence names, in the owner's zone. */
export interface NamedTime {
  /** The whole phrase, with its day and its clock where they stand together. */
  start: number;
  end: number;
  day: number;
  minute?: number;
  /** The end of a window, counted from the same midnight as `minute`. */
  endMinute?: number;
  /** The instant, or the end of the day where there is no clock. */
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

interface Writing {
  at: number;
  zone: string;
}

type Clock = WrittenClock & TextRange & { stated?: { zone?: string } };

interface Sentence {
  /** Folded. */
  text: string;
  language: Language;
  days: Day[];
  clocks: Clock[];
}

const NOON = 720;

const cuesOf = perLanguage(({ at, about, window, parts, hints, nearParts, moves, former, the, on, common }) => {
  const leads = at.and(about, window.only(0, 2), parts.strong());
  // One word may stand between a day and its clock: "Saturday, kick-off 7:15", "the 16:45 sailing today".
  const aWord = `(?:(?!${common.and(former)}\\b)[a-z-]{3,12}|schon)`;
  return {
    dayThenClock: pattern(
      `^(?:,? ${aWord}(?= ))?(?:[\\s,.:()|·•@/-]|(?:${leads}|some time|a partir|antes del|a\\.s|no later|on|la|al|ao|a)(?![a-z])){0,8}$`,
    ),
    clockThenDay: pattern(
      `^(?: ${aWord}(?= ))?(?:[\\s,(-]|(?:on|the|of|am|op|el|del|de|do|da|du|le|di|il|no|na|dia)\\b){0,6}$`,
    ),
    morning: parts.only(0).strong().and(hints.only(0), nearParts.only(0, 3)),
    evening: parts.only(1, 2, 3).and(hints.only(1), nearParts.only(1, 2)),
    from: pattern(`\\b(?:${window.only(2)}|vom|del|du|dal|da|do)(?: ${the})? $`),
    to: pattern(`\\b(?:${window.only(3)}|al|au|para)\\b`),
    toADay: pattern(`\\b(?:${window.only(3)}|al?|au|para)(?: \\w{1,4})? $`),
    former: pattern(`\\b${former}\\b(?:[\\s.:]|(?:${on}|${the}|${at}|[a-z]+:|scheduled|booked|set)(?![a-z])){0,7}$`),
    moves,
  };
});

/** Whether a day or clock is the one that a move left behind. It serves only to give each clock the right day. */
function isFormer({ text, language }: Sentence, { start, end }: TextRange): boolean {
  const { former, from, to, moves } = cuesOf(language);
  const before = textBefore(text, start);
  return former.test(before) || (from.test(before) && moves.foundIn(text) && to.test(text.slice(end)));
}

/** In a sentence about a move, "from 2 to 4" is an old time and a new one. */
function splitMove(text: string, language: Language, clock: Clock, days: TextRange[]): Clock[] {
  const { from, toADay, moves } = cuesOf(language);
  if (clock.form !== "face" || !clock.until || !clock.joint) return [clock];
  const before = textBefore(text, clock.start);
  // In "moved to Friday from 2 to 4", the window is the new time.
  const onANewDay = days.some(({ start, end }) => end <= clock.start && toADay.test(textBefore(text, start)));
  const isMove =
    clock.joint.onlyMoves || (from.test(before) && moves.foundIn(text.slice(0, clock.start)) && !onANewDay);
  if (!isMove) return [clock];
  return [
    { form: "face", face: clock.face, start: clock.start, end: clock.start + clock.joint.firstLength },
    { form: "face", face: clock.until, start: clock.end - clock.joint.secondLength, end: clock.end },
  ];
}

/** Which half of the day a face means, where it does not say. */
function likelyMinute({ minute, sure, figures }: ClockTime, { text, language }: Sentence, day?: Day): number {
  if (sure) return minute;
  if (day?.part) return inPart(minute, day.part);
  if (minute >= NOON) return minute;
  const { morning, evening } = cuesOf(language);
  const [early, late] = [morning.foundIn(text), evening.foundIn(text)];
  if (early !== late) return early ? minute : minute + NOON;
  // Those who write 17:30 mean the morning by 5:30. English and Spanish write both, but 6:10 is a timetable's.
  const asWritten = figures && minute >= 180 && language !== "en" && (language !== "es" || minute % 15 > 0);
  return minute < 7 * 60 && !asWritten ? minute + NOON : minute;
}

function timed(
  sentence: Sentence,
  clock: Clock,
  day: Day | undefined,
  writing: Writing,
): Omit<NamedTime, keyof TextRange> {
  if (clock.form === "from-now") {
    const at = writing.at + clock.minutes * MINUTE;
    return { ...wallTime(at, writing.zone), at, dayStated: true, loose: true };
  }
  const { face, until, stated } = clock;
  const zone = stated?.zone ?? writing.zone;
  const now = wallTime(writing.at, zone);
  const today = (day?.day ?? now.day) === now.day;
  const guessed = !face.sure && !day?.part;
  let minute = likelyMinute(face, sentence, day);
  const twelveHour = !face.figures || sentence.language === "en" || sentence.language === "es";
  if (today && guessed && twelveHour && minute <= now.minute && minute < NOON && (day || minute + NOON > now.minute))
    minute += NOON;
  // With no day, a time long past is tomorrow's: "at 6am", written in the evening. So is "2am tonight".
  const atNight = day?.part === "evening" || day?.part === "night";
  const rolls = day ? today && atNight && minute < 6 * 60 && minute < now.minute : now.minute - minute > 6 * 60;
  const at = instantOf({ day: (day?.day ?? now.day) + (rolls ? 1 : 0), minute }, zone);
  const local = wallTime(at, writing.zone);
  const lasts = until && (until.minute - minute + 2880) % (until.sure ? 1440 : NOON);
  const tillLate = /^ (?:till?|until|to) (?:close|late)/.test(sentence.text.slice(clock.end));
  return {
    ...local,
    at,
    endMinute: lasts ? local.minute + lasts : tillLate ? 23 * 60 : undefined,
    dayStated: day !== undefined,
    halfGuessed: guessed,
    loose: clock.loose || day?.loose || (stated !== undefined && !stated.zone),
    otherDay: day?.otherDay,
  };
}

/** The day that stands in one phrase with a clock. */
function dayBeside({ text, language, days }: Sentence, clock: Clock, joined: Set<Day>): Day | undefined {
  const { dayThenClock, clockThenDay } = cuesOf(language);
  const earlier = days.findLast(({ end }) => end <= clock.start);
  const later = days.find(({ start }) => start >= clock.end);
  const gaps = [
    { day: earlier, gap: text.slice(earlier?.end, clock.start), glue: dayThenClock },
    { day: later, gap: text.slice(clock.end, later?.start), glue: clockThenDay },
  ];
  return gaps.find(({ day, gap, glue }) => day && !joined.has(day) && gap.length <= 24 && glue.test(gap))?.day;
}

/** `elsewhere` gives the message's nearest day outside this sentence: one that holds, or one that a move left. */
function timesOf(sentence: Sentence, elsewhere: (former: boolean) => Day | undefined, writing: Writing): NamedTime[] {
  const joined = new Set<Day>();
  const today = wallTime(writing.at, writing.zone).day;
  const withClocks = sentence.clocks.map((clock): NamedTime => {
    const beside = clock.form === "face" ? dayBeside(sentence, clock, joined) : undefined;
    if (beside) joined.add(beside);
    const nearest = (former: boolean) => {
      const days = sentence.days.filter((day) => isFormer(sentence, day) === former && (former || day.day >= today));
      return days.findLast(({ end }) => end <= clock.start) ?? days[0];
    };
    const wasMoved = isFormer(sentence, clock);
    const day =
      beside ??
      (wasMoved ? nearest(true) : undefined) ??
      nearest(false) ??
      (wasMoved ? elsewhere(true) : undefined) ??
      (clock.form === "face" && clock.endsTheDay ? undefined : elsewhere(false)) ??
      nearest(true) ??
      // With no day ahead, "on 2 May you flew at 16:20" is past. "After yesterday's call, by 5" is not.
      sentence.days.findLast(({ day, end }) => day < today - 1 && end <= clock.start);
    return {
      start: Math.min(clock.start, beside?.start ?? clock.start),
      end: Math.max(clock.end, beside?.end ?? 0),
      ...timed(sentence, clock, day, writing),
    };
  });
  const datesAlone = sentence.days
    .filter((day) => !joined.has(day))
    .map(({ start, end, day, loose, otherDay }): NamedTime => {
      const at = instantOf({ day: day + 1, minute: 0 }, writing.zone);
      return { start, end, day, at, dayStated: true, loose, otherDay };
    });
  return [...withClocks, ...datesAlone].sort((a, b) => a.start - b.start);
}

function sentencesOf(written: readonly string[], { zone }: Writing, today: number): Sentence[] {
  const texts = written.map(fold);
  const languages = languagesOf(texts, zone);
  const found = texts.map((text, index) => {
    const language = languages.sentences[index] ?? "en";
    return { text, language, parts: daysIn(text, language) };
  });
  const everyPart = found.flatMap(({ parts }) => parts);
  const order = orderOf(everyPart, languages.message === "en", zone);
  return found.map(({ text, language, parts }, index) => {
    const clocks = clocksIn(text, language, parts)
      .flatMap((clock) => splitMove(text, language, clock, parts))
      .map((clock) => {
        const stated = statedZone(written[index]?.slice(clock.end, clock.end + 40) ?? "", language === "en", zone);
        return stated && clock.form === "face" ? { ...clock, stated, end: clock.end + stated.length } : clock;
      });
    return {
      text,
      language,
      clocks,
      days: daysOf(text, parts, { today, order: language === "en" ? order : "day-first" }),
    };
  });
}

/** The times in each sentence of a message. A clock with no day takes the last day named, or else the next. */
export function timesIn(sentences: readonly string[], writing: Writing): NamedTime[][] {
  const now = wallTime(writing.at, writing.zone);
  const read = sentencesOf(sentences, writing, now.day);
  const named = read.flatMap((sentence, index) =>
    sentence.days.filter(({ day }) => day >= now.day).map((day) => ({ day, index, former: isFormer(sentence, day) })),
  );
  // "Friday" beside "Friday 19 November" in one message is that Friday.
  for (const { day } of named.filter(({ day }) => day.bare)) {
    const dated = named.find((other) => other.day.withWeekday && (other.day.day - day.day) % 7 === 0 && !other.former);
    day.day = dated?.day.day ?? day.day;
  }
  return read.map((sentence, index) => {
    const elsewhere = (former: boolean): Day | undefined => {
      // "Within 30 days" is no day for a clock.
      const days = named.filter((one) => one.former === former && (!one.day.loose || one.day.bare));
      const nearest =
        days.findLast((one) => one.index < index) ?? days.find((one) => one.index > index && one.index <= index + 3);
      if (nearest) return { ...nearest.day, part: undefined };
      return !former && now.minute > NOON && /\bin the morning\b/.test(sentence.text)
        ? { start: 0, end: 0, day: now.day + 1 }
        : undefined;
    };
    return timesOf(sentence, elsewhere, writing);
  });
}
