import type { Fact } from "../../noticing/facts.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import type { StoredMessage } from "../heard/messages.ts";
import { reindexMessage } from "../mind/search.ts";
import type { OpenFacts } from "../noticed/facts.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { among, noticingsCiting, quotedBy } from "./quotes.ts";

export interface Rewording {
  reword(text: string): string;
  /** The stems of the words that go. */
  stems: readonly string[];
}

// The fields of a message, a noticing or a fact that hold a message's words. The others hold ids and kinds.
const QUOTING = new Set(["text", "line", "claim", "gist", "title", "venue"]);
const STEMMED = new Set(["terms", "names"]);

export function reworded<Kept extends StoredMessage | Noticing | Fact>(kept: Kept, { reword, stems }: Rewording): Kept {
  const without = (terms: string[]) => terms.filter((term) => !stems.includes(term));
  return JSON.parse(JSON.stringify(kept), function (this: { type?: string }, field, value) {
    if (value === null) return value;
    if (QUOTING.has(field) || (field === "subject" && this.type === "message")) return reword(value);
    if (field === "parts") return value.map(without);
    return STEMMED.has(field) ? without(value) : value;
  });
}

/** A noticing, and what was said and journaled about it. The gate is not asked again. */
async function rewordNoticing(store: Store, id: string, rewording: Rewording): Promise<void> {
  const kept = await rowsOf(store, "noticings").select("noticing").where("id", "=", id).executeTakeFirstOrThrow();
  const noticing = JSON.stringify(reworded(JSON.parse(kept.noticing) as Noticing, rewording));
  await changing(store, "noticings").set({ noticing }).where("id", "=", id).execute();
  const { reword } = rewording;
  for (const word of await rowsOf(store, "words")
    .select(["id", "text", "entry"])
    .where("noticing", "=", id)
    .execute()) {
    await changing(store, "words")
      .set({ text: reword(word.text) })
      .where("id", "=", word.id)
      .execute();
    const entry = await rowsOf(store, "journal").selectAll().where("id", "=", word.entry).executeTakeFirst();
    if (!entry) continue;
    const texts = { what_noticed: reword(entry.what_noticed), why: reword(entry.why) };
    await changing(store, "journal").set(texts).where("id", "=", entry.id).execute();
  }
}

/** Takes words out of stored messages, and out of what the noticer made of them. What was open stays open. */
export async function rewordMessages(store: Store, facts: OpenFacts, messages: StoredMessage[], rewording: Rewording) {
  for (const message of messages) {
    const { source, id, subject = null, text } = reworded(message, rewording);
    const row = changing(store, "messages").set({ subject, text }).where("id", "=", id).where("source", "=", source);
    for (const { seq } of await row.returning("seq").execute()) await reindexMessage(store, seq);
  }
  for (const id of await noticingsCiting(store, messages)) await rewordNoticing(store, id, rewording);

  const isReworded = among(messages);
  await facts.catchUp(store);
  for (const fact of facts.at(Number.NEGATIVE_INFINITY)) {
    const next = fact.type === "talk" || quotedBy(fact).some(isReworded) ? reworded(fact, rewording) : fact;
    if (JSON.stringify(next) !== JSON.stringify(fact)) await facts.keep(store, next);
  }
}
