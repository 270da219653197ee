import { AggregatorRegistry, Counter, Gauge, Histogram, Registry } from "prom-client";
import { SECOND } from "../../events/time.ts";
import { LANES } from "../../mind/edges/lanes.ts";
import { laneDepths } from "../../store/fleet/jobs.ts";
import { fleetSpentMicros } from "../../store/fleet/spend.ts";
import { countOwners, firstDueAt } from "../../store/fleet/steps.ts";
import type { FleetDatabase } from "../../store/fleet/tables.ts";
import { workersMetrics } from "../../store/fleet/workers.ts";
import { MICROS_A_DOLLAR } from "../../store/mind/ledger.ts";
import { mindEventCounters } from "../daemon/counters.ts";

/** What one worker counts. It leaves them in the database with each heartbeat, so only servers need be scraped. */
export function workerMetrics(worker: string) {
  const registry = new Registry();
  const registers = [registry];
  registry.setDefaultLabels({ worker });
  const lateness = new Histogram({
    name: "insula_step_lateness_seconds",
    help: "From when a step was due to when it began.",
    buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300],
    registers,
  });
  const failures = new Counter({ name: "insula_step_failures_total", help: "Steps that failed.", registers });
  const memory = new Gauge({ name: "insula_worker_memory_bytes", help: "Resident memory.", registers });
  return {
    stepped: (lateMs: number) => lateness.observe(lateMs / SECOND),
    stepFailed: () => failures.inc(),
    count: mindEventCounters(registry),
    report() {
      memory.set(process.memoryUsage.rss());
      return registry.getMetricsAsJSON();
    },
  };
}

export type WorkerMetrics = ReturnType<typeof workerMetrics>;

/** The whole fleet's, the same from any server. None names an owner. */
export async function fleetMetrics(db: FleetDatabase, now: number): Promise<{ type: string; text: string }> {
  const workers = await workersMetrics(db);
  const registry = AggregatorRegistry.aggregate(workers);
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name, help, labelNames, registers: [registry] });

  const owners = await countOwners(db, now);
  gauge("insula_workers", "Workers that are alive.").set(workers.length);
  gauge("insula_owners", "Owners.").set(owners.all);
  gauge("insula_owners_due", "Owners whose step is due.").set(owners.due);
  gauge("insula_step_overdue_seconds", "How long the longest-due step has waited.").set(
    Math.max(0, now - (await firstDueAt(db))) / SECOND,
  );
  gauge("insula_fleet_spent_usd", "Spent or reserved on models, on this UTC day.").set(
    (await fleetSpentMicros(db, now)) / MICROS_A_DOLLAR,
  );
  const depths = await laneDepths(db);
  const depth = gauge("insula_lane_depth", "Jobs on each lane.", "lane", "state");
  for (const lane of LANES) {
    const { all = 0, running = 0 } = depths.find((one) => one.lane === lane) ?? {};
    depth.set({ lane, state: "waiting" }, all - running);
    depth.set({ lane, state: "running" }, running);
  }
  return { type: registry.contentType, text: await registry.metrics() };
}
