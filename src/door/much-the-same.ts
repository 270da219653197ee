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
