import { stemmer } from "stemmer";

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Lower-case words and numbers, with no accents or apostrophes. */
export const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’](?:s\b)?/gu, "")
    .match(/[\p{L}\p{N}]{1,40}/gu) ?? [];

const EMPTY = wordSet(`
  a about above actually after afternoon again ago all already also always am an and another any anyone anything anyway
  are around as ask asap at away back be because been before being best bit both btw but by came can cannot cant cheers
  come comes coming could couldnt day days dear did didnt do does doesnt doing done dont down due each early either else
  end eod even evening ever every everyone everything few fine first for from fyi get gets getting give go goes going
  gone gonna good got great had has hasnt have havent having he hello her here hers hes hey hi him his hope hour hours
  how i id if ill im in into is isnt it its ive just keep kind kindly know last late later latest least let lets like
  little lol look looking lot lovely made make many may maybe me midday midnight might min mind mine mins minutes month
  more morning most mr mrs ms much must my need needed needs never new next night no noon nor not nothing now oclock of
  off oh ok okay on once one only or other otherwise our ours out over own per please pls plz pm put quick quite re
  really regards right said same say says see she shall shes should so some someone something soon sorry still such
  sure take tell th than thank thanks that thats the their them then there theres these they theyre thing things think
  this those though thought through til till time tmrw to today tomorrow tonight too two u under unless until up upon ur
  us very want wanted wants was wasnt way we week weekend well were weve what whats when where whether which while who
  why will with within without wont would yeah yep yes yesterday yet you youd youll your youre yours youve fw fwd
  mon monday tue tues tuesday wed weds wednesday thu thur thurs thursday fri friday sat saturday sun sunday jan january
  feb february mar march apr april jun june jul july aug august sep sept september oct october nov november dec december
`);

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

const AMOUNT = /(?<=[$£€₹] ?)\d{2,7}(?:\.\d\d)?(?![\d,]\d)|\b\d{1,3}(?:,\d{3}){1,2}(?:\.\d\d)?\b/g;

/** The stems that say what a text is about: no grammar, courtesy, dates or small numbers. A sum of money counts. */
export function termsOf(text: string): string[] {
  const telling = wordsOf(text).filter(
    (word) => word.length > 1 && !EMPTY.has(word) && !/^\d{1,4}(?:am|pm|st|nd|rd|th|h|ish)?$/.test(word),
  );
  const amounts = (text.match(AMOUNT) ?? []).map((amount) => `$${Number(amount.replace(/[^\d.]/g, ""))}`);
  return [...new Set([...telling.map(stemOf), ...amounts])];
}

/** One is the other, or is short for it: "chem" for "chemistry". */
export const abbreviates = (one: string, other: string, least: number): boolean =>
  one === other || (Math.min(one.length, other.length) >= least && (one.startsWith(other) || other.startsWith(one)));

export const shared = (one: readonly string[], other: readonly string[]): string[] =>
  one.filter((term) => other.includes(term));
