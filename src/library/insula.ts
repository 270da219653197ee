// `library` owns what a program may import from the package. `api.ts` ships as its types. It wraps `run` and `drives`,
// and hands out nothing of their insides.
import { today } from "../door/today.ts";
import { UsageError } from "../events/errors.ts";
import { OUTCOMES, parseEvents } from "../events/event.ts";
import { utc } from "../events/time.ts";
import { statusOf } from "../mind/waking/views.ts";
import { openDaemon } from "../run/daemon/daemon.ts";
import type { Edges } from "../run/daemon/edges.ts";
import { silentLog } from "../run/daemon/log.ts";
import { realWorld } from "../run/real-world.ts";
import { loadConfig } from "../settings/load.ts";
import type * as Api from "./api.ts";

function edgesOf({ onWake, onPush }: Api.InsulaOptions): Edges {
  const edges: Edges = {};
  if (onWake) {
    edges.agent = {
      async wake({ id, signals, prompt }) {
        const answer = (await onWake({ id, signals, prompt })) ?? undefined;
        return { status: "sent", outcome: OUTCOMES.find((outcome) => outcome === answer?.outcome) };
      },
    };
  }
  if (onPush) {
    edges.phone = {
      async push({ text }) {
        await onPush({ text });
        return { status: "sent" };
      },
    };
  }
  return edges;
}

export const openInsula: typeof Api.openInsula = async (options) => {
  if (!options.home) throw new UsageError("openInsula needs a home: the folder to keep its store in.");
  const config = loadConfig({ INSULA_HOME: options.home }, options.settings);
  const daemon = await openDaemon(config, { world: realWorld, log: options.log ?? silentLog }, edgesOf(options));
  const { mind } = daemon;
  await daemon.begin();
  return {
    send: async (events) =>
      mind.receive(parseEvents([events].flat().map((event) => ({ ...event, at: event.at ?? utc(mind.now()) })))),
    status: () => mind.look(statusOf),
    today: () => mind.look(({ store, now }) => today(store, now)),
    stop: daemon.stop,
  };
};
