import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stableId } from "../../src/events/stable-id.ts";

export const linesOf = (file: string): string[] =>
  readFileSync(file, "utf8")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

// The files repeat one another's sentences with small changes, and junk mail repeats itself, so the opening is the key.
const keyOf = (sentence: string) =>
  sentence
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .slice(0, 30);

/** Parakweet's mail sentences with both sets of labels. One in five is held out, by its words and not by its file. */
export function requestsIn(folder: string) {
  const strict = new Map([
    ...linesOf(join(folder, "strict-neg.txt")).map((line) => [keyOf(line), false] as const),
    ...linesOf(join(folder, "strict-pos.txt")).map((line) => [keyOf(line), true] as const),
  ]);
  return linesOf(join(folder, "parakweet-train.tsv")).map((line) => {
    const sentence = line.slice(line.indexOf("\t") + 1);
    const key = keyOf(sentence);
    return {
      sentence,
      request: line.startsWith("Yes"),
      strictly: strict.get(key),
      heldOut: Number.parseInt(stableId(key).slice(0, 6), 16) % 5 === 0,
    };
  });
}
