import { jsonLog, type Log, loggable } from "../run/daemon/log.ts";

/** Runs what `begin` starts until the process is told to stop. It returns the function that stops it. */
export async function runUntilStopped(begin: (log: Log) => Promise<() => Promise<void>>): Promise<void> {
  const log = await jsonLog();
  const askedToStop = new Promise<string>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, resolve);
  });
  process.on("unhandledRejection", (error) => log.error({ error: loggable(error) }, "a promise was left rejected"));

  const stop = await begin(log);
  log.info({ signal: await askedToStop }, "stopping");
  await stop();
  log.info({}, "stopped");
  // A wake that was cut short may still hold a socket or a child open.
  process.exit(0);
}
