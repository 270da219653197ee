// What the fleet's benchmarks share: PostgreSQL with fsync on, two built workers, and a stand-in for the phones.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../../src/events/time.ts";
import { LATE_AFTER_MS } from "../../src/mind/care/care.ts";
import { silentLog } from "../../src/run/daemon/log.ts";
import { Fleet } from "../../src/run/fleet/fleet.ts";
import { realWorld } from "../../src/run/real-world.ts";
import type { OwnSettings } from "../../src/settings/fleet/owner-settings.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { realPostgres } from "../../test/peers/postgres.ts";

export const ALERT_AIM_SECONDS = 5;
const ZONE = "America/Chicago";

/** Of these processes, and apart from that of their children, those that have ended too. It needs Linux. */
function cpuMs(pids: number[]): { own: number; children: number } {
  const total = { own: 0, children: 0 };
  for (const pid of readdirSync("/proc")) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").map(Number) ?? [];
      const ms = (from: number, to: number) => fields.slice(from, to).reduce((sum, ticks) => sum + 10 * ticks, 0);
      if (pids.includes(fields[1] ?? 0)) total.children += ms(11, 15);
      if (!pids.includes(Number(pid))) continue;
      total.own += ms(11, 13);
      total.children += ms(13, 15);
    } catch {
      // It is no process, or has ended meanwhile.
    }
  }
  return total;
}

export async function until(done: () => Promise<boolean> | boolean, everyMs = 100): Promise<void> {
  const giveUpAt = Date.now() + 10 * MINUTE;
  while (!(await done())) {
    if (Date.now() > giveUpAt) throw new Error("The workers did not finish in ten minutes.");
    await sleep(everyMs);
  }
}

/** "half within …, 99 in 100 within …" */
export function spread(delaysMs: number[]): string {
  const sorted = delaysMs.toSorted((a, b) => a - b);
  const [half, most, all] = [0.5, 0.99, 1].map((share) =>
    ((sorted[Math.ceil(sorted.length * share) - 1] ?? Number.NaN) / SECOND).toFixed(2),
  );
  return `half within ${half} s, 99 in 100 within ${most} s, all within ${all} s`;
}

export type Rig = Awaited<ReturnType<typeof fleetRig>>;

export async function fleetRig() {
  const cluster = await realPostgres(["shared_buffers=256MB"]);
  /** When each owner's dose alerts reached their phone. */
  const alertedAt = new Map<string, number[]>();
  const ntfy = createServer(async (request, response) => {
    const { topic, message } = (await json(request)) as { topic: string; message: string };
    if (message.includes("dose has not been logged"))
      alertedAt.set(topic, [...(alertedAt.get(topic) ?? []), Date.now()]);
    response.end('{"id":"1"}');
  });
  await once(ntfy.listen(0, "127.0.0.1"), "listening");
  const env = {
    INSULA_DATABASE_URL: cluster.urlOf("postgres"),
    INSULA_FLEET_KEY: realWorld.newSecret(),
    INSULA_FLEET_ALLOW: "127.0.0.1",
    INSULA_HOME: "/nonexistent",
    NO_LOG_SUCCESS: "1",
  };
  const fleet = new Fleet(loadConfig(env), { world: realWorld, log: silentLog });
  const pool = fleet.pool({ max: 1 });
  const sql = async (text: string, ...values: unknown[]) => (await pool.query(text, values)).rows;
  let workers: ChildProcess[] = [];
  const pids = () => workers.map(({ pid }) => pid ?? 0);

  /** In place of those that are running. */
  async function twoWorkers(...args: string[]): Promise<void> {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
    if (args.length === 0) return;
    workers = [1, 2].map(() => spawn(process.execPath, args, { env, stdio: ["ignore", "ignore", "pipe"] }));
    await Promise.all(workers.map(({ stderr }) => stderr && once(stderr, "data")));
  }

  return {
    sql,
    alertedAt,
    twoWorkers,
    none:
      (from: string, ...values: unknown[]) =>
      async () =>
        (await sql(`select from ${from} limit 1`, ...values)).length === 0,

    /** None of them has a step due. */
    async enrol(owners: string[], settingsOf: (owner: string) => OwnSettings = () => ({})): Promise<void> {
      await fleet.prepare();
      const { port } = ntfy.address() as AddressInfo;
      const rows = owners.map((owner) => {
        const own = { tz: ZONE, ownerChannel: "ntfy", ntfyUrl: `http://127.0.0.1:${port}/${owner}` };
        const empty = { owner, settings: "{}", sealed: null, keyId: null };
        return fleet.settings.stored(empty, { ...own, ...settingsOf(owner) }, realWorld.newSecret());
      });
      const given = 'json_to_recordset($1) as given(owner text, settings text, sealed text, "keyId" text)';
      await sql(
        `insert into fleet_owners select owner, owner, owner, null, settings, sealed, 1, "keyId" from ${given}`,
        JSON.stringify(rows),
      );
      await sql("insert into minds (owner) select owner from fleet_owners");
      await sql("insert into fleet_steps select owner, $1 from fleet_owners", Number.MAX_SAFE_INTEGER);
    },

    /** Gives each of these owners a dose that falls late at that instant. */
    async planAlerts(alerts: { owner: string; at: number }[]): Promise<void> {
      const due = alerts.map(({ owner, at }) => {
        const id = `pill-${at}`;
        const item = { type: "care", id, at: 0, title: "Pill", slots: [], zone: ZONE, nextSlotAt: at - LATE_AFTER_MS };
        return { owner, at, id, item: JSON.stringify(item) };
      });
      await sql(
        `with due as (select * from json_to_recordset($1) as due(owner text, at bigint, id text, item text)),
          added as (insert into care select owner, id, item, at from due)
          update fleet_steps set due_at = least(due_at, at) from due where due.owner = fleet_steps.owner`,
        JSON.stringify(due),
      );
    },

    /** In milliseconds so far. A worker's children are its extractor and its reader of PDFs. */
    cpu() {
      const [ofWorkers, ofDatabase] = [cpuMs(pids()), cpuMs([cluster.pid()])];
      return { workers: ofWorkers.own, extractors: ofWorkers.children, database: ofDatabase.own + ofDatabase.children };
    },

    largerWorkerMb(): number {
      const kib = pids().map((pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]));
      return Math.round(Math.max(...kib) / 1024);
    },

    async close(): Promise<void> {
      await twoWorkers();
      await fleet.close();
      ntfy.close();
      await cluster.remove();
    },
  };
}
