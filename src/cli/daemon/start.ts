import { realWorld } from "../../run/real-world.ts";
import { serve } from "../../server/serve.ts";
import { loadConfig } from "../../settings/load.ts";
import { VERSION } from "../../settings/version.ts";
import { runUntilStopped } from "./process.ts";

export async function start(): Promise<void> {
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
