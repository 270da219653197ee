import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { loadavg } from "node:os";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { restingDrives } from "../src/drives/state.ts";
import { MINUTE, SECOND } from "../src/events/time.ts";
import { LATE_AFTER_MS } from "../src/mind/care/care.ts";
import { silentLog } from "../src/run/daemon/log.ts";
import { Fleet } from "../src/run/fleet/fleet.ts";
import { realWorld } from "../src/run/real-world.ts";
import { loadConfig } from "../src/settings/load.ts";
import { realPostgres } from "../test/peers/postgres.ts";

const OWNERS = Number(process.env.BENCH_OWNERS ?? 10_000);
// The steps, and the empty jobs, that are timed.
const TIMED = Math.ceil(OWNERS * 0.3);
const ZONE = "America/Chicago";
const AIMS = { shareOfEmpty: 1 / 3, alertSeconds: 5 };

/** Each is a share of the owners, whose alerts fall due evenly over so many seconds. */
const ALERTS = [
  { share: 0.05, overSeconds: 20 },
  { share: 0.01, overSeconds: 0 },
  { share: 0.05, overSeconds: 0 },
  { share: 0.1, overSeconds: 0 },
];

// As many at once as a worker has steps. With "batched", it fetches and completes a hundred to a query.
const EMPTY_WORKER = `
  const batching = { localQueue: { size: 100 }, completeJobBatchDelay: 0 };
  require("graphile-worker").run({
    connectionString: process.env.INSULA_DATABASE_URL, concurrency: 4, taskList: { empty() {} },
    preset: { worker: process.argv[1] === "batched" ? batching : {} },
  }).then(() => console.error('"ready"'));`;

/** Of these processes and their children, those that have ended too. It needs Linux. */
function cpuMs(pids: number[]): number {
  const ticks = readdirSync("/proc").flatMap((pid) => {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").map(Number) ?? [];
      return pids.includes(Number(pid)) || pids.includes(fields[1] ?? 0) ? fields.slice(11, 15) : [];
    } catch {
      return [];
    }
  });
  return ticks.reduce((sum, part) => sum + part, 0) * 10;
}

async function until(done: () => Promise<boolean> | boolean): Promise<void> {
  const giveUpAt = Date.now() + 10 * MINUTE;
  while (!(await done())) {
    if (Date.now() > giveUpAt) throw new Error("The workers did not finish in ten minutes.");
    await sleep(100);
  }
}

