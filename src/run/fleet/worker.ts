import { DEFAULT_DRIVES } from "../../drives/table.ts";
import { Unavailable } from "../../events/errors.ts";
import { SECOND } from "../../events/time.ts";
import { postgresOn } from "../../store/engines/postgres.ts";
import { beat, buryWorkers, DEAD_AFTER_SECONDS, unlockPools } from "../../store/fleet/workers.ts";
import { logFieldsOf, loggable } from "../daemon/log.ts";
import type { Fleet } from "./fleet.ts";
import { runLanes, takeOver } from "./lanes.ts";
import { workerMetrics } from "./metrics.ts";
import { Minds } from "./minds.ts";
import { announcer } from "./news.ts";
import { keepStepping } from "./stepping.ts";

const BEAT_EVERY_MS = SECOND;
// A wake may run for ten minutes, and a stop cannot wait for that. It then ends unconfirmed.
const STOP_WAIT_MS = 3 * SECOND;

/** Steps owners and runs their jobs, beside any number of others. The database must have been prepared. */
export async function startWorker(fleet: Fleet): Promise<{ id: string; stop(): Promise<void> }> {
  const { world, log } = fleet.surroundings;
  const id = world.newSecret().slice(0, 12);
  const metrics = workerMetrics(id);
  const passOn = announcer(fleet);
  const minds = await Minds.open(fleet, (owner, mindEvent) => {
    passOn(owner, mindEvent);
    // Owners name drives of their own, and no name of theirs may become a series.
    const isOwnDrive = mindEvent.type === "signal" && !Object.hasOwn(DEFAULT_DRIVES, mindEvent.signal);
    metrics.count(isOwnDrive ? { ...mindEvent, signal: "other" } : mindEvent);
    if (mindEvent.type === "word" || mindEvent.type === "act")
      log.info({ owner, ...logFieldsOf(mindEvent) }, mindEvent.type);
  });

  // A connection of its own, so that a busy worker does not pass for a dead one.
  const pulse = postgresOn(fleet.pool({ max: 1, query_timeout: 5 * SECOND }));
  await fleet.patiently(() => beat(pulse, id, [], []));
  const lanes = runLanes(fleet, minds, id);
  const [stopping, stopped] = [new AbortController(), new AbortController()];

  let steadySinceMs: number | undefined = world.elapsedMs();

  async function beatOnce(): Promise<void> {
    try {
      await beat(pulse, id, lanes.pools(), await metrics.report());
      if (steadySinceMs !== undefined) return;
      // A fetch that broke off may have locked jobs that never arrived. One that is running still holds its line.
      await unlockPools(pulse, lanes.pools());
      steadySinceMs = world.elapsedMs();
      log.info({}, "the database is back");
    } catch (error) {
      if (steadySinceMs !== undefined) log.warn({ error: loggable(error) }, "waiting for the database");
      steadySinceMs = undefined;
    }
  }

  async function lookForTheDead(): Promise<void> {
    // While the database was away nobody could beat, so the others get the time to.
    if (steadySinceMs === undefined || world.elapsedMs() - steadySinceMs < DEAD_AFTER_SECONDS * SECOND) return;
    try {
      for (const worker of await buryWorkers(fleet.db)) log.warn({ worker }, "taking over from a dead worker");
      await takeOver(fleet);
    } catch (error) {
      if (!(error instanceof Unavailable)) log.error({ error: loggable(error) }, "a takeover failed");
    }
  }

  async function repeat(work: () => Promise<void>): Promise<void> {
    while (!stopped.signal.aborted) {
      await work();
      await fleet.pause(BEAT_EVERY_MS, stopped.signal);
    }
  }

  const stepping = keepStepping(fleet, minds, metrics, stopping.signal);
  const upkeep = Promise.all([repeat(beatOnce), repeat(lookForTheDead)]);

  return {
    id,
    async stop() {
      stopping.abort();
      await Promise.race([Promise.all([stepping, lanes.stop()]), fleet.pause(STOP_WAIT_MS, stopped.signal)]);
      stopped.abort();
      await upkeep;
      await buryWorkers(fleet.db, id)
        .then(() => takeOver(fleet))
        .catch(() => {});
    },
  };
}
