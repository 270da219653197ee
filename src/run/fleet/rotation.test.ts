import { hkdfSync } from "node:crypto";
import pg from "pg";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { standInPushService } from "../../../test/peers/push-service.ts";
import { callerOf, eventually, lateDose, runningFleet, spawned } from "../../../test/running-fleet.ts";
import { standInServer } from "../../../test/stand-ins.ts";
import { loadConfig } from "../../settings/load.ts";
import { silentLog } from "../daemon/log.ts";
import { realWorld } from "../real-world.ts";
import { Fleet } from "./fleet.ts";
import { Minds } from "./minds.ts";
import { rotateKey } from "./rotation.ts";

const [OLD, NEW, OTHER] = ["a", "b", "c"].map((letter) => letter.repeat(32));
const keyed = (env, key, old = "") => ({ ...env, INSULA_FLEET_KEY: key, INSULA_FLEET_OLD_KEY: old });
const NTFY = { ownerChannel: "ntfy", ntfyUrl: "http://127.0.0.1:9/topic" };

/** A server and a worker, which `retire` stops as an operator would. */
async function started(env) {
  const running = await runningFleet({ workers: 0, env });
  const stopWorker = await running.addWorker();
  async function retire() {
    await Promise.all([stopWorker(), running.stop()]);
    await running.fleet.close();
  }
  return { ...running, retire };
}

/** As a command does, in this process. */
async function asOperator(env, work = async () => {}) {
  const fleet = new Fleet(loadConfig(env), { world: realWorld, log: silentLog });
  try {
    await fleet.prepare();
    return await work(fleet);
  } finally {
    await fleet.close();
  }
}

// PostgreSQL takes a moment to notice that a retired process has hung up.
const rotated = (env, leaked = false) =>
  eventually(() => asOperator(env, async (fleet) => rotateKey(fleet, await Minds.open(fleet, () => {}), { leaked })));

/** A fleet under the old key, with nothing running. */
async function atRest(names) {
  const running = await runningFleet({ workers: 0, env: keyed({}, OLD) });
  const added = [];
  for (const name of names) added.push(await running.add(name, NTFY));
  await running.stop();
  await running.fleet.close();
  return { ...running, added };
}

const credentialsIn = async (fleet) =>
  (await fleet.db.selectFrom("fleet_owners").select(["owner", "settings", "sealed", "key_id as keyId"]).execute()).map(
    (row) => fleet.settings.read(row).ntfyUrl,
  );

test("through a rotation, credentials, buttons, Web Push and webhooks go on working, until the key has leaked", async () => {
  const [service, ntfy] = [await standInPushService(), await standInServer(() => ({ body: { id: "1" } }))];
  const agent = await standInServer(() => ({ body: {} }));
  const first = await started(keyed(service.env, OLD));
  const { env } = first;
  const dana = await first.add("Dana", { ownerChannel: "ntfy", ntfyUrl: `${ntfy.url}/dana` });
  const eve = await first.add("Eve");
  const sam = await first.add("Sam", { agent: "webhook", agentUrl: agent.url });
  const device = service.newDevice((await eve.get("/api/push")).key);
  await eve.call("PUT", "/api/push/subscription", device.subscription);

  let round = 0;
  /** Each owner is reached once more. Gives the path of the button on Dana's push. */
  async function reachAll({ url }, webhookSecret = sam.config.agentSecret, pushesToEve = round + 1) {
    round += 1;
    for (const { token } of [dana, eve])
      await callerOf(url, token)("POST", "/api/events", { ...lateDose(), id: `pill-${round}` });
    await callerOf(url, sam.token)("POST", "/api/mind/wake", {});
    await eventually(() =>
      expect([ntfy.requests.length, device.received.length, agent.requests.length]).toEqual([
        round,
        pushesToEve,
        round,
      ]),
    );
    const { body, headers } = agent.requests.at(-1);
    expect(new Webhook(webhookSecret).verify(body, headers)).toHaveProperty("prompt");
    await eventually(async () => expect(await first.sql("select from fleet_jobs")).toEqual([]));
    return new URL(JSON.parse(ntfy.requests.at(-1).body).actions[0].url).pathname;
  }
  const press = async ({ url }, path) => (await fetch(url + path, { method: "POST" })).status;
  const oldest = await reachAll(first);

  // One process has both keys and another has not. What the first writes, the other can read.
  const both = keyed(env, NEW, OLD);
  const second = await started(both);
  await second.owners.set(dana.id, { ntfyUrl: `${ntfy.url}/other` });
  const late = await second.add("Late", NTFY);
  expect((await callerOf(first.url, late.token)("GET", "/api/today")).code).toBe(200);
  const older = await reachAll(first);
  expect(await insulaWith(both)("owners", "rotate-key")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/at 127.0.0.1 has another INSULA_FLEET_KEY, so nothing was changed/),
  });

  await first.retire();
  expect([await rotated(both), await rotated(both)]).toEqual([4, 0]);
  await second.retire();
  const third = await started(keyed(env, NEW));
  await third.owners.set(eve.id, { quietHours: "23:00-06:00" });
  await reachAll(third);
  expect(await press(third, oldest)).toBe(200);
  expect([first, second, third].flatMap(({ logged }) => logged).filter(({ error }) => error)).toEqual([]);
  await expect(asOperator(keyed(env, OLD))).rejects.toThrow(/not the key/);

  expect([await rotated(keyed(env, NEW), true), await rotated(keyed(env, NEW), true)]).toEqual([4, 0]);
  const { agentSecret } = await third.owners.set(sam.id, {});
  expect(agentSecret).not.toBe(sam.config.agentSecret);
  const newest = await reachAll(third, agentSecret, 3);
  expect([await press(third, older), await press(third, newest)]).toEqual([403, 200]);
  const evesOwn = callerOf(third.url, eve.token);
  expect((await evesOwn("GET", "/api/push")).body.key).not.toBe(device.key);
  expect((await evesOwn("GET", "/api/today")).text).toMatch(/No device gets notifications now/);
});

