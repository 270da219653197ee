import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { modelServer } from "../../../test/model-server.ts";
import { mcpClient, overHttp, runningDaemon, useTool } from "../../../test/running-daemon.ts";
import { callerOf, eventually, fleetEnv, lateDose, runningFleet, textFrom } from "../../../test/running-fleet.ts";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { emptyStore } from "../../../test/stores.ts";
import { utc } from "../../events/time.ts";
import { readPaths } from "../../readers/read-paths.ts";
import { EXAMPLE } from "../example/owner.ts";
import { replay } from "../replay/replay.ts";

const ntfyStandIn = () => standInServer(() => ({ body: { id: "1" } }));
const onNtfy = ({ url }, topic = "dana") => ({ ownerChannel: "ntfy", ntfyUrl: `${url}/${topic}` });
const boost = () => ({ type: "boost", at: utc(Date.now()), signal: "curiosity", amount: 1 });

test("the example week tells the same words on PostgreSQL as on SQLite", async () => {
  const { folder, owner, zone } = EXAMPLE;
  const week = (store) => replay(readPaths([folder], { zone, owner }), { zone, owner, store });
  const [onSqlite, onPostgres] = [await week(), await week(await emptyStore())];
  expect(onSqlite.words.length).toBeGreaterThan(3);
  expect(onPostgres).toEqual(onSqlite);
}, 120_000);

test("with two workers, each owner's dose alert reaches their own channel once, and its button works", async () => {
  const ntfy = await ntfyStandIn();
  const running = await runningFleet({ workers: 2, env: { INSULA_PUBLIC_URL: "https://insula.example.com" } });
  const topics = Array.from({ length: 12 }, (_, index) => `topic${index}`);
  const owners = await Promise.all(topics.map((topic) => running.add(topic, onNtfy(ntfy, topic))));
  await Promise.all(owners.map((owner) => owner.post("/api/events", lateDose())));
  await eventually(async () => expect(await running.sql("select from outbox where status = 'sent'")).toHaveLength(12));
  const pushes = ntfy.requests.map(({ body }) => JSON.parse(body));
  expect(pushes.map(({ topic }) => topic).sort()).toEqual(topics.toSorted());

  const button = new URL(pushes.find(({ topic }) => topic === "topic0").actions[0].url).pathname;
  const press = async (path) => (await fetch(running.url + path, { method: "POST" })).status;
  expect([await press(button.replace(owners[0].id, owners[1].id)), await press(button)]).toEqual([403, 200]);

  await eventually(async () => {
    const metrics = await running.metrics();
    expect(metrics).toMatch(/^insula_workers 2$/m);
    expect(metrics).toMatch(/^insula_lane_depth\{lane="delivery",state="waiting"\} 0$/m);
    expect(metrics).toMatch(/^insula_step_lateness_seconds_count\{.*worker="\w+".*\} [1-9]/m);
  });
  expect(JSON.stringify([await running.sql("select * from fleet_owners"), running.logged])).not.toMatch(
    /127\.0\.0\.1|Heart/,
  );
});

test("a server alone steps nobody, and a worker that comes later finds all that was accepted", async () => {
  const ntfy = await ntfyStandIn();
  const running = await runningFleet({ workers: 0 });
  const dana = await running.add("Dana", onNtfy(ntfy));
  await dana.post("/api/events", lateDose());
  expect((await dana.get("/api/care")).items).toEqual([]);
  expect(await running.metrics()).toMatch(/^insula_owners_due 1$/m);
  await running.addWorker();
  expect((await dana.get("/api/care")).items).toHaveLength(1);

  // The tool hears from the worker, through the database, that the channel took it.
  const agent = await mcpClient(overHttp(running.url, dana.token));
  expect(await useTool(agent, "tell_owner", { message: "The oven is on.", urgent: true })).toMatchObject({
    sent: true,
  });
  expect(ntfy.requests).toHaveLength(2);
});

test("an agent that hangs and an owner who floods do not hold up another's dose alert", async () => {
  const [ntfy, hung] = [await ntfyStandIn(), await standInServer(() => {})];
  const running = await runningFleet({ env: { INSULA_WORKER_JOBS: "2" } });
  for (const name of ["Slow", "Slower"]) {
    const slow = await running.add(name, { agent: "webhook", agentUrl: hung.url });
    await slow.post("/api/events", boost());
  }
  await eventually(() => expect(hung.requests).toHaveLength(2));
  const [flood, dana] = [await running.add("Flood"), await running.add("Dana", onNtfy(ntfy))];
  let answered = 0;
  const batch = () => Array.from({ length: 60 }, () => textFrom("Sam", "Hello"));
  const flooding = Array.from({ length: 60 }, async () => {
    const { code } = await flood.post("/api/events", batch());
    if (code === 202) answered += 1;
    return code;
  });
  await eventually(() => expect(answered).toBeGreaterThan(0));

  await dana.post("/api/events", lateDose());
  await eventually(() => expect(ntfy.requests).toHaveLength(1));
  const answeredByThen = answered;
  expect(new Set(await Promise.all(flooding))).toEqual(new Set([202, 429]));
  expect(answeredByThen).toBeLessThan(answered);
  expect((await flood.get("/api/messages")).total).toBe(answered * 60);
  await hung.close();
});

