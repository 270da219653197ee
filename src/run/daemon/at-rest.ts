import type { Mind } from "../../mind/mind.ts";
import { inMoment, type Moment } from "../../mind/moment.ts";
import type { Config } from "../../settings/all.ts";
import { OpenFacts } from "../../store/noticed/facts.ts";
import type { World } from "../real-world.ts";
import { mindSettings } from "./edges.ts";
import { openHomeStore } from "./home-store.ts";

type Change = <Result>(work: (moment: Moment) => Promise<Result>) => Promise<Result>;

/** Changes a home's store while no daemon runs, holding its lock. Nothing is stepped, polled or sent. */
export async function withHomeMind(config: Config, world: World, work: (change: Change) => Promise<void>) {
  const { store, close } = await openHomeStore(config.home);
  const settings = mindSettings(config);
  const mind: Mind = { store, settings, facts: new OpenFacts(), clock: world.now, lanes: { queue() {} } };
  await work((change) => inMoment(mind, world.now(), change)).finally(close);
}
