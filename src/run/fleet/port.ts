import { SECOND } from "../../events/time.ts";
import type { MindAccess } from "../../mind/access.ts";
import { inMoment, type Moment } from "../../mind/moment.ts";
import { ingest } from "../../mind/pipeline.ts";
import { awaitsStep } from "../../store/fleet/steps.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import type { Fleet } from "./fleet.ts";
import type { Minds } from "./minds.ts";

const WAIT_FOR_STEP_MS = 2 * SECOND;
const ASK_AGAIN_MS = 20;
// Writes that never let go of the owner's lock would keep their own step out, and their dose alerts with it.
const MAKE_WAY = { afterMs: SECOND, forMs: 250 };

/** One owner's mind as a server reaches it. It writes and stirs, and leaves every step to the workers. */
export function fleetPort(fleet: Fleet, minds: Minds, owner: string, watch: MindAccess["watch"]): MindAccess {
  const { world } = fleet.surroundings;

  async function stepped(dueSince: number, patienceMs: number): Promise<void> {
    const untilMs = world.elapsedMs() + patienceMs;
    while (world.elapsedMs() < untilMs && (await awaitsStep(storeOf(fleet.db, owner), dueSince)))
      await fleet.pause(ASK_AGAIN_MS);
  }

  const inAMoment =
    (stirs: boolean) =>
    async <Result>(work: (moment: Moment) => Promise<Result> | Result): Promise<Result> => {
      await stepped(world.now(), WAIT_FOR_STEP_MS);
      return minds.transact(owner, stirs, (mind) => inMoment(mind, world.now(), async (moment) => work(moment)));
    };

  return {
    now: world.now,
    async receive(events, options) {
      await stepped(world.now() - MAKE_WAY.afterMs, MAKE_WAY.forMs);
      return minds.transact(owner, true, (mind) => ingest(mind, events, options));
    },
    look: inAMoment(false),
    change: inAMoment(true),
    watch,
  };
}