test("a job that is run again, by either worker, wakes the agent once, with that owner's signature", async () => {
  let answer: () => void;
  const agent = await standInServer(() => new Promise((resolve) => (answer = () => resolve({ body: {} }))));
  const running = await runningFleet({ workers: 2 });
  const dana = await running.add("Dana", { agent: "webhook", agentUrl: agent.url });
  await dana.post("/api/events", boost());
  await eventually(() => expect(agent.requests).toHaveLength(1));
  const [{ key }] = await running.sql("select key from fleet_jobs");
  const offerAgain = () =>
    running.sql("select graphile_worker.add_job('thinking', $1) from generate_series(1, 5)", [
      { owner: dana.id, line: "thinking" },
    ]);
  const drained = (left) =>
    eventually(async () => expect(await running.sql("select from graphile_worker.jobs")).toHaveLength(left));
  await offerAgain();
  await drained(1);
  answer();
  await drained(0);
  await running.sql(
    "insert into fleet_jobs (owner, line, lane, kind, key, tried) values ($1, 'thinking', 'thinking', 'wake', $2, 0)",
    [dana.id, key],
  );
  await offerAgain();
  await drained(0);
  expect(await running.sql("select status from outbox union all select 'waiting' from fleet_jobs")).toEqual([
    { status: "sent" },
  ]);
  expect(agent.requests).toHaveLength(1);
  const [{ body, headers }] = agent.requests;
  expect(new Webhook(dana.config.agentSecret).verify(body, headers)).toMatchObject({ id: key });
});

test("a calendar is polled as a job, and a redirect to a port that is not allowed is never followed", async () => {
  const barred = await standInServer(() => ({ body: "" }));
  const calendar = readFileSync("examples/week/calendar.ics", "utf8");
  const server = await standInServer(({ url }) =>
    url === "/good.ics" ? { body: calendar } : { code: 302, headers: { location: `${barred.url}/x.ics` } },
  );
  const { add } = await runningFleet({ env: { INSULA_FLEET_ALLOW: new URL(server.url).host } });
  const dana = await add("Dana", { calendarUrl: `${server.url}/good.ics` });
  const eve = await add("Eve", { calendarUrl: `${server.url}/moved.ics` });
  await eventually(async () => {
    expect((await dana.get("/api/sources")).items).toMatchObject([{ heardAt: expect.any(String), failures: 0 }]);
    expect((await eve.get("/api/sources")).items[0].detail).toMatch(/operator has not allowed/);
  });
  expect(barred.requests).toEqual([]);
  await expect(add("Mallory", { agent: "webhook", agentUrl: barred.url })).rejects.toThrow(/INSULA_FLEET_ALLOW/);
});

