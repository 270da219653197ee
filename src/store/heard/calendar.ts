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

/** The entry as it will stand once the news of it that waits in the inbox is taken in. */
export async function entryAsLastHeard(store: Store, id: string): Promise<CalendarEntry | undefined> {
  const rows = await store.db
    .selectFrom("inbox")
    .select("event")
    .where("owner", "=", store.owner)
    .where("type", "=", "calendar")
    .where(({ eb, fn, val }) => eb(fn("replace", ["event", val(JSON.stringify(id)), val("")]), "<>", eb.ref("event")))
    .orderBy("at")
    .orderBy("seq")
    .execute();
  return rows
    .map((row): CalendarEntry => JSON.parse(row.event))
    .filter((news) => news.id === id && !news.answerFrom)
    .reduce<CalendarEntry | undefined>(succeeding, await calendarEntry(store, id));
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

/** Those that began earlier and are not over, too. */
export const entriesDuring = async (store: Store, { since, until }: { since: number; until: number }) =>
  (await entriesStarting(store, { since: 0, until })).filter(({ start, end }) => start >= since || end > since);

const selectNextStart = compiledOnce((db, { owner, after }: { owner: string; after: number }) =>
  db
    .selectFrom("calendar")
    .select("start_at")
    .where("owner", "=", owner)
    .where("start_at", ">", after)
    .orderBy("start_at")
    .limit(1),
);

/** Infinity when there is none. */
export const nextStartAfter = async (store: Store, after: number): Promise<number> =>
  (await selectNextStart(store, { after }))[0]?.start_at ?? Infinity;
