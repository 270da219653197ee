import { reachOf } from "../../run/daemon/agent-edges.ts";
import { modelsFrom } from "../../run/daemon/model-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Check } from "./check.ts";

export const models: Check = {
  about: "Model",
  async run(config) {
    // This throws when a model lacks its key, its address or its price.
    await modelsFrom(config, reachOf(realWorld));
    return [...new Set([config.model, config.noticerModel])].flatMap((name) =>
      name ? [{ verdict: "ok", says: `${name} has the settings that it needs. No call was made.` }] : [],
    );
  },
};
