import { loadavg } from "node:os";
import { restingDrives } from "../../src/drives/state.ts";
import { MINUTE, SECOND } from "../../src/events/time.ts";
import { ALERT_AIM_SECONDS, fleetRig, spread, until } from "./rig.ts";

const OWNERS = Number(process.env.BENCH_OWNERS ?? 10_000);
// The steps, and the empty jobs, that are timed.
const TIMED = Math.ceil(OWNERS * 0.3);
const AIM_SHARE_OF_EMPTY = 1 / 3;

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

export async function benchFleet(): Promise<void> {
  const rig = await fleetRig();
  const { sql, none, twoWorkers, alertedAt } = rig;

  /** Runs `begin`, which makes so many things due, and prints the rate and the cost of doing them. */
  async function measured(
    what: string,
    count: number,
    begin: () => Promise<unknown>,
    done: () => Promise<boolean> | boolean,
  ) {
    await begin();
    const [began, before] = [performance.now(), rig.cpu()];
    await until(done);
    const rate = count / ((performance.now() - began) / SECOND);
    const after = rig.cpu();
    const [inWorkers, inDatabase] = [
      (after.workers - before.workers) / count,
      (after.database - before.database) / count,
    ];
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
    const due = Array.from({ length: count }, (_, index) => ({
      owner: `o${first + index}`,
      at: Math.round(fromAt + (index / count) * overSeconds * SECOND),
    }));
    const what = `${count} dose alerts, ${overSeconds ? `over ${overSeconds} s` : "in one instant"}`;
    await measured(
      what,
      count,
      () => rig.planAlerts(due),
      () => due.every(({ owner }) => alertedAt.has(owner)),
    );
    const lateMs = due.map(({ owner, at }) => (alertedAt.get(owner)?.[0] ?? 0) - at);
    const inTime = lateMs.filter((ms) => ms <= ALERT_AIM_SECONDS * SECOND).length;
    console.log(`  ${spread(lateMs)}; ${inTime} met the aim of ${ALERT_AIM_SECONDS} s`);
    await until(none("fleet_jobs"));
  }

  try {
    await rig.enrol(Array.from({ length: OWNERS }, (_, index) => `o${index}`));
    console.log(`${OWNERS} owners, two workers, and PostgreSQL with fsync on.`);
    const empty = await emptyJobs("as it comes");
    await emptyJobs("batched");
    await twoWorkers("dist/cli.js", "worker");
    await steps("Steps, warming up", Math.ceil(TIMED / 3));
    const stepped = await steps("Steps that fire a signal", TIMED);
    const shares = `${(stepped.rate / empty.rate).toFixed(2)} of the empty rate, and ${(empty.cpuMs / stepped.cpuMs).toFixed(2)} by CPU`;
    console.log(`  ${shares} (aim: ${AIM_SHARE_OF_EMPTY.toFixed(2)})`);

    // Meanwhile the others are stepped as often as idle owners are.
    await sql("update fleet_steps set due_at = $1::bigint + random() * $2", Date.now(), 10 * MINUTE);
    let first = 0;
    for (const { share, overSeconds } of ALERTS) {
      await alerts(first, Math.ceil(OWNERS * share), overSeconds);
      first += Math.ceil(OWNERS * share);
    }
    const twice = [...alertedAt.values()].filter((times) => times.length > 1).length;
    console.log(`Pushed twice: ${twice}. The larger worker holds ${rig.largerWorkerMb()} MB.`);
  } finally {
    await rig.close();
  }
}
