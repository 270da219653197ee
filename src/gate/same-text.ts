const FILLER = new Set(
  "a an the is are was be been has have it its to of on in at for and that this your you still now just".split(" "),
);

const wordsIn = (text: string) =>
  new Set((text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word)));

/** Two texts share most of their words. */
export function muchTheSame(one: string, other: string): boolean {
  const [a, b] = [wordsIn(one), wordsIn(other)];
  const shared = [...a].filter((word) => b.has(word)).length;
  return one === other || (2 * shared) / (a.size + b.size) >= 0.7;
}

const SLIGHT = new Set(["a", "an", "the", "now", "still", "just"]);

const tokensIn = (text: string): string[] =>
  (text.toLowerCase().match(/-?\d+(?:\.\d+)?|[\p{L}\p{M}]+|\p{S}/gu) ?? []).filter((word) => !SLIGHT.has(word));

/** An agent's reports share most of their words, and one word is often the news. So only the same words repeat. */
export function saysTheSame(one: string, other: string): boolean {
  const [a, b] = [tokensIn(one).join(" "), tokensIn(other).join(" ")];
  return one === other || (a !== "" && a === b);
}

/** A figure that has neither doubled nor halved, as from 91% to 92%, is the same state. */
export function changesState(before: string, after: string): boolean {
  const [was, is] = [tokensIn(before), tokensIn(after)];
  const differs = (word: string, index: number) => {
    const ratio = Number(word) / Number(was[index]);
    return word !== was[index] && !(ratio > 0.5 && ratio < 2);
  };
  return was.length !== is.length || is.some(differs);
}
