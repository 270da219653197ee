import { bestChance, chanceOf, type Finding } from "../../extraction/findings.ts";
import { type MessageParts, type Span, wordsAt } from "../../extraction/span.ts";
import { LIKELY } from "../analysed-message.ts";

/** A sum as it is written in any of the languages, in hundredths. */
export const centsOf = (sum: string): number =>
  Number(sum.replace(/\D/g, "")) * (/\d[.,]\d\d(?!\d)/.test(sum) ? 1 : 100);

/** It is what two or more of the sums just before it add up to. */
function isTotal(cents: readonly number[], index: number): boolean {
  let sum = cents[index - 1] ?? 0;
  for (const one of cents.slice(0, Math.max(0, index - 1)).reverse()) {
    sum += one;
    if (sum === cents[index]) return true;
  }
  return false;
}

/** The sum that is owed: the likeliest, or else the only one. */
export function amountIn(message: MessageParts, sentences: readonly Finding[], about: readonly Finding[]) {
  const weight = (one: Finding) => (about.includes(one) ? 1 : 0.6) + 0.2 * chanceOf(one, "pay");
  const sums = sentences.flatMap((one) => one.sums.map((sum) => ({ ...sum, rank: sum.owed * weight(one) })));
  const cents = sums.map((sum) => centsOf(wordsAt(message, sum)));
  const [best] = sums
    .map((sum, index) => ({ ...sum, rank: sum.rank * (isTotal(cents, index) ? 2 : 1) }))
    .sort((a, b) => b.rank - a.rank);
  if (!best || (best.rank < 0.2 && (sums.length > 1 || bestChance(about, "pay") < LIKELY))) return undefined;
  const span: Span = { part: best.part, start: best.start, end: best.end };
  return { span, owed: best.owed };
}
