// `run` owns the wiring: it picks the clock, the store and the edges for the daemon, a fleet, a replay or an
// evaluation, and drives each through `work.ts`. It may use all but the ways in (`cli`, `server`, `set-up`,
// `library`). This is the daemon.
import { SECOND } from "../../events/time.ts";
import type { MindAccess } from "../../mind/access.ts";
import { pushUnrecordedDoses, UNRECORDED } from "../../mind/care/unrecorded.ts";
import { endLostPolls } from "../../mind/listening/polls.ts";
import { dropLeftOut } from "../../mind/listening/privacy.ts";
import type { Mind, MindEvent } from "../../mind/mind.ts";
import { inMoment, type Moment } from "../../mind/moment.ts";
import { ingest } from "../../mind/pipeline.ts";
import { endBackOff } from "../../mind/waking/wakes.ts";
import type { Config } from "../../settings/all.ts";
import { ERASURE } from "../../store/keeping/erasure.ts";
import { extractorFor } from "../extractors.ts";
import { openHomeStore } from "../home/home-store.ts";
import { localLanes } from "../lanes.ts";
import { endLostActs, runJob, step } from "../work.ts";
import { type Edges, edgesFrom, mindSettings, type Surroundings } from "./edges.ts";
import { logFieldsOf, loggable } from "./log.ts";
import { type Health, Loop } from "./loop.ts";
import { watchListeners } from "./prompts.ts";
import { Upkeep } from "./upkeep.ts";

// A wake may run for ten minutes, and a stop cannot wait for that. The next start ends it as unconfirmed.
const STOP_WAIT_MS = 3 * SECOND;

export interface Daemon {
  readonly mind: MindAccess;
  readonly config: Config;
  /** Nothing is stepped, polled or sent before this. */
  begin(): Promise<void>;
  health(): Health;
  /** Takes up new settings. On a UsageError the old ones stay. */
  reconfigure(config: Config): Promise<void>;
  stop(): Promise<void>;
}

/** One owner's mind on a running clock, holding its home's lock. `ownEdges` stand in place of the settings' ones. */
export async function openDaemon(first: Config, surroundings: Surroundings, ownEdges: Edges = {}): Promise<Daemon> {
  const { world, log } = surroundings;
  const stopping = new AbortController();
  const edgesOf = async (config: Config) => ({
    ...(await edgesFrom(config, surroundings, stopping.signal)),
    ...ownEdges,
  });
  const edges = await edgesOf(first);
  const { store, database, fallbackLog, close } = await (surroundings.openStore ?? openHomeStore)(
    first.home,
    world.now(),
  );
  const watchers = new Set<(mindEvent: MindEvent) => void>();
  let config = first;
  let stopped: Promise<void> | undefined;

  const upkeep = database && new Upkeep({ world, log, store, database, mind: () => port, config: () => config });

  const lanes = localLanes(
    async (job) => {
      if (stopped) return;
      // That one changes nothing that a step reads, and the step that it stirred would only fail and queue it again.
      await (job === UNRECORDED ? pushUnrecordedDoses(mind) : runJob(mind, job).finally(() => loop.stir()));
    },
    (error, { kind, key }) => stopped ?? log.error({ kind, key, error: loggable(error) }, "a job failed"),
  );

  function announce(mindEvent: MindEvent): void {
    if (mindEvent.type !== "typing" && mindEvent.type !== "changed") log.info(logFieldsOf(mindEvent), mindEvent.type);
    if (mindEvent.type === "act" && mindEvent.kind === ERASURE) upkeep?.hurry();
    for (const watcher of watchers) {
      try {
        watcher(mindEvent);
      } catch (error) {
        log.error({ error: loggable(error) }, "a watcher failed");
      }
    }
  }

  let extractor = extractorFor(config, world);
  const mind: Mind = {
    extractor,
    ...edges,
    store,
    fallbackLog,
    settings: mindSettings(config),
    clock: world.now,
    lanes,
    watch: announce,
    tripped: (error) =>
      log.error({ error: loggable(error) }, "the extractor failed on an event, which was passed over"),
  };

  const loop: Loop = new Loop(
    {
      step: (now) => step(mind, now).finally(() => upkeep?.keepUp()),
      failed(error, retryMs) {
        log.error({ error: loggable(error), retryMs }, "a step failed");
        lanes.queue(UNRECORDED);
      },
      tickMs: () => config.tickSeconds * SECOND,
    },
    world,
  );

  async function look<Result>(work: (moment: Moment) => Promise<Result> | Result): Promise<Result> {
    await loop.settled();
    return inMoment(mind, world.now(), async (moment) => work(moment));
  }

  const changed = () => announce({ type: "changed", at: world.now() });

  const port: MindAccess = {
    now: world.now,
    async receive(events, options) {
      const intake = await ingest(mind, events, options);
      loop.stirForArrivals();
      changed();
      return intake;
    },
    look,
    async change(work) {
      const result = await look(work);
      loop.stir();
      changed();
      return result;
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => void watchers.delete(watcher);
    },
  };

  let unwatch = () => {};
  function watchAnew(): void {
    unwatch();
    unwatch = watchListeners(mind, surroundings);
  }

  const forAWhile = (work: Promise<unknown>) =>
    new Promise<void>((resolve) => {
      const callOff = world.after(STOP_WAIT_MS, resolve);
      void work.then(callOff).then(resolve);
    });

  async function stop(): Promise<void> {
    unwatch();
    await loop.stop();
    await forAWhile(Promise.all([lanes.drained(), upkeep?.stop()]));
    stopping.abort();
    extractor.close();
    await close();
  }

  return {
    mind: port,
    get config() {
      return config;
    },
    async begin() {
      watchAnew();
      // The lock is ours, so whoever claimed an act is gone.
      await port.change(async (moment) => {
        for (const mend of [endLostActs, endLostPolls, dropLeftOut]) await mend(moment);
      });
      await loop.settled();
    },
    health: () => loop.health(),
    async reconfigure(next) {
      const { agent, phone, ...rest } = await edgesOf(next);
      await port.change((moment) => {
        endBackOff(moment);
        if (next.extractorFolder !== config.extractorFolder) {
          extractor.close();
          extractor = extractorFor(next, world);
          mind.extractor = extractor;
        }
        config = next;
        Object.assign(mind, { ...rest, agent, phone, settings: mindSettings(next) });
        watchAnew();
      });
      await port.change(dropLeftOut);
    },
    stop() {
      stopped ??= stop();
      return stopped;
    },
  };
}
