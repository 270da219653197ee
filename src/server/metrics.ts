import { Counter, Gauge, Registry } from "prom-client";
import type { MindPort } from "../port/port.ts";
import { mindEventCounters } from "../run/daemon/counters.ts";
import type { Health } from "../run/daemon/loop.ts";

/** Counts from now on, and returns the function that answers a scrape. */
export function metricsOf(mind: MindPort, health: () => Health): () => Promise<{ type: string; text: string }> {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name, help, labelNames, registers });

  const pressure = gauge("insula_drive_pressure", "Each drive's pressure. It fires at 1.", "signal");
  const wakes = gauge("insula_wakes_today", "Wakes of the outside agent on the owner's date.");
  const quiet = gauge("insula_quiet_mode", "1 while quiet mode is on.");
  const healthy = gauge("insula_healthy", "1 while /healthz passes.");
  const memory = gauge("process_resident_memory_bytes", "Resident memory.");
  const cpu = new Counter({ name: "process_cpu_seconds_total", help: "User and system CPU time.", registers });

  mind.watch(mindEventCounters(registry));

  return async () => {
    const status = await mind.drivePressures();
    pressure.reset();
    for (const [signal, drive] of Object.entries(status.drive_pressures)) pressure.set({ signal }, drive.pressure);
    wakes.set(status.wakes_today);
    quiet.set(Number(status.quiet_mode));
    healthy.set(Number(health().ok));
    memory.set(process.memoryUsage.rss());
    const { user, system } = process.cpuUsage();
    cpu.reset();
    cpu.inc((user + system) / 1e6);
    return { type: registry.contentType, text: await registry.metrics() };
  };
}
