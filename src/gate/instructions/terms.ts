import { stemmer } from "stemmer";

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Lower-case words and numbers, with no accents or apostrophes. */
export const termsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’](?:s\b)?/gu, "")
    .match(/[\p{L}\p{N}]{1,40}/gu) ?? [];

const stems = new Map<string, string>();

// Forms that a stemmer cannot bring together.
const ROOTS = new Map(
  `paid=pay,payment=pay,remitted=pay,sent=send,bought=buy,brought=bring,wrote=write,written=write,
  submission=submit,registration=register,delivery=deliver,signature=sign,application=apply,verification=verify,
  rang=ring,spoke=speak,met=meet,pickup=pick,checkin=check,pic=photo,doc=document`
    .split(/,\s*/)
    .map((pair) => pair.split("=").map(stemmer) as [string, string]),
);

export function stemOf(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  if (stems.size > 50_000) stems.clear();
  const stem = ROOTS.get(stemmer(word)) ?? stemmer(word);
  stems.set(word, stem);
  return stem;
}
