import { sql } from "kysely";
import { type FleetDatabase, fleetIn } from "./tables.ts";

export const DEAD_AFTER_SECONDS = 7;

const lastBeatOfTheLiving = sql<Date>`now() - ${sql.lit(DEAD_AFTER_SECONDS)} * interval '1 second'`;

export const liveWorkers = (db: FleetDatabase) =>
  fleetIn(db).selectFrom("fleet_workers").select("id").where("beat_at", ">", lastBeatOfTheLiving);

export async function beat(db: FleetDatabase, id: string, pools: string[], metrics: object[]): Promise<void> {
  const row = { beat_at: sql<Date>`now()`, pools: JSON.stringify(pools), metrics: JSON.stringify(metrics) };
  await fleetIn(db)
    .insertInto("fleet_workers")
    .values({ id, ...row })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
    .execute();
}

/** graphile-worker would keep their jobs locked for four hours. */
export async function unlockPools(db: FleetDatabase, pools: string[]): Promise<void> {
  if (pools.length > 0) await sql`select graphile_worker.force_unlock_workers(${pools})`.execute(db);
}

/** Forgets the workers that have stopped beating, and the one named, and frees the jobs that they had fetched. */
export const buryWorkers = (database: FleetDatabase, leaving = ""): Promise<string[]> =>
  database.transaction().execute(async (db) => {
    const dead = await fleetIn(db)
      .deleteFrom("fleet_workers")
      .where((eb) => eb("beat_at", "<=", lastBeatOfTheLiving).or("id", "=", leaving))
      .returning(["id", "pools"])
      .execute();
    await unlockPools(
      db,
      dead.flatMap(({ pools }) => JSON.parse(pools)),
    );
    return dead.map(({ id }) => id);
  });

/** What each live worker last reported of itself. */
export const workersMetrics = async (db: FleetDatabase): Promise<object[][]> =>
  (await liveWorkers(db).select("metrics").execute()).map(({ metrics }) => JSON.parse(metrics));
