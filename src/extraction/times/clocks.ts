import { type DayPart, PARTS } from "./days.ts";
import { afterANumber, type Lexicon, numberIn, perLanguage } from "./lexicon.ts";
import { type Form, form, pattern, scan, type TextRange } from "./scan.ts";
import type { Language } from "./words.ts";

export interface ClockTime {
  minute: number;
  /** Morning or afternoon is stated, or it can only be a 24-hour time. */
  sure: boolean;
  /** Written in figures, as timetables write it: "6:10", "6h". */
  figures?: boolean;
}

/** How a window's two ends are joined, where it might be a move instead. */
interface Joint {
  firstLength: number;
  secondLength: number;
  /** "Von 2 auf 4" is never a window. */
  onlyMoves: boolean;
}

export type WrittenClock =
  | { form: "face"; face: ClockTime; until?: ClockTime; joint?: Joint; loose?: boolean; endsTheDay?: boolean }
  | { form: "from-now"; minutes: number };

const NOON = 720;
const NAMED_HOURS = [12, 24, 17, 9, 13];
const ALONE = "(?<![\\w$£€₹#/]|\\d[.:,]|[$£€₹]\\s)";
const ENDS = "(?![\\w%/]|[.,:]\\d)";
const IS_AN_AMOUNT =
  /\b(?:rs|eur|euro|usd|gbp|chf|aud|nzd|cad|inr|total|amount|balance|costs?|version|v|section|clause|chapter|room|no|nr|score)\.?:?\s?$/;

/** The minute that an hour of the 12-hour clock is, in a part of the day. Night runs past midnight. */
export function inPart(minute: number, part: DayPart): number {
  const early = minute % NOON;
  if (part === "morning") return minute >= NOON && minute < 780 ? minute : early;
  if (part === "afternoon") return early >= 600 ? early : early + NOON;
  return early < (part === "night" ? 360 : 180) ? early + (early < 60 ? 2 * NOON : 0) : early + NOON;
}

/** `evidence`: 2 can only be a clock, 1 is probably one, and 0 is a bare number. */
type ReadFace = ClockTime & { evidence: number };

