// The owner's last choice on each noticing or word, with how things stood before it, so that it can be undone.
import type { OwnDate } from "../../noticing/noticing.ts";
import { markChanged } from "../mind/rhythms.ts";
import { noticingIn, setOwnDate } from "../noticed/noticings.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

type Marked = Pick<Tables["words"], "id" | "done_at" | "snoozed_until">;

/** All that a choice changes on a noticing, its words and their journal entries. */
export interface ChoiceSnapshot {
  noticing?: Marked & { done_news: number | null; ownDate?: OwnDate };
  words: Marked[];
  entries: Pick<Tables["journal"], "id" | "verdict">[];
}

const MARKED = ["id", "done_at", "snoozed_until"] as const;

/** `id` is a noticing's, or a word's that is about none. */
export async function marksOn(store: Store, id: string): Promise<ChoiceSnapshot> {
  const row = await rowsOf(store, "noticings").selectAll().where("id", "=", id).executeTakeFirst();
  const words = rowsOf(store, "words").where(row ? "noticing" : "id", "=", id);
  const entries = rowsOf(store, "journal").where("id", "in", words.select("entry"));
  return {
    noticing: row && {
      id,
      done_at: row.done_at,
      snoozed_until: row.snoozed_until,
      done_news: row.done_news,
      ownDate: noticingIn(row).ownDate,
    },
    words: await words.select(MARKED).orderBy("seq").execute(),
    entries: await entries.select(["id", "verdict"]).orderBy("id").execute(),
  };
}

export async function restoreMarks(
  store: Store,
  { noticing, words, entries }: ChoiceSnapshot,
  now: number,
): Promise<void> {
  for (const { id, ...marks } of words) await changing(store, "words").set(marks).where("id", "=", id).execute();
  for (const { id, verdict } of entries)
    await changing(store, "journal").set({ verdict }).where("id", "=", id).execute();
  if (entries.length > 0) await markChanged(store);
  if (!noticing) return;
  const { id, ownDate, ...marks } = noticing;
  await changing(store, "noticings").set(marks).where("id", "=", id).execute();
  await setOwnDate(store, id, ownDate, now);
}

export type ChoiceRow = Omit<Tables["choices"], "owner">;

export async function keepChoice({ db, owner }: Store, { id, ...row }: ChoiceRow): Promise<void> {
  await db
    .insertInto("choices")
    .values({ owner, id, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet(row))
    .execute();
}

export const takeChoice = (store: Store, id: string): Promise<ChoiceRow | undefined> =>
  removing(store, "choices").where("id", "=", id).returningAll().executeTakeFirst();

/** Newest first. */
export const lastChoices = (store: Store, most: number): Promise<ChoiceRow[]> =>
  rowsOf(store, "choices").selectAll().orderBy("at", "desc").orderBy("id").limit(most).execute();
