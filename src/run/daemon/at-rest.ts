import { existsSync } from "node:fs";
import { dropLeftOut } from "../../mind/listening/privacy.ts";
import type { Mind } from "../../mind/mind.ts";
import { inMoment, type Moment } from "../../mind/moment.ts";
import type { Config } from "../../settings/all.ts";
import { fileIn } from "../../settings/home.ts";
import { extractorFor } from "../extractors.ts";
import { openHomeStore } from "../home/home-store.ts";
import type { World } from "../real-world.ts";
import { mindSettings } from "./edges.ts";

type Change = <Result>(work: (moment: Moment) => Promise<Result>) => Promise<Result>;

/** Changes a home's store while no daemon runs, holding its lock. Nothing is stepped, polled or sent. */
export async function withHomeMind(config: Config, world: World, work: (change: Change) => Promise<void>) {
  const { store, close } = await openHomeStore(config.home);
  const settings = mindSettings(config);
  const mind: Mind = {
    store,
    settings,
    extractor: extractorFor(config, world),
    clock: world.now,
    lanes: { queue() {} },
  };
  await work((change) => inMoment(mind, world.now(), change)).finally(close);
}

/** With no daemon to do it, takes what is now left out from the store, so that no export or backup carries it. */
export async function leaveOutAtRest(config: Config, world: World): Promise<void> {
  if (config.databaseUrl === undefined && existsSync(fileIn(config.home, "store")))
    await withHomeMind(config, world, (change) => change(dropLeftOut));
}
