import { markNoticing } from "../noticed/noticings.ts";
import { changing, rowsOf } from "../rows.ts";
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

export const allWords = (store: Store): Promise<SaidWord[]> => wordsOf(store).execute();

export const wordsSince = (store: Store, since: number): Promise<SaidWord[]> =>
  wordsOf(store).where("words.at", ">=", since).execute();

export const wordsOn = (store: Store, subject: string): Promise<SaidWord[]> =>
  wordsOf(store).where("subject", "=", subject).execute();

export const wordsAbout = (store: Store, noticing: string): Promise<SaidWord[]> =>
  wordsOf(store).where("noticing", "=", noticing).execute();

const newestFirst = (store: Store, most: number) => wordsOf(store).clearOrderBy().orderBy("seq", "desc").limit(most);

/** Newest first. */
export const lastWordsOn = (store: Store, subject: string, most: number): Promise<SaidWord[]> =>
  newestFirst(store, most).where("subject", "=", subject).execute();

/** Newest first. */
export const lastWordsAfter = (store: Store, at: number, most: number): Promise<SaidWord[]> =>
  newestFirst(store, most).where("words.at", ">", at).execute();

/**
 * The notes, or else the other words, that came or ended a snooze after `since` and are not marked done, newest first.
 * One that a later note on the same noticing has replaced is left out.
 */
export function unmarkedWords(store: Store, { noted, since, most }: { noted: boolean; since: number; most: number }) {
  const after = (column: "at" | "noted_at" | "snoozed_until") =>
    rowsOf(store, "words").select("seq").where(column, ">", since);
  // Each half of a union has its index, where an "or" would read every word ever said. Both filter on the owner.
  return newestFirst(store, most)
    .clearWhere()
    .where("seq", "in", after(noted ? "noted_at" : "at").unionAll(after("snoozed_until")))
    .where("noted_at", noted ? "is not" : "is", null)
    .where("done_at", "is", null)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("words as later")
            .select("later.id")
            .whereRef("later.owner", "=", "words.owner")
            .whereRef("later.subject", "=", "words.subject")
            .whereRef("later.noticing", "=", "words.noticing")
            .whereRef("later.seq", ">", "words.seq")
            .where("later.noted_at", "is not", null),
        ),
      ),
    )
    .execute();
}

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

/** Marks every word done whose subject begins so. */
export async function markSubjectsDone(store: Store, beginning: string, now: number): Promise<void> {
  await changing(store, "words")
    .set({ done_at: now })
    .where("subject", "like", `${beginning}%`)
    .where("done_at", "is", null)
    .execute();
}

/** A list of loose ends that was sent has this before its time as its subject. */
export const LIST_SUBJECT = "loose-ends:";
/** What is kept of one where its lines may not be. */
export const LIST_SENT = "You have loose ends.";
