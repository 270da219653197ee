import { partsOfSpeech } from "../language/grammar.ts";
import { stemOf } from "../language/terms.ts";
import { CUES, TOPIC_CUES } from "./cues.ts";

const MOST_WORDS = 45;
const MOST_WORDS_IN_A_MESSAGE = 120;
const PERSONS = new Set(["i", "we", "you", "he", "she", "they", "it"]);

const stemmed = (words: string[]) => words.map((word) => (/^[a-z]{4,}$/.test(word) ? stemOf(word) : word));

function wording(words: string[], cues: Record<string, RegExp>, plain: string): string[] {
  const features = [...words, ...words.slice(1).map((word, index) => `${words[index]} ${word}`)];
  for (const name in cues) if (cues[name]?.test(plain)) features.push(`#${name}`);
  return features;
}

/** What the classifier sees of a plain sentence: its words, how it opens and ends, its grammar and its cues. */
export function sentenceFeatures(plain: string): Set<string> {
  const words = plain.split(" ", MOST_WORDS);
  const tags = partsOfSpeech(words);
  const stems = stemmed(words);
  const features = wording(stems, CUES, plain);
  const cues = features.filter((feature) => feature.startsWith("#"));
  const shape = tags.map((tag, index) =>
    PERSONS.has(words[index] ?? "") || tag === "AUX" || tag === "PART" ? words[index] : tag,
  );
  return new Set([
    ...features,
    ...cues.flatMap((cue, index) => cues.slice(index + 1).map((other) => cue + other)),
    ...shape.slice(2).map((third, index) => `~${shape[index]} ${shape[index + 1]} ${third}`),
    `^${stems[0]}`,
    `^${stems[0]} ${stems[1]}`,
    `^~${tags[0]} ${tags[1]}`,
    `${stems.at(-1)}$`,
    `#length${Math.min(5, Math.floor(Math.log2(words.length)))}`,
  ]);
}

export function messageFeatures(plain: string): Set<string> {
  const words = plain.split(" ", MOST_WORDS_IN_A_MESSAGE);
  return new Set(wording(stemmed(words), TOPIC_CUES, words.join(" ")));
}

/** A cue counts double. */
export const worthOf = (feature: string): number => (feature.startsWith("#") ? 2 : 1);

/** A long text is scaled down, so that length alone proves nothing. */
export const scaleOf = (features: Set<string>): number => features.size ** -0.35;
