/** A stretch of a sentence. */
export interface TextRange {
  start: number;
  end: number;
}

/** A way of writing something, and what a match means. `before` and `after` are the text on either side. */
export type Form<Meaning> = [RegExp, (match: RegExpExecArray, before: string, after: string) => Meaning | undefined];

const CONTEXT = 48;
const MOST_MATCHES = 24;

export const textBefore = (text: string, start: number) => text.slice(Math.max(0, start - CONTEXT), start);

/** Finds each form in turn, in order of trust: a later form cannot claim text that an earlier one, or `taken`, holds. */
export function scan<Meaning>(
  text: string,
  forms: readonly Form<Meaning>[],
  taken: readonly TextRange[] = [],
): (Meaning & TextRange)[] {
  const found: (Meaning & TextRange)[] = [];
  for (const [pattern, read] of forms) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match && found.length < MOST_MATCHES; match = pattern.exec(text)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const overlaps = (span: TextRange) => span.start < end && start < span.end;
      const free = !found.some(overlaps) && !taken.some(overlaps);
      const meaning = free && read(match, textBefore(text, start), text.slice(end, end + CONTEXT));
      if (meaning) found.push({ ...meaning, start, end });
      else pattern.lastIndex = start + 1;
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

// "À" stays apart from "a", because Portuguese "às 3" is a time and "as 3" may be three of anything.
const FOLDED: Record<string, string> = {
  à: "A",
  ß: "s",
  º: "o",
  ª: "a",
  "°": "o",
  "’": "'",
  "‘": "'",
  "–": "-",
  "—": "-",
  "‑": "-",
};

/** Lower case without accents, with every character where it was. */
export const fold = (text: string): string =>
  text.replace(/[^ -@[-~]/g, (char) => {
    const lower = char.toLowerCase();
    return FOLDED[lower] ?? (/\s/.test(char) ? " " : lower.normalize("NFD").charAt(0));
  });

/** A pattern in which a space stands for up to three. */
export const pattern = (source: string, flags = "") =>
  new RegExp(source.replaceAll(" ?", "\\s{0,3}").replaceAll(" ", "\\s{1,3}"), flags);

export const form = (source: string) => pattern(source, "g");
