import { expect, onTestFinished, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { freePort } from "../../../test/peers/port.ts";
import { realPostgres } from "../../../test/peers/postgres.ts";
import {
  callerOf,
  eventually,
  fleetEnv,
  lateDose,
  runningFleet,
  spawned,
  textFrom,
} from "../../../test/running-fleet.ts";
import { standInServer } from "../../../test/stand-ins.ts";
import { SECOND, utc } from "../../events/time.ts";

test("a worker that is killed in a wake and a push is taken over within 15 seconds, and neither is repeated", async () => {
  let hangs = true;
  const outside = await standInServer(() => (hangs ? undefined : { body: { id: "1" } }));
  const running = await runningFleet({ workers: 0 });
  const doomed = spawned(running.env, "worker");
  await doomed.said("ready");
  const settings = {
    agent: "webhook",
    agentUrl: `${outside.url}/wake`,
    ownerChannel: "ntfy",
    ntfyUrl: `${outside.url}/dana`,
  };
  const dana = await running.add("Dana", settings);
  await dana.post("/api/events", [lateDose(), { type: "boost", at: utc(Date.now()), signal: "stale", amount: 1 }]);
  await eventually(() => expect(outside.requests).toHaveLength(2));
  // It waits behind the first, in the dead worker's line.
  await dana.post("/api/events", { ...lateDose("Eye drops"), id: "drops" });

  await running.addWorker();
  await doomed.kill();
  hangs = false;
  await eventually(async () => {
    expect(await running.sql("select kind, status from outbox order by 1, 2")).toEqual([
      { kind: "push", status: "sent" },
      { kind: "push", status: "unconfirmed" },
      { kind: "wake", status: "unconfirmed" },
    ]);
  }, 15 * SECOND);
  expect(outside.requests.map(({ url }) => url).sort()).toEqual(["/", "/", "/wake"]);
  expect((await dana.get("/api/today")).notes.map(({ text }) => text).join()).toMatch(/Heart pill/);
  expect((await dana.get("/api/mind/now")).running).toBeNull();
  expect(running.logged.map(({ msg }) => msg)).toContain("taking over from a dead worker");
});

test("with the database down at the start and crashing later: 503s, a worker that goes on, and nothing lost", async () => {
  const cluster = await realPostgres();
  onTestFinished(cluster.remove);
  await cluster.crash();
  const ntfy = await standInServer(() => ({ body: { id: "1" } }));
  const port = await freePort();
  const env = await fleetEnv({ INSULA_DATABASE_URL: cluster.urlOf("postgres"), INSULA_PORT: String(port) });
  const [server, worker] = [spawned(env, "start"), spawned(env, "worker")];
  await Promise.all([server, worker].map(({ said }) => said("waiting for the database")));
  const stranger = callerOf(`http://127.0.0.1:${port}`, "any");
  expect([(await stranger("GET", "/healthz")).code, (await stranger("GET", "/api/today")).code]).toEqual([503, 503]);

  await cluster.start();
  await Promise.all([server, worker].map(({ said }) => said("ready")));
  const added = await insulaWith(env)(
    "owners",
    "add",
    "Dana",
    "ownerChannel=ntfy",
    `ntfyUrl=${ntfy.url}/dana`,
    "--json",
  );
  const call = callerOf(`http://127.0.0.1:${port}`, JSON.parse(added.stdout).token);

  const codes = new Map();
  let sending = true;
  const senders = [1, 2, 3].map(async () => {
    while (sending) {
      const message = textFrom("Sam", "Hello");
      codes.set(message.id, (await call("POST", "/api/events", message)).code);
    }
  });
  const count = (wanted) => [...codes.values()].filter((code) => code === wanted).length;
  await eventually(() => expect(count(202)).toBeGreaterThan(20));
  await cluster.crash();
  await eventually(async () => expect([count(503) > 5, (await call("GET", "/healthz")).code]).toEqual([true, 503]));
  sending = false;
  await Promise.all(senders);
  await cluster.start();

  await eventually(async () => expect((await call("GET", "/healthz")).code).toBe(200));
  expect(new Set(codes.values())).toEqual(new Set([202, 503]));
  const stored = (await call("GET", "/api/messages?limit=1000")).body.items.map(({ id }) => id);
  expect(stored).toEqual(expect.arrayContaining([...codes.keys()].filter((id) => codes.get(id) === 202)));
  await call("POST", "/api/events", lateDose());
  await eventually(() => expect(ntfy.requests).toHaveLength(1));
  expect(await Promise.all([server, worker].map(({ kill }) => kill("SIGTERM")))).toEqual([
    [0, null],
    [0, null],
  ]);
  expect(JSON.stringify([server.lines, worker.lines])).not.toMatch(/"level":"error"|postgres:\/\//);
}, 120_000);

test("an owner whose every step fails still gets their dose alert", async () => {
  const ntfy = await standInServer(() => ({ body: { id: "1" } }));
  const running = await runningFleet();
  const dana = await running.add("Dana", { ownerChannel: "ntfy", ntfyUrl: `${ntfy.url}/dana` });
  await running.sql("insert into inbox (owner, at, type, event) values ($1, 0, 'message', 'damaged')", [dana.id]);
  await dana.post("/api/events", lateDose());
  await eventually(async () => expect(await running.sql("select status from outbox")).toEqual([{ status: "sent" }]));
  expect(running.logged.map(({ msg }) => msg)).toContain("a step failed");
});
