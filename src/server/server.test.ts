import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { mcpClient, overHttp, runningDaemon } from "../../test/running-daemon.ts";
import { realWorld } from "../run/real-world.ts";
import { saveSettings } from "../settings/load.ts";
import { issueAgentToken } from "../settings/tokens.ts";

const at = "2026-03-02T17:00:00Z";
const message = (id, fields) => ({ id, at, source: "sms", thread: "sam", from: "sam", text: "Lunch?", ...fields });

test("every route but health wants the owner's token, and an agent's opens /mcp alone", async () => {
  const { call, home, url, get } = await runningDaemon();
  const replaced = issueAgentToken(home, "helper", realWorld.newSecret);
  const agents = issueAgentToken(home, "helper", realWorld.newSecret);
  const routes = Object.entries((await get("/openapi.json")).paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path]),
  );
  expect(routes).toContainEqual(["POST", "/api/events"]);
  for (const [method, path] of routes) {
    for (const authorization of ["", "Bearer wrong", `Bearer ${agents}`]) {
      const { code } = await call(method, path, undefined, { authorization });
      expect([path, code]).toEqual([path, path === "/healthz" ? 200 : 401]);
    }
  }
  expect((await (await mcpClient(overHttp(url, agents))).listTools()).tools).toHaveLength(11);
  expect((await call("POST", "/mcp", {}, { authorization: `Bearer ${replaced}` })).code).toBe(401);
});

test("a foreign Host or Origin is refused, even with the token", async () => {
  const { url, token } = await runningDaemon({ env: { INSULA_PUBLIC_URL: "https://insula.example.com/" } });
  const codeWith = async (headers) => {
    const options = { agent: false, headers: { authorization: `Bearer ${token}`, ...headers } };
    const [response] = await once(get(`${url}/api/today`, options), "response");
    return response.resume().statusCode;
  };
  const ours = [{ host: "localhost:7770" }, { host: "[::1]:7770" }, { origin: url }, { host: "insula.example.com" }];
  for (const headers of [...ours, { origin: "https://insula.example.com" }]) expect(await codeWith(headers)).toBe(200);
  const origins = ["https://example.org", "null", "http://localhost:1"].map((origin) => ({ origin }));
  for (const headers of [...origins, { host: "example.org" }, { host: "localhost.example.org" }])
    expect(await codeWith(headers)).toBe(403);
});

test("messages are stored once, and paged without loss when they share a time", async () => {
  const { post, get } = await runningDaemon();
  expect(await post("/api/events", message("a"))).toEqual({ code: 202, body: { accepted: 1, duplicates: 0 } });
  expect(
    (
      await post(
        "/api/events",
        ["a", "b", "c"].map((id) => message(id)),
      )
    ).body,
  ).toEqual({ accepted: 2, duplicates: 1 });
  const first = await get("/api/messages?limit=2");
  expect(first).toMatchObject({ total: 3, items: [{ id: "c", at, text: "Lunch?" }, { id: "b" }] });
  expect(await get(`/api/messages?before=${first.next}`)).toMatchObject({ items: [{ id: "a" }], next: null });
  expect((await get(`/api/messages?before=${at}`)).items).toEqual([]);
});

test("bad input is a clear error, and changes nothing", async () => {
  const { post, get } = await runningDaemon();
  const good = [message("good"), { type: "quiet", at, hours: 1 }];
  for (const [body, code, says] of [
    ["{not json", 400, "not valid JSON"],
    [[...good, { type: "boost", at, signal: "hunger" }], 400, 'unknown signal "hunger"'],
    [[...good, { type: "quiet", at, hours: -1 }], 400, "event 3: quiet: hours"],
    [[...good, message("long", { text: "é".repeat(128 * 1024 + 1) })], 413, "256 KiB"],
    [Array.from({ length: 5001 }, (_, id) => message(`${id}`)), 413, "5,000 events"],
    [" ".repeat(8 * 1024 * 1024 + 1), 413, "8 MiB"],
  ]) {
    expect(await post("/api/events", body)).toMatchObject({ code, body: { error: expect.stringContaining(says) } });
  }
  expect((await post("/api/mind/verdict", "{")).code).toBe(400);
  expect((await get("/api/messages")).total).toBe(0);
  expect((await get("/api/mind/now")).quietUntil).toBeNull();
});

test("a word is on Today and in the journal, takes a verdict, and is counted but never logged", async () => {
  const { tool, get, post, logged } = await runningDaemon();
  await post("/api/events", message("m", { text: "zebra crossing" }));
  await tool("tell_owner", { message: "The zebra is out.", subject: "zebra" });
  expect((await get("/api/today")).notes).toMatchObject([{ text: "The zebra is out.", noticing: null }]);

  const [{ id, whatIDid }] = (await get("/api/mind/thoughts")).items;
  expect(whatIDid).toEqual(["Left a note: The zebra is out."]);
  expect((await post("/api/mind/verdict", { id, verdict: "wrong_call" })).code).toBe(200);
  expect((await post("/api/mind/verdict", { id: "other", verdict: "wrong_call" })).code).toBe(404);
  expect((await get("/api/mind/thoughts")).items[0].verdict).toBe("wrong_call");

  expect(await get("/metrics")).toContain('insula_words_total{origin="agent",via="note"} 1');
  expect(logged).toContainEqual(expect.objectContaining({ msg: "word" }));
  expect(JSON.stringify(logged)).not.toContain("zebra");
});

test("a wake by hand passes quiet mode, runs one at a time, and counts against the day", async () => {
  const turns = [];
  const agent = { wake: (wake) => new Promise((end) => turns.push({ wake, end })) };
  const { post, get, world } = await runningDaemon({ agent, env: { INSULA_DAILY_WAKES: "1" } });
  await post("/api/drives/quiet", { hours: 1 });
  for (const wrong of ["{", { about: 7 }, { about: "x".repeat(2001) }])
    expect((await post("/api/mind/wake", wrong)).code).toBe(400);
  const { code, body } = await post("/api/mind/wake", { about: "the deploy finished" });
  expect(code).toBe(202);
  expect((await get("/api/mind/now")).running).toMatchObject({ id: body.id, state: "running" });
  expect((await post("/api/mind/wake")).body).toEqual({ id: body.id, status: "already-running" });

  turns[0].end({ status: "sent" });
  await world.pass(0);
  expect(turns).toMatchObject([{ wake: { id: body.id, signals: [{ signal: "manual" }] } }]);
  expect(turns[0].wake.prompt).toContain('"the deploy finished"');
  expect(await get("/api/mind/now")).toMatchObject({ running: null, lastWake: "2026-03-02T18:00:00Z" });
  expect((await post("/api/mind/wake")).code).toBe(429);
});

test("the next wake comes when it was said to", async () => {
  const { get, advanceTo, wakes } = await runningDaemon({ start: "2026-03-02T22:30:00-06:00" });
  const { nextWake } = await get("/api/mind/now");
  await advanceTo(nextWake);
  expect(wakes.map(({ at }) => at)).toEqual([nextWake]);
});

test("a reload takes up new settings, and keeps the old ones when the new do not fit together", async () => {
  const { home, post, get } = await runningDaemon();
  saveSettings(home, { drives: { disk: { prompt: "Clear old builds." } } });
  await post("/api/settings/reload");
  saveSettings(home, { drives: undefined, agent: "webhook" });
  expect((await post("/api/settings/reload")).code).toBe(400);
  expect((await get("/api/drives")).drive_pressures).toHaveProperty("disk");
});
