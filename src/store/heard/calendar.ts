import { succeeding } from "../../events/entries.ts";
import type { CalendarEntry } from "../../events/event.ts";
import { compiledOnce, type Store } from "../store.ts";

/** Gives the entry as it now stands, with the time that it moved from. An answer to an unknown entry gives none. */
export async function saveCalendarEntry(store: Store, news: CalendarEntry): Promise<CalendarEntry | undefined> {
  const { db, owner } = store;
  const known = await calendarEntry(store, news.id);
  if (news.answerFrom && !known) return undefined;
  const entry = succeeding(known, news);
  const row = { start_at: entry.start, entry: JSON.stringify(entry) };
  await db
    .insertInto("calendar")
    .values({ owner, id: entry.id, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet(row))
    .execute();
  return entry;
}

export async function calendarEntry({ db, owner }: Store, id: string): Promise<CalendarEntry | undefined> {
  const row = await db
    .selectFrom("calendar")
    .select("entry")
    .where("owner", "=", owner)
    .where("id", "=", id)
    .executeTakeFirst();
  return row && JSON.parse(row.entry);
}

const selectStarting = compiledOnce((db, { owner, since, until }: { owner: string; since: number; until: number }) =>
  db
    .selectFrom("calendar")
    .select("entry")
    .where("owner", "=", owner)
    .where("start_at", ">=", since)
    .where("start_at", "<", until)
    .orderBy("start_at")
    .orderBy("id"),
);

export const entriesStarting = async (store: Store, span: { since: number; until: number }): Promise<CalendarEntry[]> =>
  (await selectStarting(store, span)).map((row) => JSON.parse(row.entry));
