import { sql } from "kysely";
import type { Message } from "../../events/event.ts";
import { senderOf } from "../../gate/instructions/fitting.ts";
import type { KnownSender } from "../../gate/instructions/names.ts";
import { rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

const MOST_MESSAGES = 5000;

const received = (store: Store) =>
  rowsOf(store, "messages").select(["source", "sender", "details"]).where("from_owner", "=", 0).orderBy("at", "desc");

function sendersIn(rows: { source: string; sender: string; details: string }[]): KnownSender[] {
  const senders = rows.map(({ source, sender, details }) => {
    const message: Message = { source, from: sender, ...JSON.parse(details) };
    return { ...senderOf(message), bulk: message.bulk, wrote: true };
  });
  return [...new Map(senders.map((sender) => [JSON.stringify(sender), sender])).values()];
}

/** The senders of the latest messages, and the contacts. */
export async function knownPeople(store: Store): Promise<KnownSender[]> {
  const contacts = await rowsOf(store, "contacts").select(["handle", "name"]).execute();
  const senders = sendersIn(await received(store).limit(MOST_MESSAGES).execute());
  return [...senders, ...contacts.map(({ handle, name }) => ({ handles: [handle], names: [name] }))];
}

/** The senders of any age whose address or name may hold this word, which is of letters and digits. */
export async function sendersLike(store: Store, word: string): Promise<KnownSender[]> {
  // Neither engine folds accents, so any letter stands in for a vowel.
  const pattern = `%${word.replace(/[aeiou]|[^a-z0-9]/g, "_")}%`;
  return sendersIn(
    await received(store).where(sql`lower(sender || details)`, "like", pattern).limit(MOST_MESSAGES).execute(),
  );
}
