import type { Extractor } from "../extraction/extractor.ts";

const MONEY =
  /[$€£¥₹]\s?\d|\d\s?[$€£¥₹]|\b(?:usd|eur|gbp|aud|cad|nzd|inr|chf|rs\.?)\s?\d|\d\s?(?:usd|eur|gbp|dollars?|euros?|pounds|quid|bucks|rupees)\b|\b(?:balance|overdra\w+|debt|loan|mortgage|salary|arrears|iban|bailiff\w*)\b/i;

const HEALTH =
  /\b(?:doctor|dr|gp|nurse|midwife|clinic\w*|hospi\w+|pharmac\w+|chemist|prescri\w+|medic\w+|meds|doses?|pills?|tablets?|insulin|oxygen|dialysis|chemo\w*|\w*therap\w+|psych\w+|counsell?\w+|surg(?:ery|eon)|diagnos\w+|biopsy|mri|ultrasound|x-ray|blood|pregnan\w+|ivf|hiv|cancer|diabet\w+|dentist|dental|\w+olog(?:y|ist)|vaccin\w+|injections?|rehab|\d+\s?mg)\b/i;

// The chance, by the extractor, at which a line is kept from the lock screen. It was chosen on held-out lines.
const MAY_BE_PRIVATE = 0.15;

export const discreetly = (line = "Something needs you soon."): string => `${line} Open Insula to see it.`;

/** The word list: a floor under the extractor, and all that there is where a text cannot wait for it. */
export const looksPrivate = (text: string): boolean => MONEY.test(text) || HEALTH.test(text);

/**
 * Anyone near the phone can read a push, so one about health, money or a code gives way to a line that says less.
 * So does one that the extractor is unsure of, cannot read, or is not there to judge.
 */
export async function forLockScreen(
  text: string,
  discreet: string,
  extractor: Pick<Extractor, "privacyOf">,
): Promise<string> {
  if (text === discreet || looksPrivate(text)) return discreet;
  return (await extractor.privacyOf(text).catch(() => 1)) < MAY_BE_PRIVATE ? text : discreet;
}

/** A list, in which each line takes the fullest of its wordings that may be shown. Its last always may. */
export async function linesForLockScreen(
  lines: readonly (readonly string[])[],
  extractor: Pick<Extractor, "privacyOf">,
): Promise<string> {
  async function fullest([text = "", ...lesser]: readonly string[]): Promise<string> {
    return lesser.length === 0 ? text : (await forLockScreen(text, "", extractor)) || fullest(lesser);
  }
  const shown: string[] = [];
  for (const wordings of lines) shown.push(await fullest(wordings));
  return shown.join("\n");
}
