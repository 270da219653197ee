import { fold, pattern } from "./scan.ts";
import { LANGUAGES, type Language, WORDS, type Words } from "./words.ts";

interface Entry {
  word: string;
  /** Its place among its list's meanings. */
  meaning: number;
  /** It is also an everyday word. */
  weak: boolean;
}

export const lexiconEntries = (list: string): Entry[] =>
  list.split(",").flatMap((words, meaning) =>
    (fold(words).match(/\S+/g) ?? []).map((word) => ({
      word: word.replace("?", ""),
      meaning,
      weak: word.endsWith("?"),
    })),
  );

// Messages mix languages, so every language knows the others' names of days and months, but not their short forms.
const BORROWED: Partial<Record<keyof Words, number>> = {
  months: 4,
  weekdays: 5,
  nearDays: 5,
  nearParts: 6,
  periods: 9,
};
const ALL_ENGLISH: (keyof Words)[] = ["months"];

function entriesFor(language: Language, list: keyof Words): Entry[] {
  const borrowed = LANGUAGES.filter((other) => other !== language).flatMap((other) =>
    lexiconEntries(WORDS[other][list]).filter(
      ({ word, weak }) =>
        (other === "en" && (ALL_ENGLISH.includes(list) || /^(?:eo[dwm]|cob)$/.test(word))) ||
        (!weak &&
          word.length >= (BORROWED[list] ?? Number.POSITIVE_INFINITY) &&
          !/^ma(?:nana|rs)$|^morgen$/.test(word)),
    ),
  );
  return [...borrowed, ...lexiconEntries(WORDS[language][list])];
}

const keyOf = (word: string) => word.replace(/[\s_-]/g, "");

/** One list of a language's words, ready for patterns. */
export class List {
  readonly #entries: Entry[];
  readonly #byKey: Map<string, Entry>;
  #ends?: RegExp;
  #starts?: RegExp;
  #within?: RegExp;

  constructor(entries: Entry[]) {
    this.#entries = entries.toSorted((a, b) => b.word.length - a.word.length);
    this.#byKey = new Map(entries.map((entry) => [keyOf(entry.word), entry]));
  }

  /** A pattern for any of its words. */
  toString(): string {
    const words = new Set(this.#entries.map(({ word }) => word.replaceAll(".", "\\.").replaceAll("_", "[\\s-]?")));
    return `(?:${[...words].join("|") || "(?!)"})`;
  }

  entry = (word = "") => this.#byKey.get(keyOf(word));
  meaning = (word?: string) => this.entry(word)?.meaning;
  only = (...meanings: number[]) => new List(this.#entries.filter(({ meaning }) => meanings.includes(meaning)));
  strong = () => new List(this.#entries.filter(({ weak }) => !weak));
  and = (...others: List[]) => new List([this, ...others].flatMap((list) => list.#entries));

  /** The word that the text ends with, if it is one of these. */
  ending(text: string): Entry | undefined {
    this.#ends ??= pattern(`(?<![a-zA])(${this})[\\s:,.(]{0,4}$`);
    return this.entry(this.#ends.exec(text)?.[1]);
  }

  starting(text: string): Entry | undefined {
    this.#starts ??= pattern(`^ ?(${this})(?![a-zA])`);
    return this.entry(this.#starts.exec(text)?.[1]);
  }

  foundIn(text: string): boolean {
    this.#within ??= pattern(`(?<![a-zA])${this}(?![a-zA])`);
    return this.#within.test(text);
  }
}

export type Lexicon = Record<keyof Words, List> & { language: Language };

function lexiconOf(language: Language): Lexicon {
  const lists = (Object.keys(WORDS.en) as (keyof Words)[]).map((list) => [list, new List(entriesFor(language, list))]);
  return { ...Object.fromEntries(lists), language };
}

const lexicons: Partial<Record<Language, Lexicon>> = {};

/** Builds something from a language's words once, when that language is first met. */
export function perLanguage<Built>(build: (words: Lexicon) => Built): (language: Language) => Built {
  const built = new Map<Language, Built>();
  return (language) => {
    lexicons[language] ??= lexiconOf(language);
    const one = built.get(language) ?? build(lexicons[language]);
    built.set(language, one);
    return one;
  };
}

const LARGER_NUMBERS = [14, 15, 20, 25, 30, 45, 60];

export const numberIn = (words: Lexicon, word = ""): number =>
  (words.numbers.meaning(word) ?? -1) + 1 || (LARGER_NUMBERS[words.largerNumbers.meaning(word) ?? -1] ?? Number(word));

const MEASURE =
  /^\s?(?:[%+€$£]|[,./:]\d|(?:eur|euros?|usd|gbp|chf|dollars?|pounds?|quid|reais|pesos|kg|km|cm|mm|gb|mb|percent|prozent|procent|por ?c[ie]+nto|per ?cento|grad|degrees)\b)/;

/** Tests of the text after a number: whether it plainly measures something, and whether it may count something. */
export const afterANumber = perLanguage((words) => {
  const { common, weekdays, nearDays, nearParts, parts, at, which, units } = words;
  const harmless = common.and(weekdays, nearDays, nearParts, parts, at, which);
  // Italian "ore 7" is a clock, though "7 ore" is a length.
  const clockFollows = pattern(`^ ?${at} ?\\d`);
  const measures = (after: string) =>
    MEASURE.test(after) || (units.starting(after) !== undefined && !clockFollows.test(after));
  const counts = (after: string) => measures(after) || (/^[\s-]*[a-zA]/.test(after) && !harmless.starting(after));
  return { measures, counts };
});
