import type { DriveState } from "../drives/state.ts";
import { compiledOnce, type Store } from "./store.ts";

export async function addMind({ db, owner }: Store): Promise<void> {
  await db
    .insertInto("minds")
    .values({ owner, facts_revision: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const selectDrives = compiledOnce((db, { owner }) =>
  db.selectFrom("minds").select("drives").where("owner", "=", owner),
);

export async function storedDrives(store: Store): Promise<DriveState | undefined> {
  const [row] = await selectDrives(store, {});
  return row?.drives ? JSON.parse(row.drives) : undefined;
}

const updateDrives = compiledOnce((db, { owner, drives }: { owner: string; drives: string }) =>
  db.updateTable("minds").set({ drives }).where("owner", "=", owner),
);

export async function saveDrives(store: Store, drives: DriveState): Promise<void> {
  await updateDrives(store, { drives: JSON.stringify(drives) });
}
