import { UsageError } from "../../events/errors.ts";
import { realWorld } from "../../run/real-world.ts";
import { serve } from "../../server/serve.ts";
import { loadConfig } from "../../settings/load.ts";
import { VERSION } from "../../settings/version.ts";
import { runUntilStopped } from "../process.ts";

async function run(): Promise<void> {
  if (loadConfig(process.env).databaseUrl) return (await import("../fleet/processes.ts")).startServer();
  await runUntilStopped(async (log) => {
    const { url, daemon, stop } = await serve(() => loadConfig(process.env), { world: realWorld, log });
    const { home, tz, proactivity } = daemon.config;
    log.info({ url, home, tz, proactivity, version: VERSION, pid: process.pid }, "ready");
    if (process.stdout.isTTY)
      console.log(`Insula is listening on ${url}. Look in with "insula status"; stop with Ctrl-C.`);
    return stop;
  });
}

export async function start({ launchd }: { launchd?: boolean }): Promise<void> {
  try {
    await run();
  } catch (error) {
    if (!launchd || !(error instanceof UsageError)) throw error;
    console.error(`insula: ${error.message}\nOnce that is mended, run: launchctl kickstart gui/$(id -u)/insula`);
    process.exit(0);
  }
}
