import { describe, Unavailable } from "../../events/errors.ts";
import type { Log } from "../../run/daemon/log.ts";
import { Fleet } from "../../run/fleet/fleet.ts";
import { realWorld } from "../../run/real-world.ts";
import { loadConfig } from "../../settings/load.ts";
import { VERSION } from "../../settings/version.ts";
import { runUntilStopped } from "../process.ts";

const fleetWith = (log: Log) => new Fleet(loadConfig(process.env), { world: realWorld, log });

/** Goes on to `begin` once the database is there. What no wait can mend, such as a wrong key, ends the process. */
function oncePrepared(fleet: Fleet, begin: () => Promise<object>): void {
  const { log } = fleet.surroundings;
  let said = false;
  const prepare = () =>
    fleet.prepare().catch((error: unknown) => {
      if (error instanceof Unavailable && !said) log.warn({ detail: error.message }, "waiting for the database");
      said = true;
      throw error;
    });
  fleet
    .patiently(prepare)
    .then(begin)
    .then(
      (fields) => log.info({ ...fields, version: VERSION, pid: process.pid }, "ready"),
      (error) => {
        console.error(`insula: ${describe(error)}`);
        process.exit(2);
      },
    );
}

export const startServer = () =>
  runUntilStopped(async (log) => {
    const fleet = fleetWith(log);
    const { url, begin, stop } = await (await import("../../server/fleet.ts")).serveFleet(fleet);
    oncePrepared(fleet, () => begin().then(() => ({ url })));
    return stop;
  });

export const work = () =>
  runUntilStopped(async (log) => {
    const fleet = fleetWith(log);
    const { startWorker } = await import("../../run/fleet/worker.ts");
    let worker: Awaited<ReturnType<typeof startWorker>> | undefined;
    oncePrepared(fleet, async () => {
      worker = await startWorker(fleet);
      return { worker: worker.id };
    });
    return async () => worker?.stop();
  });
