import type { Store } from "./store.ts";
import { type SaidWord, wordsOf } from "./words.ts";

/** What it did is no part of an entry: that is read from the words' real fates, so it cannot be wrong. */
export interface Entry {
  id: string;
  at: number;
  /** The reason that it was awake. */
  wake: string;
  whyILooked: string;
  whatINoticed: string;
  why: string;
}

export async function addEntry(
  { db, owner }: Store,
  { id, at, wake, whyILooked, whatINoticed, why }: Entry,
): Promise<void> {
  await db
    .insertInto("journal")
    .values({ owner, id, at, wake, why_looked: whyILooked, what_noticed: whatINoticed, why })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The last entries, newest first, each with its words. */
export async function lastEntries(store: Store, most: number) {
  const last = store.db
    .selectFrom("journal")
    .where("owner", "=", store.owner)
    .orderBy("at", "desc")
    .orderBy("id")
    .limit(most);
  const entries = await last
    .select(["id", "at", "wake", "why_looked as whyILooked", "what_noticed as whatINoticed", "why", "verdict"])
    .execute();
  const words = new Map<string, SaidWord[]>(entries.map(({ id }) => [id, []]));
  for (const word of await wordsOf(store).where("entry", "in", last.select("id")).execute())
    words.get(word.entry)?.push(word);
  return entries.map((entry) => ({ ...entry, words: words.get(entry.id) ?? [] }));
}

/** False when there is no such entry. */
export async function setVerdict(
  { db, owner }: Store,
  id: string,
  verdict: "right_call" | "wrong_call",
): Promise<boolean> {
  const entry = db.updateTable("journal").where("owner", "=", owner).where("id", "=", id);
  return (await entry.set({ verdict }).returning("id").execute()).length > 0;
}
