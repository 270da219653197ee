import type { DriveState } from "../../drives/state.ts";
import { compiledOnce, type Store } from "../store.ts";

export async function addMind({ db, owner }: Store): Promise<void> {
  await db
    .insertInto("minds")
    .values({ owner })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const selectDrives = compiledOnce((db, { owner }) =>
  db.selectFrom("minds").select("drives").where("owner", "=", owner),
);

// Most steps read back just what the last one wrote, and a state is never changed in place.
let lastSaved: { json: string; drives: DriveState } | undefined;

export async function storedDrives(store: Store): Promise<DriveState | undefined> {
  const [row] = await selectDrives(store, {});
  if (!row?.drives) return undefined;
  return row.drives === lastSaved?.json ? lastSaved.drives : JSON.parse(row.drives);
}

const updateDrives = compiledOnce((db, { owner, drives }: { owner: string; drives: string }) =>
  db.updateTable("minds").set({ drives }).where("owner", "=", owner),
);

export async function saveDrives(store: Store, drives: DriveState): Promise<void> {
  lastSaved = { json: JSON.stringify(drives), drives };
  await updateDrives(store, { drives: lastSaved.json });
}

const selectRestore = compiledOnce((db, { owner }) =>
  db.selectFrom("minds").select("restored_at").where("owner", "=", owner),
);

export const restoredAt = async (store: Store): Promise<number | null> =>
  (await selectRestore(store, {}))[0]?.restored_at ?? null;
