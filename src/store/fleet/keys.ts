// Which key each owner is under, and which keys the running processes have. A key's id tells nothing of the key.
import { sql } from "kysely";
import { type FleetDatabase, fleetIn } from "./tables.ts";

const PROGRAM = "insula";
const ADDING_AN_OWNER = sql`hashtext('insula adds an owner')`;

export const keysInUse = (db: FleetDatabase) =>
  fleetIn(db)
    .selectFrom("fleet_owners")
    .select(({ fn }) => ["key_id as keyId", fn.countAll<number>().as("owners")])
    .groupBy("key_id")
    .execute();

/** For the owners who are under none. */
export async function recordKey(db: FleetDatabase, id: string): Promise<void> {
  await fleetIn(db).updateTable("fleet_owners").set({ key_id: id }).where("key_id", "is", null).execute();
}

/** The old one while any owner is under it, since a process may not have the new one yet. Call it in a transaction. */
export async function keyForNewOwner(db: FleetDatabase, { id, oldId }: { id: string | null; oldId: string | null }) {
  if (!oldId) return id;
  await sql`select pg_advisory_xact_lock_shared(${ADDING_AN_OWNER})`.execute(db);
  const under = fleetIn(db).selectFrom("fleet_owners").select("owner").where("key_id", "=", oldId).limit(1);
  return (await under.executeTakeFirst()) ? oldId : id;
}

/** Resolves once every transaction that has called `keyForNewOwner` has ended. */
export async function awaitNewOwners(db: FleetDatabase): Promise<void> {
  await sql`select pg_advisory_xact_lock(${ADDING_AN_OWNER})`.execute(db);
}

/** What a process's connections are called. A server and a worker each keep one open for as long as they run. */
export const connectionName = (keyId: string | null): string => `${PROGRAM} ${keyId ?? ""}`.trim();

/** The addresses of the processes whose current key is another. */
export async function hostsWithout(db: FleetDatabase, keyId: string): Promise<string[]> {
  const { rows } = await sql<{ host: string }>`
    select distinct coalesce(host(client_addr), 'this machine') as host from pg_stat_activity
    where datname = current_database() and split_part(application_name, ' ', 1) = ${PROGRAM}
      and application_name <> ${connectionName(keyId)}
    order by 1`.execute(db);
  return rows.map(({ host }) => host);
}
