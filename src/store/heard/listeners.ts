import type { Updateable } from "kysely";
import { changing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";

const COLUMNS = [
  "name",
  "fingerprint",
  "login",
  "polls",
  "due_at as dueAt",
  "heard_at as heardAt",
  "failures",
  "detail",
] as const;

const selectAll = compiledOnce((db, { owner }) =>
  db.selectFrom("listeners").select(COLUMNS).where("owner", "=", owner),
);

/** One row a listener, however often it polls. */
export const listenerRows = (store: Store) => selectAll(store, {});

/** The rows whose names begin so, with their cursors. */
export const listenersNamed = (store: Store, beginning: string) =>
  rowsOf(store, "listeners")
    .select(["name", "fingerprint", "polls", "cursor"])
    .where("name", "like", `${beginning}%`)
    .orderBy("name")
    .execute();

/** Begins a listener afresh. Its count of polls moves on, so that a poll of the old source is dropped. */
export function resetListener({ db, owner }: Store, name: string, fingerprint: string, polls: number) {
  const fresh = { fingerprint, polls, cursor: null, due_at: 0, heard_at: null, failures: 0, detail: null };
  return db
    .insertInto("listeners")
    .values({ owner, name, ...fresh })
    .onConflict((conflict) => conflict.columns(["owner", "name"]).doUpdateSet(fresh))
    .returning(COLUMNS)
    .executeTakeFirstOrThrow();
}

/** Changes the row only while its count of polls is the one given, and returns it if so. */
export function changeListener(
  { db, owner }: Store,
  { name, polls }: { name: string; polls: number },
  change: Updateable<Tables["listeners"]>,
) {
  return db
    .updateTable("listeners")
    .set(change)
    .where("owner", "=", owner)
    .where("name", "=", name)
    .where("polls", "=", polls)
    .returning(["cursor", "failures", "detail"])
    .executeTakeFirst();
}

/** Makes every listener due that is not backing off. */
export async function makeHealthyDue(store: Store, now: number): Promise<void> {
  await changing(store, "listeners").set({ due_at: now }).where("failures", "=", 0).execute();
}

/** Undefined until this very listener has been heard. */
export async function cursorOf(
  { db, owner }: Store,
  listener: { name: string; fingerprint: string },
): Promise<unknown> {
  const row = await db
    .selectFrom("listeners")
    .select("cursor")
    .where("owner", "=", owner)
    .where("name", "=", listener.name)
    .where("fingerprint", "=", listener.fingerprint)
    .executeTakeFirst();
  return row?.cursor ? JSON.parse(row.cursor) : undefined;
}
