import type { Message } from "../../events/event.ts";
import { handleOf, isName } from "../../events/people.ts";
import { stemOf, wordSet, wordsOf } from "../language/terms.ts";

const TITLES = wordSet("the mr mrs ms miss dr prof professor sir madam coach aunty auntie uncle");

export const nameWords = (name: string): string[] =>
  wordsOf(name.replace(/^([^,]+), ([^,]+)$/, "$2 $1")).filter((word) => word.length > 1 && !TITLES.has(word));

/** A first name alone is weak evidence, and is marked with `~`. */
function keysOf(who: string | undefined): string[] {
  if (!who) return [];
  const name = nameWords(isName(who) ? who : who.includes("@") ? who.replace(/@.*/, "") : "");
  return [handleOf(who), ...(name.length > 1 ? [name.join(" ")] : []), ...(name[0] ? [`~${name[0]}`] : [])];
}

const MOST_RECIPIENTS = 6;

/** The ways of knowing whoever is on the other side of a message. */
export function partiesTo(message: Message & { fromOwner: boolean; contacts?: string[] }, service: boolean): string[] {
  const chatName = message.source !== "mail" && !message.group ? message.threadName : undefined;
  if (message.fromOwner)
    return [
      ...new Set(
        [...(message.to ?? []).slice(0, MOST_RECIPIENTS), ...(message.contacts ?? []), chatName].flatMap(keysOf),
      ),
    ];
  const address = service ? [handleOf(message.from)] : keysOf(message.from);
  return [...new Set([...address, ...[message.fromName, chatName].flatMap(keysOf)])];
}

/** "Surely" by an address, number or whole name; "perhaps" by a first name. */
export function sameParty(one: readonly string[], other: readonly string[]): "surely" | "perhaps" | undefined {
  const common = one.filter((key) => other.includes(key));
  if (common.length === 0) return undefined;
  return common.some((key) => !key.startsWith("~")) ? "surely" : "perhaps";
}

const partyWords = new WeakMap<readonly string[], string[]>();

/** The stems of a party's names. Every message is set beside every open fact, so they are worked out once. */
export function partyWordsOf({ people }: { people: readonly string[] }): string[] {
  const words =
    partyWords.get(people) ??
    people.flatMap((key) => (key.includes("@") ? [] : key.replace("~", "").split(" "))).map(stemOf);
  partyWords.set(people, words);
  return words;
}
