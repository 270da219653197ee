// What matters comes early, and the cost of a message must not grow with its length.
const MOST_CHARACTERS = 3000;
const MOST_SENTENCES = 30;
const LONGEST_SENTENCE = 500;

const SIGN_OFF =
  /^(?:--+|_{3,}|(?:(?:kind|best|warm|warmest|with)\s+)?(?:regards|wishes)|best|yours(?: \w+)?|sincerely|cheers|(?:many )?thanks(?: (?:&|and) regards)?|thank you|sent from my .*)[,.!\s]*$/i;
const FORWARDED = /^[-\s]*(?:begin )?(?:forwarded (?:message|by)|original message)|^on .{5,80} wrote:$/i;
const POSTSCRIPT = /^p\.?\s?s\b/i;
const FULL_STOP =
  /(?<=[a-z]\.\.)(?!\.)|(?<=\p{Extended_Pictographic}\uFE0F?) (?=[a-z]+ \S+ \S)|(?<=[.?!…])(?<!\b(?:mrs?|ms|dr|prof|st|rd|no|nr|rs|vs|approx|ref|dept|apt|tel|[a-z]|^\d|e\.g|i\.e|jan|feb|aug|sept?|oct|nov|dec|tues?|thur?s?|fri)\.)\s+/iu;
// "At 9 a.m. Parking is free" is two sentences, and "at 9 a.m. Tuesday" is one.
const AFTER_A_CLOCK =
  /(?<=\d ?[ap]\.m\.)\s+(?=\p{Lu}\p{Ll}*\b(?<!day|Eastern|Central|Mountain|Pacific|Atlantic)(?! time| \d|\. \d))/u;

/** Mail wraps its lines near 72 columns, so there a long line that ends mid-sentence goes on in the next. */
function unwrapped(lines: string[]): string[] {
  const joined: string[] = [];
  let open = false;
  for (const line of lines) {
    const continues = open && line !== "" && !/^(?:[-*•]|\d+[.)] |[A-Z][\w -]{0,20}:)/.test(line);
    if (continues) joined[joined.length - 1] += ` ${line}`;
    else joined.push(line);
    open = line.length >= 55 && line.length <= 82 && !/[.?!:]$/.test(line);
  }
  return joined;
}

/** The sentences that the sender wrote: no quoted or forwarded lines, links or signature. */
export function sentencesOf(text: string, { mail }: { mail: boolean }): string[] {
  let lines = text
    .slice(0, MOST_CHARACTERS)
    .replace(/<?\b(?:https?:\/\/|www\.)[^\s>]*[^\s>.,?!]>?/g, "link")
    // A table's row is a label and its value, however the two are set apart.
    .replace(/ ?\.{4,} ?| \| |(?<=^[\p{L} -]{2,24})(?: {3,}|\t+)(?=[^\s:])/gmu, ": ")
    .replace(/[\u00a0\u2009\u202f\t ]+/g, " ")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !line.startsWith(">"));
  const forwarded = lines.findIndex((line) => FORWARDED.test(line));
  if (forwarded >= 0) lines = lines.slice(0, forwarded);
  if (mail) {
    const signed = lines.findIndex((line, index) => index > 1 && SIGN_OFF.test(line));
    lines = unwrapped(signed < 0 ? lines : lines.filter((line, index) => index < signed || POSTSCRIPT.test(line)));
  }
  return lines
    .flatMap((line) => line.split(FULL_STOP))
    .flatMap((sentence) => sentence.split(AFTER_A_CLOCK))
    .filter((sentence) => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(sentence))
    .slice(0, MOST_SENTENCES)
    .map((sentence) => sentence.slice(0, LONGEST_SENTENCE));
}
