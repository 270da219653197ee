// Extraction turns one message into findings: what each sentence does, and its times and sums.
// It is pure but for the encoder, which is passed in. It knows nothing of the store or of other messages' fates.
import { isInAnotherAlphabet } from "./alphabet.ts";
import { chancesOf, type Encoder } from "./encoding/encoder.ts";
import type { Envelope } from "./encoding/envelope.ts";
import { type PairSide, pairOf, pushWindowsOf } from "./encoding/windows.ts";
import { extract } from "./extract.ts";
import type { Findings, Relations } from "./findings.ts";

/**
 * All that Insula asks of the trained model. Each call rejects with a UsageError, which names the cause and the
 * remedy, while the model cannot be loaded. Any other rejection may be the fault of that one input.
 */
export interface Extractor {
  read(envelope: Envelope, zone: string): Promise<Findings>;
  compare(earlier: PairSide, later: PairSide): Promise<Relations>;
  /** The chance that a line should not be on a lock screen: it is private, or in a language that cannot be judged. */
  privacyOf(text: string): Promise<number>;
}

// A push is a line or two. Past this, it is not read, and so not shown.
const LONGEST_LINE = 2000;

async function privacyOf(encoder: Encoder, text: string): Promise<number> {
  if (text.length > LONGEST_LINE || /[^\P{L}\p{Script=Latin}]{2}/u.test(text) || isInAnotherAlphabet(text)) return 1;
  let most = 0;
  for (const line of pushWindowsOf(text, encoder.tokenize)) {
    const [scores, whole] = [await encoder.run(line), { start: 0, end: line.ids.length }];
    most = Math.max(most, chancesOf("private", scores, whole).private, chancesOf("foreign", scores, whole).foreign);
  }
  return most;
}

/** `load` is called for each use, so it should keep what it loaded. */
export const extractorOn = (load: () => Promise<Encoder>): Extractor => ({
  read: async (envelope, zone) => extract(await load(), envelope, zone),
  async compare(earlier, later) {
    const encoder = await load();
    const pair = pairOf(earlier, later, encoder.tokenize);
    return chancesOf("relation", await encoder.run(pair), pair.later);
  },
  privacyOf: async (text) => privacyOf(await load(), text),
});
