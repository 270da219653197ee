import type { MindTables } from "../mind-tables.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

export type Rhythm = Omit<MindTables["rhythms"], "owner">;

const rhythmsOf = (store: Store) => rowsOf(store, "rhythms").select(["name", "due_at", "changed", "mark"]);

/** Soonest first. */
export const allRhythms = (store: Store) => rhythmsOf(store).orderBy("due_at").execute();

/** By name. */
export const dueRhythms = (store: Store, now: number) =>
  rhythmsOf(store).where("due_at", "<=", now).orderBy("name").execute();

export async function dropRhythms(store: Store): Promise<void> {
  await removing(store, "rhythms").execute();
}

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

/** Undefined while there is no pulse. */
export const surfaceSeenAt = async (store: Store): Promise<number | undefined> =>
  (await rhythmsOf(store).where("name", "=", "pulse").executeTakeFirst())?.mark;
