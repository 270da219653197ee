import { HOUR } from "../../events/time.ts";
import { sameThread } from "../../noticing/noticing.ts";
import { HIDDEN } from "../../secrets/span.ts";
import { citedMessage, type StoredMessage } from "../../store/heard/messages.ts";
import { reworded, rewordMessage } from "../../store/keeping/rewording.ts";
import { dropTracesSince } from "../../store/mind/turns.ts";
import type { StoreContext } from "../moment.ts";
import { asPattern } from "../quoting.ts";
import type { OpinionAnswer } from "./answer.ts";
import type { OpinionInput } from "./prompt.ts";

// As long as the shortest PIN.
const LEAST_CHARACTERS = 4;

/** Replaces the value wherever it stands whole, and not as a part of a longer word. */
function hiding(value: string): (text: string) => string {
  const literal = asPattern(value).replace(/\s+/g, "\\s+");
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, "giu");
  return (text) => text.replace(whole, HIDDEN);
}

/**
 * Replaces each secret that the model names, if it stands in a new message of the owner's that the model cites. Anyone
 * can put words before the model, so it reaches only the lines of that thread that were shown.
 * Gives back the answer and what was shown, without those secrets.
 */
export async function hideNamedSecrets({ store }: StoreContext, given: { answer: OpinionAnswer; shown: OpinionInput }) {
  let { answer, shown } = given;
  for (const { value, message: id } of given.answer.secrets) {
    if (value.length < LEAST_CHARACTERS || HIDDEN.includes(value.toLowerCase())) continue;
    const reword = hiding(value);
    const holdsIt = ({ subject = "", text }: StoredMessage) => [subject, text].some((part) => reword(part) !== part);
    const sent = shown.fresh.find((message) => message.fromOwner && message.id === id && holdsIt(message));
    if (!sent) continue;

    const lines = [...shown.fresh, ...shown.context].filter((line) => sameThread(line, sent) && holdsIt(line));
    for (const line of lines) await rewordMessage(store, (await citedMessage(store, line)) ?? line, reword);
    // Any turn since may have been shown it.
    const since = Math.min(...lines.map(({ at }) => at)) - HOUR;
    await dropTracesSince(store, since);

    const hidden = (line: StoredMessage) => (lines.includes(line) ? reworded(line, reword) : line);
    shown = { ...shown, fresh: shown.fresh.map(hidden), context: shown.context.map(hidden) };
    answer = { ...answer, found: answer.found.map((one) => one && { ...one, quote: one.quote && reword(one.quote) }) };
  }
  return { answer, shown };
}
