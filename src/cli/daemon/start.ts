import { jsonLog, loggable } from "../../run/daemon/log.ts";
import { realWorld } from "../../run/real-world.ts";
import { serve } from "../../server/serve.ts";
import { loadConfig } from "../../settings/load.ts";
import { VERSION } from "../../settings/version.ts";

export async function start(): Promise<void> {
  const log = await jsonLog();
  const askedToStop = new Promise<string>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, resolve);
  });
  process.on("unhandledRejection", (error) => log.error({ error: loggable(error) }, "a promise was left rejected"));

  const { url, daemon, stop } = await serve(() => loadConfig(process.env), { world: realWorld, log });
  const { home, tz, proactivity } = daemon.config;
  log.info({ url, home, tz, proactivity, version: VERSION, pid: process.pid }, "ready");
  if (process.stdout.isTTY)
    console.log(`Insula is listening on ${url}. Look in with "insula status"; stop with Ctrl-C.`);

  log.info({ signal: await askedToStop }, "stopping");
  await stop();
  log.info({}, "stopped");
  // A wake that was cut short may still hold a socket or a child open.
  process.exit(0);
}
