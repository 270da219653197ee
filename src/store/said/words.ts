import { markNoticing } from "../noticed/noticings.ts";
import { changing } from "../rows.ts";
import type { Store } from "../store.ts";
import type { Origin, Via } from "../tables.ts";

/** One thing said to the owner. A push's act in the outbox has the word's id as its key. */
export interface Word {
  id: string;
  at: number;
  origin: Origin;
  subject: string;
  via: Via;
  text: string;
  noticing: string | null;
  /** The journal entry that explains it. */
  entry: string;
}

export async function addWord({ db, owner }: Store, word: Word): Promise<void> {
  await db
    .insertInto("words")
    .values({ owner, ...word, noted_at: word.via === "note" ? word.at : null })
    .execute();
}

/** Puts a push on Today. */
export async function leaveAsNote({ db, owner }: Store, id: string, now: number): Promise<void> {
  await db
    .updateTable("words")
    .set({ noted_at: now })
    .where("owner", "=", owner)
    .where("id", "=", id)
    .where("noted_at", "is", null)
    .execute();
}

/** Each word beside what really became of it. */
export const wordsOf = ({ db, owner }: Store) =>
  db
    .selectFrom("words")
    .leftJoin("outbox", (join) => join.onRef("outbox.owner", "=", "words.owner").onRef("outbox.key", "=", "words.id"))
    .select(["id", "words.at", "origin", "subject", "via", "text", "noticing", "entry"])
    .select(["noted_at as notedAt", "status", "ended_at as endedAt", "detail"])
    .select(["done_at as doneAt", "snoozed_until as snoozedUntil"])
    .where("words.owner", "=", owner)
    .orderBy("seq");

export type SaidWord = Awaited<ReturnType<ReturnType<typeof wordsOf>["execute"]>>[number];

export const wordsSince = (store: Store, since: number): Promise<SaidWord[]> =>
  wordsOf(store).where("words.at", ">=", since).execute();

export const wordsOn = (store: Store, subject: string): Promise<SaidWord[]> =>
  wordsOf(store).where("subject", "=", subject).execute();

export const wordWithId = (store: Store, id: string): Promise<SaidWord | undefined> =>
  wordsOf(store).where("id", "=", id).executeTakeFirst();

/** The words that one journal entry explains. A turn's entry has the turn's id. */
export const wordsUnder = (store: Store, entry: string): Promise<SaidWord[]> =>
  wordsOf(store).where("entry", "=", entry).execute();

/** The owner's mark on a word. The gate honours it too, where the word was about a noticing. */
export async function markWord(
  store: Store,
  { id, noticing }: Pick<Word, "id" | "noticing">,
  mark: { done_at?: number; snoozed_until?: number },
  now: number,
): Promise<void> {
  await changing(store, "words").set(mark).where("id", "=", id).execute();
  if (noticing !== null)
    await markNoticing(store, noticing, { ...mark, ...(mark.done_at && { done_news: null }) }, now);
}

/** A list of loose ends that was sent has this before its time as its subject. */
export const LIST_SUBJECT = "loose-ends:";
/** What is kept of one where its lines may not be. */
export const LIST_SENT = "You have loose ends.";
