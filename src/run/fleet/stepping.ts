import { Unavailable } from "../../events/errors.ts";
import { DAY, SECOND } from "../../events/time.ts";
import { postgresOn } from "../../store/engines/postgres.ts";
import { firstDueAt, stepAt, takeLongestDue } from "../../store/fleet/steps.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import { inTransaction } from "../../store/store.ts";
import { loggable } from "../daemon/log.ts";
import { step, stepCareAlone } from "../work.ts";
import type { Fleet } from "./fleet.ts";
import type { WorkerMetrics } from "./metrics.ts";
import { type Minds, withAfterCommit } from "./minds.ts";

const STEPS_AT_ONCE = 4;
// One look at an index, for the worker as a whole. It bounds how long a new event waits for its step.
const LOOK_EVERY_MS = 50;
const AFTER_A_FAILURE_MS = 10 * SECOND;

/** Steps whichever owner has been due longest, until `signal` aborts. One with a backlog goes to the back each time. */
export async function keepStepping(fleet: Fleet, minds: Minds, metrics: WorkerMetrics, signal: AbortSignal) {
  const { world, log } = fleet.surroundings;
  // A step that a crash of the database undoes is simply taken again. Nothing leaves on its word alone: an act is
  // first claimed, and that commit waits for the disk, which puts every earlier one there too.
  const database = postgresOn(fleet.pool({ max: STEPS_AT_ONCE, options: "-c synchronous_commit=off" }));

  /** False when nobody was due. */
  async function stepOne(): Promise<boolean> {
    let owner: string | undefined;
    try {
      await withAfterCommit((after) =>
        database.transaction().execute(async (db) => {
          const row = await takeLongestDue(db, world.now());
          if (!row) return;
          owner = row.owner;
          callAnother();
          const store = storeOf(db, owner);
          const now = world.now();
          const dueAt = await minds.within(store, row, after, (mind) => step(mind, now));
          await stepAt(store, Math.min(Math.max(dueAt, world.now()), now + DAY));
          metrics.stepped(now - row.dueAt);
        }),
      );
    } catch (error) {
      if (error instanceof Unavailable || owner === undefined) throw error;
      metrics.stepFailed();
      log.error({ owner, error: loggable(error), retryMs: AFTER_A_FAILURE_MS }, "a step failed");
      await inTransaction(storeOf(database, owner), (store) => stepAt(store, world.now() + AFTER_A_FAILURE_MS));
      await minds.transact(owner, false, (mind) => stepCareAlone(mind, world.now()));
    }
    return owner !== undefined;
  }

  // The heartbeat tells of a database that is away.
  const report = (error: unknown) =>
    void (error instanceof Unavailable || log.error({ error: loggable(error) }, "no step could be taken"));

  const steppers = new Set<Promise<void>>();

  function callAnother(): void {
    if (steppers.size >= STEPS_AT_ONCE || signal.aborted) return;
    const stepping = async () => {
      while (!signal.aborted && (await stepOne()));
    };
    const stepper: Promise<void> = stepping()
      .catch(report)
      .finally(() => steppers.delete(stepper));
    steppers.add(stepper);
  }

  while (!signal.aborted) {
    const dueAt = steppers.size < STEPS_AT_ONCE ? await firstDueAt(database).catch(report) : undefined;
    if (dueAt !== undefined && dueAt <= world.now()) callAnother();
    await fleet.pause(LOOK_EVERY_MS, signal);
  }
  await Promise.all(steppers);
}