test("a rotation that is killed midway is named by each process that lacks a key, and is finished by the next", async () => {
  const { env, sql, added } = await atRest([..."abcde"]);
  const both = keyed(env, NEW, OLD);
  const holder = new pg.Client(env.INSULA_DATABASE_URL);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`begin; select from minds where owner = '${added[0].id}' for update`);
  const rotation = spawned(both, "owners", "rotate-key");
  await eventually(async () => expect(await sql("select from fleet_owners where revision = 2")).toHaveLength(4));
  await rotation.kill();
  await holder.query("rollback");

  await expect(asOperator(keyed(env, NEW))).rejects.toThrow(/unfinished, and this process lacks the key for 1 of 5/);
  await expect(asOperator(keyed(env, OLD))).rejects.toThrow(/unfinished, and this process lacks the key for 4 of 5/);
  expect(await asOperator(both, credentialsIn)).toEqual(added.map(() => NTFY.ntfyUrl));
  expect((await insulaWith(both)("owners", "rotate-key")).stdout).toMatch(/^Moved 1 owner\. All are under/);
  expect(await asOperator(keyed(env, NEW), credentialsIn)).toEqual(added.map(() => NTFY.ntfyUrl));
});

test("an owner who is being added under the old key is moved too", async () => {
  const { env } = await atRest(["Dana"]);
  const { owners, sql } = await runningFleet({ workers: 0, env: keyed(env, NEW, OLD) });
  let rotating: Promise<number>;
  await owners.add("Slow", async () => {
    rotating = rotated(keyed(env, NEW, OLD));
    const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
    await eventually(async () => expect(await sql(waiting)).toHaveLength(1));
    return NTFY;
  });
  expect(await rotating).toBe(2);
  expect(await asOperator(keyed(env, NEW), credentialsIn)).toEqual([NTFY.ntfyUrl, NTFY.ntfyUrl]);
});

test("a wrong or missing key is named and changes nothing, also where no owner's key was recorded yet", async () => {
  const { env, sql, added } = await atRest(["Dana"]);
  for (const recorded of ["key_id", "null"]) {
    await sql(`update fleet_owners set key_id = ${recorded}`);
    const before = await sql("select * from fleet_owners");
    for (const [key, old, message] of [
      ["", "", /INSULA_FLEET_KEY, which is not set/],
      [NEW, "", /^INSULA_FLEET_KEY is not the key .* To change it, .*INSULA_FLEET_OLD_KEY/],
      [NEW, OTHER, /like INSULA_FLEET_OLD_KEY, is not the key/],
      ["", OLD, /INSULA_FLEET_KEY is not\. Set that to the new key/],
      [OLD, OLD, /is the same as INSULA_FLEET_OLD_KEY/],
    ])
      await expect(asOperator(keyed(env, key, old))).rejects.toThrow(message);
    expect(await sql("select * from fleet_owners")).toEqual(before);
  }

  // Twice over, it still signs as the first key did.
  expect([await rotated(keyed(env, NEW, OLD)), await rotated(keyed(env, OTHER, NEW))]).toEqual([1, 1]);
  const { owners } = await runningFleet({ workers: 0, env: keyed(env, OTHER) });
  const config = await owners.set(added[0].id, {});
  const firstSecret = Buffer.from(hkdfSync("sha256", OLD, added[0].id, "pushSecret", 32)).toString("hex");
  expect([config.ntfyUrl, config.madeSecret("pushSecret")]).toEqual([NTFY.ntfyUrl, firstSecret]);
});

test("an owner whose credentials are damaged is named and left as they are, and the others are moved", async () => {
  const { env, sql, added } = await atRest(["Dana", "Eve", "Sam"]);
  await sql("update fleet_owners set sealed = left(sealed, -4) where name = 'Eve'");
  expect(await insulaWith(keyed(env, NEW, OLD))("owners", "rotate-key")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(`All owners but 1 .*\n${added[1].id}: This owner's credentials are damaged`),
  });
  expect(await sql("select name from fleet_owners where revision = 1")).toEqual([{ name: "Eve" }]);
});
