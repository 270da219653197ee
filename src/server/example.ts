import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { silentLog } from "../run/daemon/log.ts";
import { EXAMPLE_SETTINGS, exampleConfig, liveTheWeek, OPENS_AT, PRETEND_EDGES } from "../run/example/week.ts";
import type { World } from "../run/real-world.ts";
import { saveSettings } from "../settings/load.ts";
import { serve } from "./serve.ts";

/** The real daemon in a scratch home, on a clock set back into the example week. Stopping it removes the home. */
export async function serveExample(real: World, opensAt = OPENS_AT) {
  const home = mkdtempSync(join(tmpdir(), "insula-example-"));
  const remove = () => rmSync(home, { recursive: true, force: true });
  try {
    saveSettings(home, EXAMPLE_SETTINGS);
    await liveTheWeek(exampleConfig(home), opensAt);
    const behindMs = real.now() - opensAt;
    const world = { ...real, now: () => real.now() - behindMs };
    const served = await serve(() => exampleConfig(home), { world, log: silentLog, isExample: true }, PRETEND_EDGES);
    return { ...served, home, stop: () => served.stop().finally(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}
