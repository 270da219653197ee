/** A stretch of a sentence. */
export interface Span {
  start: number;
  end: number;
}

/** A way of writing something, and what a match means. `before` and `after` are the text on either side. */
export type Form<Meaning> = [RegExp, (match: RegExpExecArray, before: string, after: string) => Meaning | undefined];

const CONTEXT = 48;
const MOST_MATCHES = 24;

/** Finds each form in turn, in order of trust: a later form cannot claim text that an earlier one, or `taken`, holds. */
export function scan<Meaning>(
  text: string,
  forms: readonly Form<Meaning>[],
  taken: readonly Span[] = [],
): (Meaning & Span)[] {
  const found: (Meaning & Span)[] = [];
  for (const [pattern, read] of forms) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match && found.length < MOST_MATCHES; match = pattern.exec(text)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const overlaps = (span: Span) => span.start < end && start < span.end;
      if (found.some(overlaps) || taken.some(overlaps)) {
        pattern.lastIndex = start + 1;
        continue;
      }
      const meaning = read(match, text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT));
      if (meaning) found.push({ ...meaning, start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
export const NUMBER_WORD = NUMBERS.join("|");

export const numberIn = (word = ""): number => NUMBERS.indexOf(word.toLowerCase()) + 1 || Number(word);
