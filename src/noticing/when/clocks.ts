import { type Form, NUMBER_WORD, numberIn, type Span, scan } from "./scan.ts";

export interface Face {
  minute: number;
  /** Morning or afternoon is stated, or it is a 24-hour time. */
  sure: boolean;
}

export type WrittenClock =
  { form: "face"; face: Face; until?: Face; loose?: boolean } | { form: "from-now"; minutes: number };

const HALF = "(?: ?([ap])(?:\\.m\\.?|\\.?m\\b)|(?<=\\d)([ap])\\b)";
const FACE = `(\\d\\d?|noon|midday|midnight)(?:[:.h]([0-5]\\d)(?::\\d\\d)?|([0-5]\\d)(?= ?[ap]m))?${HALF}?`;
const NOT_INSIDE = "(?<![\\w$£€₹#/.:-])";
const HOUR = `(1[0-2]|[1-9]|${NUMBER_WORD})`;
const form = (source: string) => new RegExp(source, "gi");

const LEADS_TO_A_TIME = /(?:\b(?:at|by|before|till?|until|around|about|from|for|between|after|than)|@)\s?$/i;
const COUNTS_SOMETHING =
  /^(?:\s?%|[,./-]\d|\+|\s+(?!(?:on|in|at|to|or|and|so|if|but|then|for|with|is|as|i|im|we|you|u|it|its|the|this|that|not|now|instead|please|pls|sharp|today|tonight|tomorrow|tmrw?|tomo\w*|till?|until|latest|otherwise|ok|okay|works?|suits?|would|will|should|right|yeah|mate|x+|thanks|cos|because|when|from|next|like|btw|lol|can|could|dont|don't|do|no|come|bring|be|see|they|he|she|my|your|start|kick|mon|tue|wed|thu|fri|sat|sun|\w+day|tues|weds|thurs?)\b)\p{L})/iu;
const AFTER_A_DAY =
  /\b(?:\w*day|tues?|weds?|thur?s?|fri|sat|sun|mon|tmrw?|tomorrow|tonight|morning|afternoon|arvo|evening|night|\d(?:st|nd|rd|th))[\s,]+$/i;
const IS_AN_AMOUNT =
  /(?:\b(?:rs|eur|usd|gbp|aud|nzd|cad|inr|total|amount|balance|version|v|section|clause|chapter|room|no|of|score)\.?:?|[$£€₹])\s?$/i;

function faceOf(
  [hours = "", minutes, squeezed, long, short]: (string | undefined)[],
  borrowed?: string,
): Face | undefined {
  if (/^[nm]/i.test(hours)) return { minute: /night/i.test(hours) ? 1440 : 720, sure: true };
  const [hour, minute] = [numberIn(hours), Number(minutes ?? squeezed ?? 0)];
  const half = (long ?? short ?? borrowed)?.toLowerCase();
  if (hour > 24) return undefined;
  if (half && hour <= 12) return { minute: ((hour % 12) + (half === "p" ? 12 : 0)) * 60 + minute, sure: true };
  return { minute: hour * 60 + minute, sure: hour > 12 || hours.startsWith("0") };
}

function rangeOf(match: RegExpExecArray, before: string, after: string): WrittenClock | undefined {
  const [from, joint = "", to] = [match.slice(1, 6), match[6], match.slice(7, 12)];
  const marked = /[:.h]\d|[ap]\.?m|noon|mid/i.test(match[0]);
  const placed =
    /\b(?:between|from|window(?: is| of)?:?)\s$/i.test(before) || AFTER_A_DAY.test(before) || /till?/i.test(joint);
  if (/and|&/i.test(joint) && !/between\s$/i.test(before)) return undefined;
  if (IS_AN_AMOUNT.test(before) || (!marked && (!placed || COUNTS_SOMETHING.test(after)))) return undefined;
  let [face, until] = [faceOf(from), faceOf(to)];
  if (!face || !until) return undefined;
  if (!face.sure && until.sure) {
    const sameHalf = (face.minute % 720) + (until.minute >= 720 ? 720 : 0);
    face = { minute: sameHalf < until.minute ? sameHalf : (sameHalf + 720) % 1440, sure: true };
  }
  return { form: "face", face, until };
}

const single = (face: Face | undefined, loose?: boolean): WrittenClock | undefined =>
  face && { form: "face", face, loose };
const fixed = (hour: number, loose?: boolean) => () => single({ minute: hour * 60, sure: true }, loose);

const FORMS: Form<WrittenClock>[] = [
  [
    form(
      `(?<=\\b(?:within|in|have|next|in about|in approx|in around|in like|in approximately|eta|eta is) )(\\d{1,3}|${NUMBER_WORD}|an?|half an) ?(hours?|hrs?|h|min(?:ute)?s?)\\b|\\b(\\d\\d?) ?min(?:ute)?s? (?:away|out)\\b`,
    ),
    ([, count = "", unit = "m", away], before) => {
      // "We ring when we are 30 minutes away" counts from some other moment.
      if (/\b(?:when|once|if)\b[^.,;]*$/i.test(before)) return undefined;
      const units = /^half/i.test(count) ? 0.5 : numberIn(count) || 1;
      return { form: "from-now", minutes: away ? Number(away) : units * (/^h/i.test(unit) ? 60 : 1) };
    },
  ],
  [
    /\b([01]\d|2[0-3])([0-5]\d) ?[-–] ?([01]\d|2[0-3])([03]0|[14]5)\b/g,
    ([, a, b, c, d], before) =>
      /[\d-]\s?$/.test(before)
        ? undefined
        : {
            form: "face",
            face: { minute: Number(a) * 60 + Number(b), sure: true },
            until: { minute: Number(c) * 60 + Number(d), sure: true },
          },
  ],
  [form(`${NOT_INSIDE}${FACE} ?(-|–|—|to|till?|until|and|&) ?${FACE}(?![\\w/-])`), rangeOf],
  [
    form(`\\b(half|quarter|ten|twenty)[ -](past |to |after )?${HOUR}\\b${HALF}?`),
    ([, part = "", way = "", hour, long, short], _, after) => {
      const face = faceOf([hour, undefined, undefined, long, short]);
      const minutes = { h: 30, q: 15 }[part.charAt(0).toLowerCase()] ?? (/ten/i.test(part) ? 10 : 20);
      if (!face || (!way && minutes !== 30) || COUNTS_SOMETHING.test(after)) return undefined;
      return single({ ...face, minute: face.minute + (/to/i.test(way) ? -minutes : minutes) });
    },
  ],
  [/\b(?:12(?:[:.]00)? ?)?(?:noon|midday)\b/gi, fixed(12)],
  [/\b(?:12(?:[:.]00)? ?)?midnight\b/gi, fixed(24)],
  [
    /\b(?:eod|cob|eob|(?:the )?(?:end|close) of (?:the )?(?:working |business |work )?(?:day|business|play))\b/gi,
    fixed(17),
  ],
  [
    form(`${NOT_INSIDE}${FACE}(?: ?(?:hrs|h)\\b)?(?![\\w%]|[.,/]\\d)`),
    (match, before, after) => {
      const [whole, , minutes, , long, short] = match;
      if (minutes === undefined && !long && !short) return undefined;
      const dotted = !long && !short && whole.includes(".");
      if (
        dotted &&
        (IS_AN_AMOUNT.test(before) || /^\s?(?:eur|usd|gbp|dollars|pounds|each|per|kg|km|m\b|€|million)/i.test(after))
      )
        return undefined;
      if (dotted && !LEADS_TO_A_TIME.test(before) && !AFTER_A_DAY.test(before) && !/[05]$/.test(whole))
        return undefined;
      if (short && minutes === undefined && !LEADS_TO_A_TIME.test(before)) return undefined;
      return single(faceOf(match.slice(1, 6)));
    },
  ],
  [
    /(?<![\w$£€#/.:-])([01]\d|2[0-3]|[1-9])([0-5][05])( ?(?:hrs?|h|hours|lt|local)\b)?(?![\w/-]|[.,]\d)/gi,
    ([, hour = "", minutes, unit], before, after) =>
      (unit && hour.length === 2) ||
      ((/(?:\bat|\bby|@|\bdep(?:arts?|arture)?:?|before|\b(?:time|eta|etd|std|report|pick-? ?up):)\s$/i.test(before) ||
        (AFTER_A_DAY.test(before) && hour !== "20")) &&
        !COUNTS_SOMETHING.test(after))
        ? single({ minute: Number(hour) * 60 + Number(minutes), sure: hour.length === 2 })
        : undefined,
  ],
  [
    form(`${NOT_INSIDE}${HOUR}(?:[ -](thirty|fifteen|forty.five))?( ?o['’ ]?clock|-?ish)?\\b`),
    ([, hour = "", words = "", mark], before, after) => {
      const spelled = /\D/.test(hour);
      const placed = spelled
        ? /\b(?:at|by|before|till?|until|around)\s$/i.test(before)
        : LEADS_TO_A_TIME.test(before) || AFTER_A_DAY.test(before);
      const counted =
        COUNTS_SOMETHING.test(after) ||
        (/\b(?:table|room|booking|party|dinner|enough|serves|look|looking) (?:for|at) $/i.test(before) &&
          !/dinner at $/i.test(before));
      const weak =
        /\b(?:for|about|from|than|after) $/i.test(before) &&
        !/later than $/i.test(before) &&
        !/^\s*(?:on|today|tonight|tomorrow|tmrw|\w+day|till?|until)\b/i.test(after);
      const beforeADay = !spelled && /^ (?:this (?:arvo|afternoon|evening|morning)|tonight)\b/i.test(after);
      if (!mark && !beforeADay && (!placed || counted || weak)) return undefined;
      const minutes = words ? ({ t: 30, f: /^fi/i.test(words) ? 15 : 45 }[words.charAt(0).toLowerCase()] ?? 0) : 0;
      return single(
        { minute: numberIn(hour) * 60 + minutes, sure: false },
        /ish/i.test(mark ?? "") || /around $/i.test(before),
      );
    },
  ],
  [/\bfirst thing\b/gi, fixed(9, true)],
  [/\blunch ?time\b|(?<=\b(?:by|before) )lunch\b/gi, fixed(13, true)],
];

/** `days` are the stretches already read as dates. */
export const clocksIn = (sentence: string, days: readonly Span[]) => scan(sentence, FORMS, days);
