import { sql } from "kysely";
import { addMind } from "../drives/minds.ts";
import { removeAllRows } from "../keeping/owned.ts";
import type { Store } from "../store.ts";
import { type FleetDatabase, fleetIn } from "./tables.ts";

/** An owner's settings as they are stored. */
export interface OwnerRow {
  owner: string;
  name: string;
  settings: string;
  sealed: string | null;
  keyId: string | null;
  revision: number;
}

export const ENROLLED = ["fleet_owners.owner", "name", "settings", "sealed", "key_id as keyId", "revision"] as const;

const owners = (db: FleetDatabase) => fleetIn(db).selectFrom("fleet_owners").select(ENROLLED);

type NewOwner = Pick<OwnerRow, "name" | "keyId"> & { tokenDigest: string };

/** False when the name is taken. Call it in a transaction. */
export async function addOwner(store: Store, { name, tokenDigest, keyId }: NewOwner, now: number): Promise<boolean> {
  const { db, owner } = store;
  const added = await fleetIn(db)
    .insertInto("fleet_owners")
    .values({ owner, name, token_digest: tokenDigest, settings: "{}", key_id: keyId, revision: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .returning("owner")
    .executeTakeFirst();
  if (!added) return false;
  await addMind(store);
  await fleetIn(db).insertInto("fleet_steps").values({ owner, due_at: now }).execute();
  return true;
}

export const enrolled = ({ db, owner }: Store): Promise<OwnerRow | undefined> =>
  owners(db).where("owner", "=", owner).executeTakeFirst();

/** By id, or by name in any case. */
export const ownerCalled = (db: FleetDatabase, called: string): Promise<OwnerRow | undefined> =>
  owners(db)
    .where((eb) => eb("owner", "=", called).or(sql`lower(name)`, "=", sql`lower(${called})`))
    .executeTakeFirst();

export const ownerWithToken = (db: FleetDatabase, digest: string) =>
  fleetIn(db)
    .selectFrom("fleet_owners")
    .select((eb) => ["owner", eb("token_digest", "=", digest).as("isOwn")])
    .where((eb) => eb("token_digest", "=", digest).or("agent_token_digest", "=", digest))
    .executeTakeFirst();

export const anySealedUnderNoKey = (db: FleetDatabase): Promise<OwnerRow | undefined> =>
  owners(db).where("sealed", "is not", null).where("key_id", "is", null).limit(1).executeTakeFirst();

/** A page of them, by id. */
export const ownersAfter = (db: FleetDatabase, owner: string, most: number): Promise<OwnerRow[]> =>
  owners(db).where("owner", ">", owner).orderBy("owner").limit(most).execute();

export const allOwners = (db: FleetDatabase) =>
  owners(db)
    .innerJoin("fleet_steps", "fleet_steps.owner", "fleet_owners.owner")
    .select("due_at as dueAt")
    .orderBy("name")
    .execute();

type Change =
  Pick<OwnerRow, "settings" | "sealed" | "keyId"> | { token_digest: string } | { agent_token_digest: string };

export async function changeOwner({ db, owner }: Store, change: Change): Promise<void> {
  const columns =
    "sealed" in change ? { settings: change.settings, sealed: change.sealed, key_id: change.keyId } : change;
  await fleetIn(db)
    .updateTable("fleet_owners")
    .set((eb) => ({ ...columns, revision: eb("revision", "+", 1) }))
    .where("owner", "=", owner)
    .execute();
}

/** For a secret that is renewed and means the same, so that no mind need be made again. */
export async function resealOwner({ db, owner }: Store, sealed: string | null): Promise<void> {
  await fleetIn(db).updateTable("fleet_owners").set({ sealed }).where("owner", "=", owner).execute();
}

/** Call it in a transaction. */
export async function removeOwner(store: Store): Promise<void> {
  await fleetIn(store.db).deleteFrom("fleet_owners").where("owner", "=", store.owner).execute();
  await removeAllRows(store);
}
