import { ioOf } from "../../run/daemon/agent-edges.ts";
import { tryModels } from "../../run/model-trial.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Check } from "./check.ts";

export const models: Check = { about: "Model", run: (config) => tryModels(config, ioOf(realWorld)) };
