import { EventEmitter } from "node:events";
import { runTaskList, type Task, type WorkerEvents, type WorkerPool } from "graphile-worker";
import { DAY, SECOND } from "../../events/time.ts";
import { type Job, LANES, type Lane } from "../../mind/edges/lanes.ts";
import { agendaOf, soonest } from "../../store/agenda.ts";
import { postgresOn } from "../../store/engines/postgres.ts";
import { abandonedJobs, type JobLine, leaveLine, offerJob, takeFirst } from "../../store/fleet/jobs.ts";
import { enrolled } from "../../store/fleet/owners.ts";
import { makeStepDue } from "../../store/fleet/steps.ts";
import { type FleetDatabase, storeOf } from "../../store/fleet/tables.ts";
import { inTransaction, type Store } from "../../store/store.ts";
import { loggable } from "../daemon/log.ts";
import { giveUpOn, runJob } from "../work.ts";
import { type Fleet, silentLogger } from "./fleet.ts";
import type { Minds } from "./minds.ts";

// Each lane holds one to listen for new jobs.
const CONNECTIONS = LANES.length + 3;
// A first sync holds a connection for as long as a batch takes to store, and a push must not wait for one.
const DELIVERY_CONNECTIONS = 4;
// Enough to keep the one extractor busy. More would only wait for it here, where no other worker can take them.
const EXTRACTING_PLACES = 4;
// A job that fails at once, every time, must not spin.
const AFTER_A_FAILURE_MS = 5 * SECOND;
const FETCHED_AT_ONCE = 20;
const REFETCH_AFTER_MS = 100;

type Turn = JobLine & { owner: string; ticket: string };

/** A delivery leaves no work but what is on the agenda, and mostly none, so a burst of alerts is spared a step each. */
async function stepDueAfter({ lane }: JobLine, store: Store, now: number): Promise<number> {
  return lane === "delivery" ? Math.min(Math.max(soonest(await agendaOf(store)), now), now + DAY) : now;
}

/** Ends a job's turn, offers the next in its line and makes a step due, all in one commit. */
function endTurn(
  { surroundings: { world } }: Fleet,
  db: FleetDatabase,
  turn: Turn,
  how: "ran" | "failed" | "abandoned",
) {
  return inTransaction(storeOf(db, turn.owner), async (store) => {
    const job = await leaveLine(store, turn.ticket);
    const lostAt = world.now() + (how === "failed" ? AFTER_A_FAILURE_MS : 0);
    // Unread messages stay in the inbox. To give up on them would let the gate speak before they are read.
    const isLost = how === "failed" || (how === "abandoned" && turn.lane !== "extracting");
    if (job && isLost) await giveUpOn(store, job as Job, lostAt);
    await offerJob(store, turn);
    await makeStepDue(store, await stepDueAfter(turn, store, world.now()));
  });
}

/** Frees the lines that dead workers held. An act that was under way ends unconfirmed, and is never repeated. */
export async function takeOver(fleet: Fleet): Promise<void> {
  for (const turn of await abandonedJobs(fleet.db)) await endTurn(fleet, fleet.db, turn, "abandoned");
}

/** Runs the lanes on graphile-worker, each with places of its own, so that slow agents never hold up a push. */
export function runLanes(fleet: Fleet, minds: Minds, worker: string) {
  const { world, log } = fleet.surroundings;
  const pgPool = fleet.pool({ max: CONNECTIONS });
  const forDelivery = postgresOn(fleet.pool({ max: DELIVERY_CONNECTIONS }));
  const pools = new Set<WorkerPool>();
  let stopping = false;

  const taskFor =
    (lane: Lane): Task =>
    async (payload) => {
      const { owner, line } = payload as { owner: string; line: string };
      const turn = { owner, line, lane, ticket: world.newSecret() };
      const store = storeOf(lane === "delivery" ? forDelivery : fleet.db, owner);
      let how: "ran" | "failed" = "ran";
      try {
        const job = await takeFirst(store, line, { worker, ticket: turn.ticket });
        const row = job && (await enrolled(store));
        if (!row) return;
        await runJob({ ...(await minds.of(row)).mind, store }, job as Job);
      } catch (error) {
        how = "failed";
        if (!stopping) log.error({ owner, lane, error: loggable(error) }, "a job failed");
      }
      await fleet.patiently(() => endTurn(fleet, store.db, turn, how));
    };

  function open(lane: Lane): void {
    const events = new EventEmitter() as WorkerEvents;
    const { workerJobs } = fleet.config;
    const concurrency = lane === "extracting" ? Math.min(workerJobs, EXTRACTING_PLACES) : workerJobs;
    // A backlog that has been fetched ahead would go before live mail that comes later.
    const size = lane === "extracting" ? 1 : Math.min(concurrency, FETCHED_AT_ONCE);
    const worker = {
      pollInterval: SECOND / 2,
      // One fetch serves all of the idle places. What a busy worker has fetched goes back for the others.
      localQueue: {
        size,
        ttl: SECOND,
        // Any new job prompts every lane of every worker to fetch, so a lane that came back short lets some go by.
        refetchDelay: { durationMs: REFETCH_AFTER_MS, threshold: size - 1, maxAbortThreshold: Infinity },
      },
      completeJobBatchDelay: 0,
      failJobBatchDelay: 0,
    };
    const options = { concurrency, events, logger: silentLogger, noHandleSignals: true, preset: { worker } };
    const pool = runTaskList(options, { [lane]: taskFor(lane) }, pgPool);
    pools.add(pool);
    void pool.promise.catch(() => {}).finally(() => pools.delete(pool));
    // A pool ends itself when the database breaks at a bad moment.
    events.once("pool:gracefulShutdown", () => stopping || world.after(SECOND, () => stopping || open(lane)));
  }

  for (const lane of LANES) open(lane);

  return {
    pools: () => [...pools].map(({ id }) => id),
    /** Takes no more jobs, and resolves once those under way have ended. */
    async stop(): Promise<void> {
      stopping = true;
      await Promise.allSettled([...pools].map((pool) => pool.gracefulShutdown()));
    },
  };
}
