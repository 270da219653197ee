const LOOKED_AT = 1000;
// A name may be spelled with any letter, so only words in lower case count.
const OTHER_LETTER = /(?<!\p{L})(?=\p{Ll})\p{L}*(?![a-zàáâãäçèéêëìíîïñòóôõöùúûüÿœßºª])\p{Ll}/gu;

/** Its letters show that it is in none of the seven languages, which the encoder can miss, or cannot read at all. */
export function isInAnotherAlphabet(whole: string): boolean {
  const text = whole
    .slice(0, LOOKED_AT)
    .normalize()
    .replace(/https?:\S+/g, "");
  const letters = text.replace(/\P{L}/gu, "");
  if (letters.replace(/\p{Script=Latin}/gu, "").length * 3 > letters.length) return true;
  const others = text.match(OTHER_LETTER)?.length ?? 0;
  return others > 0 && others * 12 >= text.split(/\s+/).length;
}
