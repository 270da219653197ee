import { sql } from "kysely";
import { compiledOnce, type Store } from "../store.ts";
import { ENROLLED, type OwnerRow } from "./owners.ts";
import { type FleetDatabase, fleetIn, storeOf } from "./tables.ts";
import { liveWorkers } from "./workers.ts";

const selectLongestDue = compiledOnce((db, { now }: { owner: string; now: number }) =>
  fleetIn(db)
    .selectFrom("fleet_steps")
    .innerJoin("minds", "minds.owner", "fleet_steps.owner")
    .innerJoin("fleet_owners", "fleet_owners.owner", "fleet_steps.owner")
    .select([...ENROLLED, "due_at as dueAt"])
    .where("due_at", "<=", now)
    .orderBy("due_at")
    .limit(sql.lit(1))
    // Locking a row reads it afresh, so an owner who was stepped or changed meanwhile is seen as they are now.
    .forUpdate(["minds", "fleet_steps", "fleet_owners"])
    .skipLocked(),
);

/** The owner who has been due longest and is not busy, locked until the transaction ends or its worker dies. */
export const takeLongestDue = async (
  db: FleetDatabase,
  now: number,
): Promise<(OwnerRow & { dueAt: number }) | undefined> => (await selectLongestDue(storeOf(db, ""), { now }))[0];

const update = compiledOnce((db, { owner, at }: { owner: string; at: number }) =>
  fleetIn(db).updateTable("fleet_steps").set({ due_at: at }).where("owner", "=", owner),
);

export async function stepAt(store: Store, at: number): Promise<void> {
  await update(store, { at });
}

/** Makes a step due, and leaves one that is due already its place. */
export async function makeStepDue({ db, owner }: Store, now: number): Promise<void> {
  const later = fleetIn(db).updateTable("fleet_steps").where("owner", "=", owner).where("due_at", ">", now);
  await later.set({ due_at: now }).execute();
}

/** Whether a step has been due since an instant, with a worker there to take it. */
export async function awaitsStep({ db, owner }: Store, since: number): Promise<boolean> {
  const due = fleetIn(db).selectFrom("fleet_steps").where("owner", "=", owner).where("due_at", "<=", since);
  const row = await due
    .where(({ exists }) => exists(liveWorkers(db)))
    .select("owner")
    .executeTakeFirst();
  return row !== undefined;
}

export async function firstDueAt(db: FleetDatabase): Promise<number> {
  const first = fleetIn(db).selectFrom("fleet_steps").select("due_at").orderBy("due_at").limit(1);
  return (await first.executeTakeFirst())?.due_at ?? Number.POSITIVE_INFINITY;
}

export const countOwners = (db: FleetDatabase, now: number) =>
  fleetIn(db)
    .selectFrom("fleet_steps")
    .select(({ fn }) => [
      fn.countAll<number>().as("all"),
      fn.countAll<number>().filterWhere("due_at", "<=", now).as("due"),
    ])
    .executeTakeFirstOrThrow();
