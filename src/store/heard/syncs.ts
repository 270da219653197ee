import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";

/** One row for each source whose events are going into the backlog, until that has been read. */
export const syncsOf = compiledOnce((db, { owner }) =>
  db
    .selectFrom("syncs")
    .select(["name", "taken", "remaining", "due_at", "began_at", "unread"])
    .where("owner", "=", owner),
);

export type Sync = Omit<Tables["syncs"], "owner">;

export async function saveSync({ db, owner }: Store, { name, ...row }: Sync): Promise<void> {
  await db
    .insertInto("syncs")
    .values({ owner, name, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "name"]).doUpdateSet(row))
    .execute();
}

export async function endSyncs({ db, owner }: Store): Promise<void> {
  await db.deleteFrom("syncs").where("owner", "=", owner).execute();
}