test("the fleet's cap holds across owners and workers, and the answer is streamed from the worker", async () => {
  // Each call may cost its whole output limit, and does.
  const model = await modelServer(({ body }) => ({
    text: "All is well.",
    usage: { input: 0, output: body.max_tokens },
  }));
  const env = { INSULA_MODEL: "openai-compatible/m", INSULA_MODEL_URL: model.url, INSULA_MODEL_PRICE: "0/100" };
  const running = await runningFleet({ workers: 2, env: { ...env, INSULA_FLEET_DAILY_CAP_USD: "1" } });
  const owners = await Promise.all([..."abcdefgh"].map((name) => running.add(name)));
  const streams = await Promise.all(
    owners.map(async ({ token }) => {
      const headers = {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        accept: "text/event-stream",
      };
      return (
        await fetch(`${running.url}/api/conversation`, { method: "POST", headers, body: '{"text":"Hi"}' })
      ).text();
    }),
  );
  const fitting = Math.floor(1 / ((model.asked[0].body.max_tokens * 100) / 1e6));
  expect(model.asked).toHaveLength(fitting);
  expect(streams.filter((stream) => /event: text\n.*All/.test(stream))).toHaveLength(fitting);
  expect(streams.filter((stream) => /fleet's cap/.test(stream))).toHaveLength(8 - fitting);
  const [{ fleet, owned }] = await running.sql(
    "select (select sum(micros) from fleet_spend) as fleet, sum(micros) as owned from ledger",
  );
  expect(fleet).toBe(owned);
});

test("an owner whose step fails is tried again later, and the others go on", async () => {
  const running = await runningFleet({ workers: 0 });
  const [broken, dana] = [await running.add("Broken"), await running.add("Dana")];
  const byHand = JSON.stringify({ agent: "command", agentCommand: ["true"] });
  await running.sql("update fleet_owners set settings = $1, revision = 9 where owner = $2", [byHand, broken.id]);
  await dana.post("/api/events", lateDose());
  await running.addWorker();
  await eventually(async () => expect((await dana.get("/api/today")).notes).toHaveLength(1));
  const failures = () => running.logged.filter(({ msg }) => msg === "a step failed");
  await eventually(() => expect(failures()).not.toEqual([]));
  expect(failures()[0]).toMatchObject({
    owner: broken.id,
    error: { message: expect.stringMatching(/agentCommand is not/) },
  });
  expect(failures().length).toBeLessThan(5);
});

test("an export from one machine imports into a fleet whole, and comes out of it the same", async () => {
  const daemon = await runningDaemon({ env: { INSULA_PROACTIVITY: "notice", INSULA_OWNER: "Dana" } });
  const asked = { ...textFrom("Sam", "Dana, can you send me the lease?"), at: "2026-03-02T18:00:00Z" };
  await daemon.post("/api/events", [asked, { type: "care", id: "p", at: asked.at, title: "Pill", slots: ["13:00"] }]);
  await daemon.post("/api/memories", { text: "The dog is called Biscuit" });
  await daemon.advanceTo("2026-03-02T17:00:00-06:00");
  const [there, back] = ["there", "back"].map((name) => join(scratchFolder(), name));
  const home = { INSULA_HOME: daemon.home, INSULA_TZ: "America/Chicago", INSULA_QUIET_HOURS: "23:00-06:00" };
  await insulaWith({ ...home, INSULA_AGENT: "command", INSULA_AGENT_COMMAND: "true" })("export", there);

  const running = await runningFleet({ workers: 0 });
  const insula = insulaWith(running.env);
  const imported = await insula("owners", "import", "Dana", there, "--json");
  expect(imported.stderr).toMatch(/Left out agentCommand: .*\nLeft out agent: /);
  const call = callerOf(running.url, JSON.parse(imported.stdout).token);
  for (const path of ["/api/mind/thoughts", "/api/memories", "/api/messages"])
    expect((await call("GET", path)).body).toEqual(await daemon.get(path));

  await insula("owners", "export", "dana", back);
  const [before, after] = [there, back].map((file) => readFileSync(file, "utf8").split("\n"));
  expect(after.slice(1).sort()).toEqual(before.slice(1).sort());
  expect(JSON.parse(after[0]).settings).toEqual({ tz: "America/Chicago", quietHours: "23:00-06:00" });
});

test("the operator's commands, three of them migrating an empty database at once", async () => {
  const env = await fleetEnv({ INSULA_FLEET_KEY: "" });
  const owners = (...args) => insulaWith(env)("owners", ...args);
  const keyed = (key, ...args) => insulaWith({ ...env, INSULA_FLEET_KEY: key.repeat(32) })("owners", ...args);
  const [dana, ...others] = await Promise.all([
    owners("add", "Dana", "--tz", "america/chicago", "--proactivity", "notice", "--json"),
    owners("add", "Eve"),
    owners("add", "Sam", "--tz", "Mars/Olympus"),
  ]);
  const { id, token } = JSON.parse(dana.stdout);
  expect(token).toMatch(/^\w{64}$/);
  expect(others).toMatchObject([{ status: 0 }, { status: 2, stderr: expect.stringMatching(/IANA time zone/) }]);

  const ntfy = ["set", "dana", "ownerChannel=ntfy", "ntfyUrl=http://127.0.0.1:9/topic"];
  expect((await owners(...ntfy)).stderr).toMatch(/INSULA_FLEET_KEY, which is not set/);
  expect((await keyed("a", ...ntfy)).stdout).toMatch(/ntfyUrl=\(set\)/);
  const [wrongKey, twice, removed] = await Promise.all([
    keyed("b", "list"),
    keyed("a", "add", "DANA"),
    keyed("a", "remove", "Eve"),
  ]);
  expect([wrongKey.stderr, twice.stderr, removed.stdout].join()).toMatch(/not the key.*already.*Removed Eve/s);
  expect(JSON.parse((await keyed("a", "list", "--json")).stdout).items).toMatchObject([
    { id, name: "Dana", proactivity: "notice" },
  ]);
});
