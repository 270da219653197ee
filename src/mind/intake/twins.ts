// Beeper gives a line another id than an export, chat.db or a bridge does, so its copies are known by what they say.
import { handleOf } from "../../events/people.ts";
import { isViaBeeper } from "../../events/source-names.ts";
import { SECOND } from "../../events/time.ts";
import { addDetails, messagesBetween, type StoredMessage } from "../../store/heard/messages.ts";
import type { Store } from "../../store/store.ts";

// An export gives only the minute, and two devices' clocks differ a little.
const APART_MS = 90 * SECOND;
// No two people send the owner so many of the same letters in one minute.
const TELLING_LETTERS = 20;

const networkOf = ({ source }: StoredMessage) => (source === "sms" ? "imessage" : source);

/** One copy may mark its bold with stars, or spell out a link. */
const wordsOf = ({ text }: StoredMessage): string =>
  text.normalize("NFKC").replace(/[\s*_~`\p{Cf}\p{Variation_Selector}]/gu, "");

function namesIn({ fromOwner, from, fromName, to = [], contacts = [], threadName, group }: StoredMessage): string[] {
  const names = fromOwner ? [...to, ...contacts, threadName] : [from, fromName, group ? undefined : threadName];
  return names.filter((name) => name !== undefined).map(handleOf);
}

function isCopy(one: StoredMessage, other: StoredMessage): boolean {
  const words = wordsOf(one);
  if (isViaBeeper(one) === isViaBeeper(other) || networkOf(one) !== networkOf(other) || words !== wordsOf(other))
    return false;
  if (one.fromOwner !== other.fromOwner || words === "") return false;
  if (namesIn(one).some((name) => namesIn(other).includes(name))) return true;
  // The two may know the sender by different names. The owner, though, may well send one text to several people.
  return !one.fromOwner && Boolean(one.group) === Boolean(other.group) && words.length >= TELLING_LETTERS;
}

/** Whether the store holds this line from the other side already. A stored line stands for one copy, and no second. */
export async function hasTwin(store: Store, message: StoredMessage): Promise<boolean> {
  const { id, source, at } = message;
  const near = await messagesBetween(store, at - APART_MS, at + APART_MS);
  if (near.some((one) => one.twin === id)) return true;
  if (near.some((one) => one.id === id && one.source === source)) return false;
  const twin = near.find((one) => !one.twin && isCopy(one, message));
  if (twin) await addDetails(store, twin, { twin: id });
  return twin !== undefined;
}