function faces(words: Lexicon) {
  const { numbers, largerNumbers, fractions, half, pastTo, plusMinus, oclock, parts, namedClocks, language } = words;
  const minutes = `${fractions}|${numbers.only(4, 9)}|${largerNumbers}|[1-5][05]|5`;
  const spelled = language === "en" ? `| (?<spoken>${largerNumbers.only(1, 4, 5)})` : "";
  const source =
    `(?:(?<lead>${minutes})[\\s-](?<way>${pastTo}) )?(?:(?<half>${half}) ?)?` +
    `(?<hour>\\d\\d?|${numbers.strong()}|${namedClocks.only(0, 1)}${language === "de" ? "|ein(?= uhr)" : ""})` +
    `(?:(?<joint>[:.hu]| h | uhr )(?<minute>[0-5]\\d)(?::\\d\\d)?(?!\\d)|(?<squeezed>[0-5]\\d)(?= ?[ap]m)${spelled})?` +
    `(?:[\\s-]?(?<unit>${oclock})(?![a-z]))?(?: (?<sign>${plusMinus}) (?<trail>${minutes})\\b)?` +
    `(?: ?(?<ampm>[ap])(?:\\. ?m\\b\\.?|m\\b${language === "de" ? "(?! ?\\w)" : ""}|(?<=\\d[ap])\\b)| (?<named>${namedClocks.only(0, 1)}))?` +
    `(?: (?<part>${parts.strong()})\\b)?`;
  const whole = pattern(`^${source}$`);
  const minutesIn = (word: string) => [15, 30][fractions.meaning(word) ?? -1] ?? numberIn(words, word);

  function read(text: string): ReadFace | undefined {
    const {
      lead,
      way,
      hour: written = "",
      joint,
      minute,
      squeezed,
      spoken,
      unit,
      sign,
      trail,
      ...rest
    } = whole.exec(text)?.groups ?? {};
    const named = namedClocks.meaning(rest.named ?? written);
    const hour = NAMED_HOURS[named ?? -1] ?? numberIn(words, written);
    if (!written || hour > 24 || (hour === 24 && named === undefined && minute !== "00") || /^\d+ to /.test(text))
      return undefined;
    const shift =
      (lead ? minutesIn(lead) * (pastTo.meaning(way) ? -1 : 1) : 0) +
      ([30, -30, -15][half.meaning(rest.half) ?? -1] ?? 0) +
      (trail ? minutesIn(trail) * (plusMinus.meaning(sign) ? -1 : 1) : 0) +
      (spoken ? minutesIn(spoken) : Number(minute ?? squeezed ?? 0));
    const part = PARTS[parts.meaning(rest.part) ?? -1];
    const stated = rest.ampm && hour <= 12 ? ((hour % 12) + (rest.ampm === "p" ? 12 : 0)) * 60 : undefined;
    const plain = named !== undefined || hour > 12 || written.startsWith("0");
    const certain =
      /[ap]\.? ?m/.test(text.slice(-5)) && rest.ampm
        ? true
        : named !== undefined ||
          (joint ?? ".") !== "." ||
          oclock.entry(unit)?.weak === false ||
          (minute && (unit || rest.ampm));
    const probable =
      minute ||
      lead ||
      rest.half ||
      part ||
      fractions.entry(trail) ||
      (/^(?:h|hs|u)$/.test(unit ?? "") && language !== "en");
    return {
      minute: (stated ?? (part && !plain ? inPart(hour * 60, part) : hour * 60)) + shift,
      sure: plain || stated !== undefined || part !== undefined,
      figures: minute !== undefined || unit === "h",
      evidence: certain ? 2 : probable ? 1 : 0,
    };
  }
  return { source: source.replace(/\(\?<\w+>/g, "(?:"), read };
}

/** "Within 48 hours", "dans 10 minutes", "5 mins away". */
function minutesFromNow(words: Lexicon): Form<WrittenClock> {
  const { within, about, numbers, largerNumbers, units, hence, lasting } = words;
  const elsewhen = lasting.only(1);
  return [
    form(
      `\\b(?:(${within}):? (?:${about} )?)?(?:(${units.only(6, 7)})|(?:(\\d\\d?) ?- ?)?(\\d{1,3}|${numbers}|${largerNumbers}) ?(${units.only(0, 1)}))\\b`,
    ),
    ([, lead, fraction, soonest, number, unit], before, after) => {
      // "We ring when we are 30 minutes away" counts from some other moment.
      if (
        !(lead || (hence.starting(after) && unit !== "h")) ||
        /\b(?:when|once|if)\b[^.,;]*$/.test(before) ||
        elsewhen.starting(after)
      )
        return undefined;
      if (fraction) return { form: "from-now", minutes: units.meaning(fraction) === 6 ? 30 : 15 };
      const count = numberIn(words, soonest ?? number);
      // "D'ici 18h" is six in the evening.
      if (/^(?:d'ici|antes de)$/.test(lead ?? "") && unit === "h" && count > 6 && count < 24) return undefined;
      if (!lead && words.at.ending(before)?.weak === false) return undefined;
      return { form: "from-now", minutes: count * (units.meaning(unit) ? 60 : 1) };
    },
  ];
}

const MARKS_FOUR_FIGURES =
  /(?:\b(?:at|by|before|dep(?:arts?|arture)?|arr(?:ives?|ival)?|time|eta|etd|std|report|boarding|closes|pick-? ?up):?|@)\s$/;

function formsFor(words: Lexicon) {
  const { at, about, window, lasting, namedClocks, moves, nearParts, nearDays, weekdays, language } = words;
  const { counts, measures } = afterANumber(language);
  const { source, read } = faces(words);
  const [between, from, lasts, elsewhen] = [window.only(0), window.only(2), lasting.only(0), lasting.only(1)];
  const dayWords = nearParts.and(nearDays, weekdays.strong());
  const joints = window.only(1, 3);
  const dayThenWindow = pattern(`\\b${dayWords},? ${between.and(from)} $`);
  const onADay = pattern(`^ (?:on )?${dayWords}\\b`);
  const dayThenLead = pattern(`\\b${dayWords},? (?:schon |bereits )?(?:from|about|after|like|bis|ab) $`);

  function range(
    [, first = "", joint, second = ""]: RegExpExecArray,
    before: string,
    after: string,
    afterADay: boolean,
  ) {
    let face: ClockTime | undefined = read(first);
    const [opening, until] = [read(first), read(second)];
    if (!face || !opening || !until || IS_AN_AMOUNT.test(before) || /[\w]-$/.test(before) || /^-\d/.test(after))
      return undefined;
    const { meaning, weak = false } = joints.entry(joint) ?? {};
    if ((weak && !from.ending(before)) || (meaning === 1 && !between.ending(before))) return undefined;
    const evidence = Math.max(opening.evidence, until.evidence);
    const placed =
      afterADay || between.ending(before) || from.ending(before) || at.ending(before) || /til/.test(joint ?? "");
    const hasUnit = /\d ?[a-z]+$/.test(second);
    // After "mañana de" or "Friday between", the next word is no thing counted.
    const anchored = hasUnit || dayThenWindow.test(before) || at.ending(before)?.weak === false;
    if (evidence < 2 && (measures(after) || (evidence === 0 && (!placed || (!anchored && counts(after))))))
      return undefined;
    if (!face.sure && until.sure) {
      const sameHalf = (face.minute % NOON) + (until.minute >= NOON ? NOON : 0);
      // "8-13" starts in the morning, as "8-1pm" does. So does "8-21", but not "8-9pm".
      const twentyFour = /^(?:1[3-9]|2\d)/.test(second) && face.minute >= 360;
      face = {
        minute: twentyFour ? face.minute : sameHalf < until.minute ? sameHalf : (sameHalf + NOON) % 1440,
        sure: true,
      };
    }
    const lengths = { firstLength: first.length, secondLength: second.length };
    const mayMove = meaning === 3 && !/^(?:bis|tot|till?|until)$/.test(joint ?? "");
    return { form: "face", face, until, joint: mayMove ? { ...lengths, onlyMoves: weak } : undefined } as const;
  }

  function single(text: string, before: string, after: string, afterADay: boolean): WrittenClock | undefined {
    const face = read(text);
    if (!face || (/\w-$/.test(before) && face.evidence < 2 && !afterADay)) return undefined;
    const lead = /[,.] ?$/.test(before) ? undefined : at.ending(before);
    const loose = /ish$/.test(text) || about.ending(before) !== undefined;
    const found = { form: "face", face, loose } as const;
    const inHours = /\d ?(?:h|hrs?|hs)(?: ?\d\d)?$|(?:hours|horas|heures?|uur)$/.test(text) && !/[:.]/.test(text);
    if (
      inHours &&
      lead?.weak !== false &&
      !afterADay &&
      face.minute < NOON &&
      (elsewhen.starting(after) || (lasts.ending(before) && !(lead && language !== "en")))
    )
      return undefined;
    if (face.evidence === 2) return found;
    if (IS_AN_AMOUNT.test(before) || measures(after)) return undefined;
    if (lead?.weak === false) return found;
    const beforeADay = /^\d/.test(text) && dayWords.starting(after) !== undefined;
    if (face.evidence === 1) {
      if (/^\d+\.\d\d$/.test(text))
        return lead || afterADay || beforeADay || (/[05]$/.test(text) && !counts(after) && !/\bof $/.test(before))
          ? found
          : undefined;
      return lead || afterADay || /^\d/.test(text) || !counts(after) ? found : undefined;
    }
    if (/^\d\d?$/.test(text) && dayThenLead.test(before) && (!counts(after) || language === "de")) return found;
    if (inHours) return (lead || afterADay) && (language !== "en" || face.sure) ? found : undefined;
    if (counts(after) || /^-\d/.test(after) || (language === "en" && face.sure && !/\d[ap]$/.test(text)))
      return undefined;
    if (!lead)
      return /^\d/.test(text) &&
        (afterADay ||
          (language === "en" && onADay.test(after) && /(?:^|[,.:] |\b(?:is|its|it's|to|now|do|still) )$/.test(before)))
        ? found
        : undefined;
    // "A table for 4", "about 3", "um 2 für 5".
    const vague =
      /^(?:for|about|from|than|after|auf|nach|na|naar|voor|la|le|l'|A|a|pour|as|das|ate)$/.test(lead.word) &&
      !/later than $/.test(before);
    if (/\b(?:table|room|booking|party|dinner|enough|serves) for $|\blook(?:ing)? at $/.test(before)) return undefined;
    if (language === "fr") return undefined;
    return !vague ||
      beforeADay ||
      moves.foundIn(before) ||
      /en$|^una$/.test(text) ||
      /^ (?:on|till?|until)\b/.test(after)
      ? found
      : undefined;
  }

  const fourFigures = (hour = "", minutes = ""): ClockTime => ({
    minute: Number(hour) * 60 + Number(minutes),
    sure: hour.length === 2,
  });
  const patterns = {
    fourFigureRange: /(?<![\d-]\s?)\b([01]\d|2[0-3])([0-5]\d) ?- ?([01]\d|2[0-3])([03]0|[14]5)\b(?!-)/g,
    range: form(`${ALONE}(${source})(?: ?- ?| (${joints}) (?:${about} )?)(${source})${ENDS}`),
    fourFigures: form(
      `${ALONE}(?<!-)([01]\\d|2[0-3]|[1-9])([0-5]\\d)( ?(?:hrs?|h|hours|lt|local)\\b)?(?![\\w/-]|[.,]\\d)`,
    ),
    single: form(`(?:${ALONE}|(?<=\\dt|\\bh))${source}(?:${ENDS}|(?=z\\b))`),
    named: form(`\\b${namedClocks.only(2, 3, 4)}\\b`),
  };
  const fromNow = minutesFromNow(words);

  /** `afterADay` says whether a day ends just before an offset. */
  return (afterADay: (start: number) => boolean): Form<WrittenClock>[] => [
    fromNow,
    [
      patterns.fourFigureRange,
      ([, a, b, c, d]) => ({ form: "face", face: fourFigures(a, b), until: fourFigures(c, d) }),
    ],
    [patterns.range, (match, before, after) => range(match, before, after, afterADay(match.index))],
    [patterns.single, (match, before, after) => single(match[0], before, after, afterADay(match.index))],
    [
      patterns.fourFigures,
      ({ 1: hour = "", 2: minutes = "", 3: unit, index }, before, after) => {
        const placed = MARKS_FOUR_FIGURES.test(before) || afterADay(index);
        const likely = hour.startsWith("0")
          ? placed
          : placed && hour !== "20" && /[05]$/.test(minutes) && !counts(after);
        return (unit && hour.length === 2) || (likely && !measures(after))
          ? { form: "face", face: fourFigures(hour, minutes) }
          : undefined;
      },
    ],
    [
      patterns.named,
      ([word], before) => {
        const { meaning = 0, weak } = namedClocks.entry(word) ?? {};
        if (weak && !/\b(?:by|before) $/.test(before)) return undefined;
        const face = { minute: (NAMED_HOURS[meaning] ?? 0) * 60, sure: true };
        return { form: "face", face, loose: meaning > 2, endsTheDay: meaning === 2 };
      },
    ],
  ];
}

const formsOf = perLanguage(formsFor);

/** The clocks in a folded sentence. `days` are the stretches already read as dates. */
export function clocksIn(text: string, language: Language, days: readonly TextRange[]) {
  const afterADay = (start: number) =>
    days.some(({ end }) => end <= start && /^[\s,.(]{0,3}$/.test(text.slice(end, start)));
  return scan(text, formsOf(language)(afterADay), days);
}
