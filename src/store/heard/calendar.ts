import type { CalendarEntry } from "../../events/event.ts";
import { compiledOnce, type Store } from "../store.ts";

export async function saveCalendarEntry({ db, owner }: Store, entry: CalendarEntry): Promise<void> {
  const row = { start_at: entry.start, entry: JSON.stringify(entry) };
  await db
    .insertInto("calendar")
    .values({ owner, id: entry.id, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet(row))
    .execute();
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
