import { rewriteOwnTexts } from "../../store/keeping/own-texts.ts";
import type { Store } from "../../store/store.ts";
import { asPattern } from "../quoting.ts";

export const FORGOTTEN = "[forgotten]";
// A shorter text is a common word. It is a copy only where it stands alone, or ends a line like "Remembered: tea".
const LEAST_SOUGHT = 8;

const asWords = (text: string) => `(?<![\\p{L}\\p{N}])${asPattern(text)}(?![\\p{L}\\p{N}])`;

/** Blanks each wording where it stands as whole words, in any case, and is no part of a text that `stays`. */
function blanking(wordings: string[], stays: string[]): (text: string) => string {
  const longestFirst = (texts: string[]) => texts.toSorted((a, b) => b.length - a.length);
  const sought = longestFirst(wordings).map((text) =>
    text.length < LEAST_SOUGHT ? `(?<=^|: )${asPattern(text)}$` : asWords(text),
  );
  const holds = (text: string) =>
    wordings.some((one) => text.length > one.length && text.toLowerCase().includes(one.toLowerCase()));
  const spared = longestFirst(stays.filter(holds)).map(asWords);
  const pattern = new RegExp(`(${spared.join("|") || "(?!)"})|${sought.join("|")}`, "giu");
  return (text) => text.replace(pattern, (_, kept?: string) => kept ?? FORGOTTEN);
}

export const blankCopies = (store: Store, wordings: string[], stays: string[]): Promise<void> =>
  rewriteOwnTexts(store, blanking(wordings, stays));
