import { markChanged } from "../mind/rhythms.ts";
import { deedsOf } from "../mind/turns.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { type SaidWord, wordsOf } from "./words.ts";

/** What it did is no part of an entry: that is read from the words' real fates, so it cannot be wrong. */
export interface JournalEntry {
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
  { id, at, wake, whyILooked, whatINoticed, why }: JournalEntry,
): Promise<void> {
  await db
    .insertInto("journal")
    .values({ owner, id, at, wake, why_looked: whyILooked, what_noticed: whatINoticed, why })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** A turn's own account of its entry, if it has one. A part that is missing stays as code wrote it. */
export async function explainEntry(
  store: Store,
  id: string,
  { whatINoticed, why }: Partial<JournalEntry>,
): Promise<void> {
  if (whatINoticed || why)
    await changing(store, "journal").set({ what_noticed: whatINoticed, why }).where("id", "=", id).execute();
}

/** One entry, or the page that follows one. */
export type JournalQuery = { id?: string; after?: string };

/** The last entries, newest first, each with its words and deeds. */
export async function lastEntries(store: Store, most: number, { id, after }: JournalQuery = {}) {
  let last = rowsOf(store, "journal").orderBy("at", "desc").orderBy("id").limit(most);
  if (id !== undefined) last = last.where("id", "=", id);
  if (after !== undefined) {
    const at = rowsOf(store, "journal").select("at").where("id", "=", after);
    last = last.where("at", "<=", at).where((eb) => eb("at", "<", at).or("id", ">", after));
  }
  const entries = await last
    .select(["id", "at", "wake", "why_looked as whyILooked", "what_noticed as whatINoticed", "why", "verdict"])
    .execute();
  const words = new Map<string, SaidWord[]>(entries.map(({ id }) => [id, []]));
  for (const word of await wordsOf(store).where("entry", "in", last.select("id")).execute())
    words.get(word.entry)?.push(word);
  const deeds = await deedsOf(store).where("deeds.turn", "in", last.select("id")).execute();
  return entries.map((entry) => ({
    ...entry,
    words: words.get(entry.id) ?? [],
    deeds: deeds.filter(({ turn }) => turn === entry.id),
  }));
}

/** Those of these ids that have an entry. Give at least one. */
export async function entriesAmong(store: Store, ids: string[]): Promise<Set<string>> {
  const entries = await rowsOf(store, "journal").select("id").where("id", "in", ids).execute();
  return new Set(entries.map(({ id }) => id));
}

/** The gist of each of the last entries, newest first. */
export const entriesAfter = (store: Store, at: number, most: number) =>
  rowsOf(store, "journal")
    .select(["wake", "what_noticed", "verdict"])
    .where("at", ">", at)
    .orderBy("at", "desc")
    .limit(most)
    .execute();

/** False when there is no such entry. */
export async function setVerdict(store: Store, id: string, verdict: "right_call" | "wrong_call"): Promise<boolean> {
  const judged = await changing(store, "journal").set({ verdict }).where("id", "=", id).returning("id").execute();
  if (judged.length > 0) await markChanged(store);
  return judged.length > 0;
}

/** Verdicts that no wake has read as they now stand, newest entry first. */
export const unreadVerdicts = (store: Store, most: number) =>
  rowsOf(store, "journal")
    .select(["id", "wake", "what_noticed as whatINoticed", "why", "verdict"])
    .where("verdict", "is not", null)
    .where((eb) => eb("verdict_read", "is", null).or("verdict_read", "!=", eb.ref("verdict")))
    .orderBy("at", "desc")
    .limit(most)
    .execute();

export async function markVerdictsRead(store: Store, read: { id: string; verdict: string | null }[]): Promise<void> {
  for (const { id, verdict } of read)
    await changing(store, "journal").set({ verdict_read: verdict }).where("id", "=", id).execute();
}
