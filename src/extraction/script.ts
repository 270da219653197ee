const LOOKED_AT = 1000;

/** Most of its letters are not Latin. The encoder has no pieces for those, so it cannot even tell the language. */
export function isInAnotherScript(text: string): boolean {
  const letters = text.slice(0, LOOKED_AT).replace(/https?:\S+|\P{L}/gu, "");
  return letters.replace(/\p{Script=Latin}/gu, "").length * 3 > letters.length;
}
