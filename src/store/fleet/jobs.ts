import { sql } from "kysely";
import type { Store } from "../store.ts";
import { type FleetDatabase, fleetIn } from "./tables.ts";

/**
 * An owner's jobs wait here in lines, and graphile-worker is given one job a line: to run the first. So a line keeps
 * its order across workers, and a flood takes one place in the shared queue. Its own named queues would do the same,
 * but each fetch locks every one of them, which ten thousand owners cannot afford.
 */
export interface JobLine {
  line: string;
  lane: string;
}

type Waiting = JobLine & { kind: string; key: string; tried: number; canWait?: boolean };

const COLUMNS = ["line", "lane", "kind", "key", "tried"] as const;

const jobsIn = ({ db, owner }: Store, line: string) =>
  fleetIn(db).selectFrom("fleet_jobs").where("owner", "=", owner).where("line", "=", line);

/**
 * Asks for the line's first job to be run, unless it has none or that is running. Asking twice does no harm, and the
 * later `canWait` stands.
 */
export async function offerJob(store: Store, { line, lane }: JobLine, canWait = false): Promise<void> {
  const { db, owner } = store;
  const first = jobsIn(store, line).select("worker").orderBy("seq").limit(1);
  await sql`
    select graphile_worker.add_job(${lane}, ${JSON.stringify({ owner, line })},
      job_key => ${`${owner} ${line}`}, job_key_mode => 'preserve_run_at', priority => ${Number(canWait)})
    from (${first}) as first where worker is null`.execute(db);
}

/** Call it under the owner's lock. A job that is waiting already keeps its place. */
export async function joinLine(store: Store, { canWait, ...job }: Waiting): Promise<void> {
  await fleetIn(store.db)
    .insertInto("fleet_jobs")
    .values({ owner: store.owner, ...job })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await offerJob(store, job, canWait);
}

/** Of any number of callers, one gets the line's first job. */
export const takeFirst = (store: Store, line: string, by: { worker: string; ticket: string }) =>
  fleetIn(store.db)
    .updateTable("fleet_jobs")
    .set(by)
    .where("seq", "=", jobsIn(store, line).select("seq").orderBy("seq").limit(1))
    .where("worker", "is", null)
    .returning(COLUMNS)
    .executeTakeFirst();

/** Removes the job that was taken with a ticket, and returns it unless it was gone already. */
export const leaveLine = ({ db, owner }: Store, ticket: string) =>
  fleetIn(db)
    .deleteFrom("fleet_jobs")
    .where("owner", "=", owner)
    .where("ticket", "=", ticket)
    .returning(COLUMNS)
    .executeTakeFirst();

/** The jobs that were being run by workers that are no longer known. */
export const abandonedJobs = (db: FleetDatabase) =>
  fleetIn(db)
    .selectFrom("fleet_jobs")
    .select(["owner", "line", "lane", "ticket"])
    .where("worker", "is not", null)
    .where("worker", "not in", fleetIn(db).selectFrom("fleet_workers").select("id"))
    .$narrowType<{ ticket: string }>()
    .execute();

export const laneDepths = (db: FleetDatabase) =>
  fleetIn(db)
    .selectFrom("fleet_jobs")
    .select(({ fn }) => ["lane", fn.countAll<number>().as("all"), fn.count<number>("worker").as("running")])
    .groupBy("lane")
    .execute();