export async function benchFleet(): Promise<void> {
  const cluster = await realPostgres(["shared_buffers=256MB"]);
  const arrivedAt = new Map<string, number[]>();
  const ntfy = createServer(async (request, response) => {
    const { topic } = (await json(request)) as { topic: string };
    arrivedAt.set(topic, [...(arrivedAt.get(topic) ?? []), Date.now()]);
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
  const none =
    (from: string, ...values: unknown[]) =>
    async () =>
      (await sql(`select from ${from} limit 1`, ...values)).length === 0;
  let workers: ChildProcess[] = [];

  async function twoWorkers(...args: string[]): Promise<void> {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
    if (args.length === 0) return;
    workers = [1, 2].map(() => spawn(process.execPath, args, { env, stdio: ["ignore", "ignore", "pipe"] }));
    await Promise.all(workers.map(({ stderr }) => stderr && once(stderr, "data")));
  }

  /** Runs `begin`, which makes so many things due, and prints the rate and the cost of doing them. */
  async function measured(
    what: string,
    count: number,
    begin: () => Promise<unknown>,
    done: () => Promise<boolean> | boolean,
  ) {
    await begin();
    const cpu = () => [cpuMs(workers.map(({ pid }) => pid ?? 0)), cpuMs([cluster.pid()])] as const;
    const [began, before] = [performance.now(), cpu()];
    await until(done);
    const rate = count / ((performance.now() - began) / SECOND);
    const [inWorkers = 0, inDatabase = 0] = cpu().map((ms, index) => (ms - (before[index] ?? 0)) / count);
    const cost = `CPU each: ${inWorkers.toFixed(2)} ms in workers, ${inDatabase.toFixed(2)} ms in PostgreSQL`;
    console.log(`${what}: ${Math.round(rate)} a second (${cost}; load ${loadavg()[0]?.toFixed(1)})`);
    return { rate, cpuMs: inWorkers + inDatabase };
  }

  async function emptyJobs(how: string) {
    await twoWorkers("-e", EMPTY_WORKER, how);
    const spec = "('empty', null, null, null, null, null, null, null)::graphile_worker.job_spec";
    const add = () =>
      sql(`select count(*) from graphile_worker.add_jobs(array(select ${spec} from generate_series(1, $1)))`, TIMED);
    return measured(`Empty jobs, ${how}`, TIMED, add, none("graphile_worker.jobs"));
  }

  async function enrol(): Promise<void> {
    const { port } = ntfy.address() as AddressInfo;
    const rows = Array.from({ length: OWNERS }, (_, index) => {
      const owner = `o${index}`;
      const own = { tz: ZONE, ownerChannel: "ntfy", ntfyUrl: `http://127.0.0.1:${port}/${owner}` };
      return { owner, ...fleet.settings.stored(owner, own, realWorld.newSecret()) };
    });
    const given = "json_to_recordset($1) as given(owner text, settings text, sealed text)";
    await sql(
      `insert into fleet_owners select owner, owner, owner, null, settings, sealed, 1 from ${given}`,
      JSON.stringify(rows),
    );
    await sql("insert into minds (owner, facts_revision) select owner, 0 from fleet_owners");
    await sql("insert into fleet_steps select owner, $1 from fleet_owners", Number.MAX_SAFE_INTEGER);
  }

  /** Every owner's drives have rested so long that one of them fires, so each step has a signal to record. */
  async function steps(what: string, count: number) {
    await sql("update minds set drives = $1", JSON.stringify(restingDrives(Date.now() - 31 * MINUTE)));
    await sql("truncate signals");
    await sql("vacuum analyze minds, fleet_steps, fleet_owners");
    const now = Date.now();
    const due = () => sql("update fleet_steps set due_at = $1 where substr(owner, 2)::int < $2", now, count);
    const result = await measured(what, count, due, none("fleet_steps where due_at <= $1", now));
    const [{ fired }] = await sql("select count(distinct owner) as fired from signals");
    if (fired < count) throw new Error(`Only ${fired} of ${count} steps fired a signal.`);
    return result;
  }

  /** From when an alert is due to when its push reaches the channel. */
  async function alerts(first: number, count: number, overSeconds: number): Promise<void> {
    const fromAt = Date.now() + SECOND;
    const due = Array.from({ length: count }, (_, index) => {
      const at = Math.round(fromAt + (index / count) * overSeconds * SECOND);
      const item = {
        type: "care",
        id: "pill",
        at: 0,
        title: "Pill",
        slots: [],
        zone: ZONE,
        nextSlotAt: at - LATE_AFTER_MS,
      };
      return { owner: `o${first + index}`, at, item: JSON.stringify(item) };
    });
    const plan = `with due as (select * from json_to_recordset($1) as due(owner text, at bigint, item text)),
      added as (insert into care select owner, 'pill', item, at from due)
      update fleet_steps set due_at = least(due_at, at) from due where due.owner = fleet_steps.owner`;
    const what = `${count} dose alerts, ${overSeconds ? `over ${overSeconds} s` : "in one instant"}`;
    await measured(
      what,
      count,
      () => sql(plan, JSON.stringify(due)),
      () => due.every(({ owner }) => arrivedAt.has(owner)),
    );
    const late = due.map(({ owner, at }) => ((arrivedAt.get(owner)?.[0] ?? 0) - at) / SECOND).sort((a, b) => a - b);
    const [half, most] = [0.5, 0.99].map((share) => late[Math.ceil(count * share) - 1]?.toFixed(2));
    const inTime = late.filter((seconds) => seconds <= AIMS.alertSeconds).length;
    console.log(
      `  half within ${half} s, 99 in 100 within ${most} s (aim: ${AIMS.alertSeconds}); ${inTime} met the aim`,
    );
    await until(none("fleet_jobs"));
  }

  try {
    await fleet.prepare();
    await enrol();
    console.log(`${OWNERS} owners, two workers, and PostgreSQL with fsync on.`);
    const empty = await emptyJobs("as it comes");
    await emptyJobs("batched");
    await twoWorkers("dist/cli.js", "worker");
    await steps("Steps, warming up", Math.ceil(TIMED / 3));
    const stepped = await steps("Steps that fire a signal", TIMED);
    const shares = `${(stepped.rate / empty.rate).toFixed(2)} of the empty rate, and ${(empty.cpuMs / stepped.cpuMs).toFixed(2)} by CPU`;
    console.log(`  ${shares} (aim: ${AIMS.shareOfEmpty.toFixed(2)})`);

    // Meanwhile the others are stepped as often as idle owners are.
    await sql("update fleet_steps set due_at = $1::bigint + random() * $2", Date.now(), 10 * MINUTE);
    let first = 0;
    for (const { share, overSeconds } of ALERTS) {
      await alerts(first, Math.ceil(OWNERS * share), overSeconds);
      first += Math.ceil(OWNERS * share);
    }
    const twice = [...arrivedAt.values()].filter((times) => times.length > 1).length;
    const rss = workers.map(({ pid }) =>
      Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]),
    );
    console.log(`Pushed twice: ${twice}. The larger worker holds ${Math.round(Math.max(...rss) / 1024)} MB.`);
  } finally {
    await twoWorkers();
    await fleet.close();
    ntfy.close();
    await cluster.remove();
  }
}
