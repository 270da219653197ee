import { compiledOnce, type Store } from "../store.ts";
import { flag } from "../tables.ts";
import type { Arrival } from "./inbox.ts";

const insert = compiledOnce((db, row: { owner: string; at: number; earlier: 0 | 1; event: string }) =>
  db.insertInto("backlog").values({ owner: row.owner, at: row.at, earlier: row.earlier, event: row.event }),
);

export async function addToBacklog(store: Store, arrival: Arrival, earlier: boolean): Promise<void> {
  await insert(store, { at: arrival.at, earlier: flag(earlier), event: JSON.stringify(arrival) });
}

/** Removes and returns the oldest, whichever source gave them. */
export async function takeFromBacklog({ db, owner }: Store, most: number) {
  const all = db.selectFrom("backlog").where("owner", "=", owner);
  const rows = await all.select(["seq", "earlier", "event"]).orderBy("at").orderBy("seq").limit(most).execute();
  const taken = rows.map(({ seq }) => seq);
  if (taken.length > 0) await db.deleteFrom("backlog").where("owner", "=", owner).where("seq", "in", taken).execute();
  return rows.map((row) => ({ arrival: JSON.parse(row.event) as Arrival, earlier: row.earlier === 1 }));
}

export async function backlogSize({ db, owner }: Store): Promise<number> {
  const counted = db.selectFrom("backlog").select(({ fn }) => fn.countAll().as("size"));
  return Number((await counted.where("owner", "=", owner).executeTakeFirstOrThrow()).size);
}

/** One row for each source whose events are going into the backlog, until that has been read. */
export const syncsOf = compiledOnce((db, { owner }) =>
  db.selectFrom("syncs").select(["name", "taken", "remaining"]).where("owner", "=", owner),
);

export async function saveSync(
  { db, owner }: Store,
  { name, ...row }: { name: string; taken: number; remaining: number; due_at: number },
): Promise<void> {
  await db
    .insertInto("syncs")
    .values({ owner, name, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "name"]).doUpdateSet(row))
    .execute();
}

export async function endSyncs({ db, owner }: Store): Promise<void> {
  await db.deleteFrom("syncs").where("owner", "=", owner).execute();
}
