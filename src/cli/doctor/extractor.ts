import { extractorFor } from "../../run/extractors.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Check } from "./check.ts";

export const extractor: Check = {
  about: "Extractor",
  async run(config) {
    const apart = extractorFor(config, realWorld);
    await apart.privacyOf("Hello").finally(apart.close);
    return [{ verdict: "ok", says: "Its model is whole, and runs on this machine." }];
  },
};
