import type { Range } from "./span.ts";

// What matters comes early, and the cost of a message must not grow with its length.
const MOST_CHARACTERS = 6000;
const LONGEST_SENTENCE = 400;

const SIGNATURE = /^-- ?$/;
const NEW_ITEM = /^(?:[-*•] |\d+[.)] |\p{Lu}[\p{L} .'-]{0,24}: )/u;
const ABBREVIATION =
  /(?:^|[^\p{L}'’])(?:\p{L}|mrs?|ms|dra?|dott|prof|sra?|sig|mme|hr|fr|dhr|mevr|st|nr|núm|rs|vs|ca|approx|aprox|ref|dept|apt|tel|av|avv|ing|inc|bzw|ggf|inkl|zzgl|mind|max|min|uds?|jan|ene|janv|feb|févr|mar|apr|abr|aug|sept?|oct|okt|nov|dec|dez|déc|dic|mon|tues?|wed|thur?s?|fri|lun|jeu|ven)\.$/iu;
const SHORT_WEEKDAY = /\b(?:Mo|Di|Mi|Do|Sa|So|No|no)\.$/;
const ORDINAL = /(?<![\d:,]|\d\d\d\.|[$£€]\d*\.)\d\d?\.$/;
const AFTER_AN_ORDINAL = /^(?:[\d\p{Ll}]|J[aäu]|Fe|M[aä][ir]|Ap|Aug|Se[p]|Ok|No[v]|Dez)/u;
const CLOCK = /\d ?[ap]\.m\.$/i;
// "At 9 a.m. Parking is free" is two sentences, and "at 9 a.m. Tuesday" is one.
const AFTER_A_CLOCK = /^(?!\p{Lu}\p{Ll}*\b)|^(?:\w+day|Eastern|Central|Mountain|Pacific|\w+\.? \d)/u;

function endsThere(before: string, after: string): boolean {
  if (CLOCK.test(before)) return !AFTER_A_CLOCK.test(after);
  if (ORDINAL.test(before)) return !AFTER_AN_ORDINAL.test(after);
  return !ABBREVIATION.test(before) && !(SHORT_WEEKDAY.test(before) && /^\d/.test(after));
}

/** Mail wraps its lines near 72 columns, so there a long line that ends mid-sentence goes on in the next. */
function goesOn(line: string, next: string): boolean {
  if (line.length < 40 || line.length > 100 || NEW_ITEM.test(next)) return false;
  return /^\p{Ll}/u.test(next) || (line.length >= 60 && line.length <= 80 && !/[.?!:]$/.test(line));
}

function paragraphsOf(text: string, wrapped: boolean): Range[] {
  const paragraphs: Range[] = [];
  let [start, previous] = [0, ""];
  for (const raw of text.split("\n")) {
    const [line, end] = [raw.trim(), start + raw.length];
    if (wrapped && paragraphs.length > 0 && SIGNATURE.test(raw)) break;
    const last = paragraphs.at(-1);
    const isOwn = line !== "" && !line.startsWith(">");
    if (isOwn && last && wrapped && goesOn(previous, line)) last.end = end;
    else if (isOwn) paragraphs.push({ start, end });
    [start, previous] = [end + 1, isOwn ? line : ""];
  }
  return paragraphs;
}

function* split(text: string, { start, end }: Range): Generator<Range> {
  let from = start;
  for (const stop of text.slice(start, end).matchAll(/[.?!…]["'”»)]?(?=\s)/g)) {
    const to = start + stop.index + stop[0].length;
    if (!endsThere(text.slice(Math.max(from, to - 12), to), text.slice(to, to + 24).trimStart())) continue;
    yield { start: from, end: to };
    from = to;
  }
  yield { start: from, end };
}

/** Without the blanks around it, and in pieces if it runs on. */
function* bounded(text: string, { start, end }: Range): Generator<Range> {
  const piece = new RegExp(`\\S(?:[^]{0,${LONGEST_SENTENCE}}\\S(?!\\S)|\\S{0,${LONGEST_SENTENCE}})`, "gu");
  for (const { index, 0: found } of text.slice(start, end).matchAll(piece)) {
    if (/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(found))
      yield { start: start + index, end: start + index + found.length };
  }
}

/** Where each sentence or table row stands, without quoted lines. `wrapped`: it is a mail, with its line breaks. */
export function sentencesOf(whole: string, wrapped: boolean): Range[] {
  const text = whole.slice(0, MOST_CHARACTERS);
  return paragraphsOf(text, wrapped).flatMap((paragraph) =>
    [...split(text, paragraph)].flatMap((sentence) => [...bounded(text, sentence)]),
  );
}
