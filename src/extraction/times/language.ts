import { lexiconEntries } from "./lexicon.ts";
import { LANGUAGES, type Language, WORDS } from "./words.ts";

let speakers: Map<string, Set<Language>> | undefined;

function speakersOfEachWord() {
  const found = new Map<string, Set<Language>>();
  for (const language of LANGUAGES) {
    const { cities: _, common, ...lists } = WORDS[language];
    const longer = Object.values(lists)
      .flatMap(lexiconEntries)
      .flatMap(({ word }) => word.match(/[a-zA]{3,}/g) ?? []);
    for (const word of [...lexiconEntries(common).map((entry) => entry.word), ...longer])
      found.set(word, (found.get(word) ?? new Set()).add(language));
  }
  return found;
}

/** A word that several languages share counts for less. */
function evidenceIn(text: string): number[] {
  speakers ??= speakersOfEachWord();
  const known = (text.match(/(?<!\d)\b[a-zA]+/g) ?? []).flatMap((word) => speakers?.get(word) ?? []);
  return LANGUAGES.map((language) => known.reduce((sum, set) => sum + (set.has(language) ? 1 / set.size : 0), 0));
}

const best = (scores: number[]): Language => LANGUAGES[scores.indexOf(Math.max(...scores))] ?? "en";

// In words: how much the rest of the message, and the owner's country, weigh against a sentence's own.
const MESSAGE_WEIGHT = 2;
const ZONE_WEIGHT = 0.2;

/** The language of a message, and of each of its folded sentences. */
export function languagesOf(sentences: readonly string[], zone: string) {
  const city = zone.replace(/.*\//, "");
  const local = LANGUAGES.find((language) => WORDS[language].cities.split(" ").includes(city)) ?? "en";
  const evidence = sentences.map(evidenceIn);
  const totals = LANGUAGES.map((language, index) =>
    evidence.reduce((sum, scores) => sum + (scores[index] ?? 0), language === local ? ZONE_WEIGHT : 0),
  );
  const most = Math.max(...totals);
  return {
    message: best(totals),
    sentences: evidence.map((scores) =>
      best(scores.map((score, index) => score + (MESSAGE_WEIGHT * (totals[index] ?? 0)) / most)),
    ),
  };
}
