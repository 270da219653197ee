import { type Generated, type Kysely, Migrator, sql } from "kysely";
import type { Json } from "../columns.ts";
import { migrate } from "../engines/migrate.ts";
import type { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

/** What only a fleet has. An owner's rows here are written under the lock on their mind. */
interface FleetTables {
  fleet_owners: {
    owner: string;
    name: string;
    token_digest: string;
    agent_token_digest: string | null;
    settings: Json;
    /** The settings that hold credentials, encrypted. */
    sealed: string | null;
    /** Names the key that seals and signs for this owner. Null while the fleet has none. */
    key_id: string | null;
    /** Counts changes of the settings. */
    revision: number;
  };
  /** Apart from the owner's row, which is wide, because every step writes it. */
  fleet_steps: { owner: string; due_at: number };
  /** Only the first job of a line is ever run. `worker` and `ticket` are set while it is. */
  fleet_jobs: {
    seq: Generated<number>;
    owner: string;
    line: string;
    lane: string;
    kind: string;
    key: string;
    tried: number;
    worker: string | null;
    ticket: string | null;
  };
  /** `beat_at` is by the database's clock. `pools` are the names that it goes by in graphile-worker. */
  fleet_workers: { id: string; beat_at: Date; pools: Json; metrics: Json };
  /** By UTC day, in millionths of a dollar. */
  fleet_spend: { day: number; micros: number };
}

export type FleetDatabase = Kysely<Tables>;

export const fleetIn = (db: FleetDatabase) => db as unknown as Kysely<FleetTables & Pick<Tables, "minds">>;

export const storeOf = (db: FleetDatabase, owner: string): Store => ({ db, engine: "postgres", owner });

/** A released migration is never edited: a change of format is a new number. */
const MIGRATIONS = {
  "001-the-fleet": sql`
    create table fleet_owners (
      owner text primary key, name text not null, token_digest text not null unique, agent_token_digest text unique,
      settings text not null, sealed text, revision integer not null);
    create unique index fleet_owners_by_name on fleet_owners (lower(name));

    create table fleet_steps (owner text primary key references fleet_owners on delete cascade, due_at bigint not null)
      with (autovacuum_vacuum_scale_factor = 0.02);
    create index fleet_steps_by_due_at on fleet_steps (due_at);

    create table fleet_jobs (
      seq bigserial primary key, owner text not null references fleet_owners on delete cascade,
      line text not null, lane text not null, kind text not null, key text not null, tried bigint not null,
      worker text, ticket text, unique (owner, line, key, tried));
    create index fleet_jobs_by_worker on fleet_jobs (worker) where worker is not null;

    create table fleet_workers (
      id text primary key, beat_at timestamptz not null, pools text not null, metrics text not null);

    create table fleet_spend (day integer primary key, micros bigint not null);

    -- Room on each page lets a step rewrite the drives in place.
    alter table minds set (fillfactor = 70)`,
  "002-keys": sql`alter table fleet_owners add column key_id text`,
};

/** Kysely holds a lock in the database meanwhile, so processes that start together migrate one after another. */
export async function migrateFleet(db: FleetDatabase): Promise<void> {
  await migrate(db, "postgres");
  const migrations = Object.entries(MIGRATIONS).map(([name, statements]) => [
    name,
    { up: (migrating: FleetDatabase) => statements.execute(migrating) },
  ]);
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => Object.fromEntries(migrations) },
    migrationTableName: "fleet_migration",
    migrationLockTableName: "fleet_migration_lock",
  }).migrateToLatest();
  if (error) throw error;
}
