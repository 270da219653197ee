import { HOUR } from "../events/time.ts";
import type { SaidWord } from "../store/said/words.ts";

const PUSHES_AN_HOUR = 3;

const FILLER = new Set(["a", "an", "the", "now", "still", "just"]);

const wordsIn = (text: string): string[] =>
  (text.toLowerCase().match(/-?\d+(?:\.\d+)?|[\p{L}\p{M}]+|\p{S}/gu) ?? []).filter((word) => !FILLER.has(word));

/** An agent's reports share most of their words, and one word is often the news. So only the same words repeat. */
export function saysTheSame(one: string, other: string): boolean {
  const [a, b] = [wordsIn(one).join(" "), wordsIn(other).join(" ")];
  return one === other || (a !== "" && a === b);
}

/** A figure that has neither doubled nor halved, as from 91% to 92%, is the same state. */
function changesState(before: string, after: string): boolean {
  const [was, is] = [wordsIn(before), wordsIn(after)];
  const differs = (word: string, index: number) => {
    const ratio = Number(word) / Number(was[index]);
    return word !== was[index] && !(ratio > 0.5 && ratio < 2);
  };
  return was.length !== is.length || is.some(differs);
}

/** Why an agent's urgent word is only a note, if it is. `earlier` is all that it has said on the subject. */
export function whyOnlyANote(text: string, earlier: SaidWord[], now: number): string | undefined {
  // A push that waits for morning counts until it has gone, or a night's worth would arrive at once.
  const pushes = earlier.filter(({ via }) => via === "push");
  if (pushes.filter(({ endedAt }) => (endedAt ?? now) > now - HOUR).length >= PUSHES_AN_HOUR)
    return `This subject has had its ${PUSHES_AN_HOUR} pushes of the hour.`;
  const sincePushed = earlier.slice(earlier.findLastIndex(({ via }) => via === "push"));
  const isNag = earlier.length >= 2 && pushes.length > 0 && !sincePushed.some((word) => changesState(word.text, text));
  return isNag ? "This subject has had its follow-up, and its state has not changed." : undefined;
}
