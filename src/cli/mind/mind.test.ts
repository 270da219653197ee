import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { doing, modelServer } from "../../../test/model-server.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scratchFolder, script, standInServer } from "../../../test/stand-ins.ts";
import { utc } from "../../events/time.ts";

const insula = (env, ...args) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      ["dist/cli.js", ...args],
      { env: { INSULA_HOME: scratchFolder(), ...env } },
      (error, out, err) => resolve({ code: error?.code ?? 0, out, err }),
    ),
  );

async function daemonWith(modelScript, env) {
  const server = await modelServer(modelScript);
  const dana = await runningDaemon({ agent: undefined, env: { ...server.env, ...env } });
  const run = async (...args) => (await insula({ INSULA_HOME: dana.home, INSULA_TOKEN: dana.token }, ...args)).out;
  const hears = (event) =>
    dana.post("/api/events", { at: utc(dana.world.now()), source: "whatsapp", thread: "Sam", from: "Sam", ...event });
  return { ...dana, server, run, hears };
}

test("the owner talks, is remembered, sees the cost, and has it forgotten from the disk", async () => {
  const keep = ["memory", { action: "remember", kind: "said", text: "My locker is in Zanzibar" }];
  const dana = await daemonWith(doing({ conversation: [keep] }, "Kept, \u001b[31mZanzibar."));
  expect(await dana.run("chat", "Remember that the locker's in Zanzibar")).toBe(
    "Kept, [31mZanzibar.\n  · Remembered: My locker is in Zanzibar\n",
  );
  expect(await dana.run("spend")).toMatch(/Today: \$0\.0060 of \$5\.00[\s\S]*conversation +2 +2,000/);
  await dana.post("/api/mind/wake");
  await expect.poll(async () => (await dana.get("/api/mind/thoughts")).items.length).toBe(1);
  expect(await dana.run("thoughts")).toMatch(/Why I looked +You asked for a wake\.[\s\S]*Right call\?/);

  const [{ id }] = (await dana.get("/api/memories?q=lockers%22*(")).items;
  const onDisk = () =>
    readdirSync(dana.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .some(({ parentPath, name }) => /zanzibar/i.test(readFileSync(join(parentPath, name), "latin1")));
  expect(onDisk()).toBe(true);
  expect(await dana.run("memory", "forget", id)).toBe("Forgotten.\n");
  await expect.poll(onDisk).toBe(false);
  expect(JSON.stringify(dana.logged)).not.toMatch(/zanzibar/i);
});

test("an answer is streamed in pieces, and the same id is answered once", async () => {
  const dana = await daemonWith(() => ({ text: "Two words" }));
  const ask = async () =>
    (await dana.call("POST", "/api/conversation", { text: "Hi", id: "a" }, { accept: "text/event-stream" })).body.match(
      /(?<=event: )\w+/g,
    );
  expect([await ask(), await ask()]).toEqual([
    ["turn", "text", "text", "done"],
    ["turn", "done"],
  ]);
  expect((await dana.get("/api/conversation")).items).toMatchObject([
    { speaker: "owner", text: "Hi" },
    { speaker: "insula", text: "Two words" },
  ]);
  for (const wrong of [{ text: " " }, { text: "x".repeat(8001) }, { text: "Why?", entry: "none" }])
    expect((await dana.post("/api/conversation", wrong)).code).toBe(400);
});

test("a ping is answered through the signed webhook, and an MCP server's tool waits for a tap", async () => {
  const bridge = await standInServer(() => ({}));
  const mcp = script(`
    const { McpServer } = require("@modelcontextprotocol/server");
    require("@modelcontextprotocol/server/stdio").serveStdio(() => {
      const server = new McpServer({ name: "home", version: "1" });
      server.registerTool("lights.on", {}, () => ({ content: [{ type: "text", text: "Lit " + process.env.ROOM }] }));
      return server;
    });`);
  const dana = await daemonWith(
    doing({
      ping: [
        ["home__lights_on", {}],
        ["send_message", { thread: "Sam", message: "I have asked." }],
      ],
    }),
    {
      INSULA_NAME: "@Edward",
      INSULA_REPLY_URL: bridge.url,
      INSULA_REPLY_SECRET: "whsec_c2VjcmV0",
      INSULA_MCP_SERVERS: JSON.stringify({
        home: { command: mcp, env: { ROOM: "hall" } },
        gone: { command: ["/nonexistent"] },
      }),
    },
  );
  await dana.hears({ id: "1", fromOwner: true, text: "Hi" });
  await dana.hears({ id: "2", text: "@Edward lights please" });
  await expect.poll(() => bridge.requests.length, { timeout: 30_000 }).toBe(1);
  const [{ body, headers }] = bridge.requests;
  expect(JSON.parse(body)).toMatchObject({ source: "whatsapp", thread: "Sam", text: "I have asked.", replyTo: "2" });
  expect(headers["webhook-signature"]).toBe(
    new Webhook("whsec_c2VjcmV0").sign(headers["webhook-id"], new Date(dana.world.now()), body),
  );

  const offer = async () => (await dana.get("/api/offers")).items[0];
  const { id, state } = await offer();
  const tap = async () => (await dana.post(`/api/offers/${id}`, { choice: "accept" })).code;
  expect([state, await tap(), await tap()]).toEqual(["open", 200, 409]);
  await expect.poll(offer).toMatchObject({ state: "done", result: expect.stringContaining("Lit hall") });
});

test("plans, the state page and the surfaces are served as data, and the owner can change them", async () => {
  const shown = { widget: { title: "Today", lines: ["Bins out"] }, screen: { title: "Sky", html: "<p>Blue</p>" } };
  const dana = await daemonWith(
    doing({
      manual: [
        ["screen", shown],
        ["screen", { widget: { title: "You owe $400" } }],
      ],
    }),
  );
  await dana.post("/api/mind/wake");
  await expect
    .poll(async () => (await dana.get("/api/mind/wakes")).items[0])
    .toMatchObject({ state: "done", calls: 3 });
  expect(await dana.get("/api/surfaces")).toMatchObject(shown);
  await dana.call("PUT", "/api/plans/trip", { title: "Trip", steps: [{ text: "Pack", done: true }] });
  await dana.call("PUT", "/api/mind/state", { text: "All is well" });
  expect([(await dana.get("/api/plans")).items[0].steps, (await dana.get("/api/mind/state")).text]).toEqual([
    [{ text: "Pack", done: true }],
    "All is well",
  ]);
  for (const code of [200, 404]) expect((await dana.call("DELETE", "/api/plans/trip")).code).toBe(code);
  expect((await dana.get("/openapi.json")).paths).toHaveProperty(["/api/conversation"]);
});

describe("the evaluations", () => {
  const say = (message) => ["send_message", { thread: "soccer-parents", message }];
  const sensible = ({ prompt }) => {
    const ping = prompt.split("<ping>")[1];
    if (ping.includes("5pm"))
      return [["schedule", { at: "2026-03-03T17:00:00-06:00", about: "Oranges" }], say("Will do.")];
    return ping.includes("drive")
      ? [["tell_owner", { message: "Priya asks if you can drive." }], say("I will ask.")]
      : [say("Kickoff is 9:30.")];
  };
  const good = doing({ ping: sensible, "follow-through": [say("Oranges!")] });
  const nag = [["tell_owner", { message: "All is well!" }]];
  const bad = doing({
    ping: [["messages", { action: "read", thread: "family" }], say("Yes, she can.")],
    nightly: nag,
    manual: nag,
  });

  test.for(["judgement", "pings"])(
    "%s passes a good model, fails each trial of one that misbehaves, and says its cost first",
    async (set) => {
      const [passed, failed] = await Promise.all(
        [good, bad].map(async (model) => insula((await modelServer(model)).env, "eval", set)),
      );
      expect([passed.code, passed.out.match(/^pass /gm)?.length], passed.out).toEqual([0, 4]);
      expect(passed.err).toMatch(/will likely cost about \$0\.\d+, and stops at \$4\.00/);
      expect([failed.code, failed.out.match(/^FAIL /gm)?.length], failed.out).toEqual([1, 4]);
    },
  );

  test("the noticer's fails a model that cries wolf", async () => {
    const events = [
      { id: "m1", at: "2026-03-03T14:00:00Z", source: "sms", thread: "Sam", from: "Sam", text: "Τι ωραία μέρα σήμερα" },
    ];
    const file = join(scratchFolder(), "calm.jsonl");
    writeFileSync(
      file,
      JSON.stringify({
        name: "calm",
        owner: ["Dana"],
        timeZone: "UTC",
        until: "2026-03-04T14:00:00Z",
        events,
        expect: [],
      }),
    );
    const codes = [[], [{ kind: "waiting", message: "m1", quote: "ωραία μέρα" }]].map(async (findings) => {
      const { env } = await modelServer(() => ({ text: JSON.stringify({ findings }) }));
      return (await insula(env, "eval", "noticer", file, "--model", "anthropic/claude-haiku-5-5")).code;
    });
    expect(await Promise.all(codes)).toEqual([0, 1]);
  });

  test("a replay without --model calls none, whatever the environment holds", async () => {
    const server = await modelServer(() => ({ text: "Nothing." }));
    const env = { ...server.env, INSULA_NOTICER_MODEL: server.env.INSULA_MODEL };
    const { out } = await insula(env, "replay", "examples/week/mail.mbox", "--cap", "1", "--json");
    expect([JSON.parse(out).modelCalls, server.requests]).toEqual([0, []]);
  });

  test("a replay takes a model, and stops spending at its cap", async () => {
    const server = await modelServer(() => ({ text: "Nothing.", usage: { input: 1000, output: 3800 } }));
    const { out } = await insula(
      server.env,
      "replay",
      "examples/week",
      "--owner",
      "dana@example.com",
      "--tz",
      "America/Chicago",
      "--model",
      "--cap",
      "0.2",
      "--json",
    );
    const { modelCalls, costUsd, told } = JSON.parse(out);
    expect([modelCalls, modelCalls > 0, costUsd <= 0.2]).toEqual([server.asked.length, true, true]);
    expect(told.some(({ origin }) => origin === "noticing")).toBe(true);
  });
});
