import type { MindTables } from "../mind-tables.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

export type Rhythm = Omit<MindTables["rhythms"], "owner">;

export const rhythmsOf = (store: Store) => rowsOf(store, "rhythms").select(["name", "due_at", "changed", "mark"]);

export async function saveRhythm({ db, owner }: Store, rhythm: Rhythm): Promise<void> {
  await db
    .insertInto("rhythms")
    .values({ owner, ...rhythm })
    .onConflict((conflict) => conflict.columns(["owner", "name"]).doUpdateSet(rhythm))
    .execute();
}

/** Something happened that the nightly and the pulse have not seen. */
export async function markChanged(store: Store): Promise<void> {
  await changing(store, "rhythms").set({ changed: 1 }).where("changed", "=", 0).execute();
}

/** The pulse's mark is when a surface was last looked at. */
export async function markSurfaceSeen(store: Store, now: number): Promise<void> {
  await changing(store, "rhythms").set({ mark: now }).where("name", "=", "pulse").execute();
}
