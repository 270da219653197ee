const EXCERPT_CHARACTERS = 600;
const LEAD_CHARACTERS = 150;
const MOST_WORDS = 200;

/** Where a quoted sentence stands in its message, which may be wrapped, spaced or punctuated otherwise. */
export function spanOf(quote: string | null, text: string): [start: number, end: number] | undefined {
  const words = quote?.match(/[\p{L}\p{N}]+/gu)?.slice(0, MOST_WORDS);
  const found = words && new RegExp(`[¿¡$€£]?${words.join("[^\\p{L}\\p{N}]+")}[.?!]*`, "iu").exec(text);
  return found ? [found.index, found.index + found[0].length] : undefined;
}

/** A message, cut to the part around the sentence that is quoted from it, or else to its start. */
export function excerptOf(text: string, quote: string | null): string {
  const [start, end] = spanOf(quote, text) ?? [0, 0];
  const from = end <= EXCERPT_CHARACTERS ? 0 : Math.max(0, start - LEAD_CHARACTERS);
  const to = Math.max(end, from + EXCERPT_CHARACTERS);
  const [before, after] = [text.slice(from, start), text.slice(end, to)];
  return [
    from > 0 ? `…${before.replace(/^\S{0,40}\s|^\p{Cs}/u, "")}` : before,
    text.slice(start, end),
    to < text.length ? `${after.replace(/\s\S{0,40}$|\p{Cs}$/u, "")}…` : after,
  ].join("");
}
