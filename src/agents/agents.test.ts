import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { household } from "../../test/household.ts";
import { io, script, standInServer } from "../../test/stand-ins.ts";
import { inMoment } from "../mind/moment.ts";
import { wakesSince } from "../mind/waking/history.ts";
import { endBackOff } from "../mind/waking/wakes.ts";
import { storedDrives } from "../store/drives/minds.ts";
import { lastEndings } from "../store/said/outbox.ts";
import { commandAgent } from "./command.ts";
import { lettaAgent, lettaContext } from "./letta/hosted.ts";
import { openClawAgent } from "./openclaw.ts";
import { webhookAgent } from "./webhook.ts";

const start = "2026-03-02T09:00";
const boost = { type: "boost", signal: "curiosity", amount: 1 };
const wake = { id: "w1", at: 0, signals: [{ signal: "social" }, { signal: "stale" }], prompt: "Look $(around)." };
const wakesOf = async ({ store }) => (await lastEndings(store, "wake", { most: 500 })).reverse();

test.each([
  [`whsec_${btoa("a key of twenty-four bytes")}`, undefined],
  ["as typed", { format: "raw" }],
])("a webhook can verify a wake signed with %s, and its answer records the outcome", async (secret, format) => {
  const server = await standInServer(() => ({ body: { outcome: "high_engagement" } }));
  const dana = await household({ start, agent: webhookAgent({ url: server.url, secret }, io) });
  await dana.happens(boost);
  const [{ body, headers }] = server.requests;
  expect(new Webhook(secret, format).verify(body, headers)).toEqual({
    id: headers["webhook-id"],
    at: "2026-03-02T15:00:00Z",
    signals: [{ signal: "curiosity", pressure: 1, forced: false, reason: "A boost asked for it." }],
    prompt: expect.stringContaining("CURIOSITY"),
  });
  expect((await storedDrives(dana.store)).tracks.curiosity.outcome).toBe("high_engagement");
});

test.each(["", "OK", "null", '{"outcome":"splendid"}'])(
  "a webhook that answers %j has taken the wake",
  async (body) => {
    const server = await standInServer(() => ({ body }));
    expect(await webhookAgent({ ...server, secret: "s" }, io).wake(wake)).toEqual({
      status: "sent",
      admitted: false,
    });
  },
);

test("a webhook that answers 410 is not called again", async () => {
  const server = await standInServer(() => ({ code: 410 }));
  const agent = webhookAgent({ ...server, secret: "s" }, io);
  expect([await agent.wake(wake), await agent.wake(wake)]).toMatchObject([
    { status: "refused" },
    { status: "refused" },
  ]);
  expect(server.requests).toHaveLength(1);
});

test("a command reads its prompt from standard input", async () => {
  const command = script(
    "process.stdout.write(process.env.INSULA_WAKE_SIGNALS + ' '); process.stdin.pipe(process.stdout)",
  );
  expect(await commandAgent({ command }, io).wake(wake)).toEqual({
    status: "sent",
    reply: "social,stale Look $(around).",
  });
});

test.each([
  [
    { result: "Done.", is_error: false, total_cost_usd: 0.02 },
    { status: "sent", reply: "Done.", costUsd: 0.02 },
  ],
  [
    { result: "Invalid key sk-1", is_error: true },
    { status: "unconfirmed", detail: "it said that its turn failed" },
  ],
  [{ outcome: "Skipped" }, { status: "sent", outcome: "skipped" }],
])("a command that prints %j", async (printed, attempt) => {
  const command = script("console.log(process.argv[1])", JSON.stringify(printed));
  expect(await commandAgent({ command }, io).wake(wake)).toEqual(attempt);
});

test("an agent's closing text feeds drift, and never reaches the owner", async () => {
  const dana = await household({ start, agent: commandAgent({ command: script("console.log('ALERT!')") }, io) });
  await dana.happens(boost);
  expect((await storedDrives(dana.store)).readings.output.value).toBe(6);
  expect(await dana.told()).toEqual([]);
});

test("accepted and completed are recorded apart", async () => {
  const gateway = await standInServer(() => ({ body: { ok: true, mode: "now", eventOutcome: "queued" } }));
  const dana = await household({ start, agent: openClawAgent({ url: gateway.url, secret: "hook-token" }, io) });
  await dana.happens(boost);
  expect(gateway.requests).toMatchObject([{ url: "/hooks/wake", headers: { authorization: "Bearer hook-token" } }]);
  expect(JSON.parse(gateway.requests[0].body)).toMatchObject({ mode: "now", agentId: "main" });
  expect(await wakesOf(dana)).toMatchObject([{ status: "sent", detail: "admitted" }]);

  await dana.advanceTo("2026-03-02T09:01");
  await dana.happens({ type: "boost", signal: "stale", amount: 1 });
  expect(gateway.requests).toHaveLength(1);
  await dana.happens({ type: "outcome", signal: "curiosity", outcome: "acknowledged" });
  await dana.advanceTo("2026-03-02T09:15");
  // The second wake never reports, and so is never called completed.
  expect((await wakesOf(dana)).map(({ detail }) => detail)).toEqual(["completed", "admitted"]);
});

test("wakes that an agent takes and never answers are not shown as done, and the owner hears of it once", async () => {
  const gateway = await standInServer(() => ({ body: { ok: true } }));
  const dana = await household({ start, agent: openClawAgent(gateway, io) });
  const states = async () =>
    (await inMoment(dana.world.mind, dana.world.now, (moment) => wakesSince(moment, 0))).map(({ state }) => state);
  await dana.happens(boost);
  expect(await states()).toEqual(["running"]);
  await dana.advanceTo("2026-03-03T18:00");
  expect(new Set((await states()).slice(0, -1))).toEqual(new Set(["unconfirmed"]));
  expect(dana.pushes).toMatchObject([{ text: expect.stringContaining("answered neither") }]);

  await dana.happens({ type: "outcome", signal: "curiosity", outcome: "acknowledged" });
  expect((await states()).at(-1)).toBe("done");
});

test.each([
  ["ok", { status: "sent" }],
  ["error", { status: "unconfirmed", detail: expect.stringContaining("its model failed") }],
])("an isolated OpenClaw turn that ends with %s is known to have", async (status, attempt) => {
  const gateway = await standInServer(() => ({ body: { ok: true, completion: { status } } }));
  expect(await openClawAgent({ url: `${gateway.url}/hooks/agent?model=small` }, io).wake(wake)).toEqual(attempt);
  const [{ url, body }] = gateway.requests;
  expect({ url, ...JSON.parse(body) }).toMatchObject({ url: "/hooks/agent", message: wake.prompt, model: "small" });
});

test("a page that answers 200 in OpenClaw's place has admitted nothing", async () => {
  const server = await standInServer(() => ({ body: "<!doctype html>" }));
  expect(await openClawAgent({ url: `${server.url}/ingress/` }, io).wake(wake)).toMatchObject({ status: "refused" });
  expect(server.requests[0].url).toBe("/ingress/wake");
});

test("three failures in a row tell the owner once, with no model, and start no storm of anxiety", async () => {
  let code = 401;
  const server = await standInServer(() => ({ code }));
  const signals = [];
  const dana = await household({
    start,
    agent: webhookAgent({ url: `${server.url}/?key=hunter2`, secret: "s" }, io),
    watch: (mindEvent) => mindEvent.signal === "anxiety" && signals.push(mindEvent),
  });
  await dana.happens(boost);
  await dana.advanceTo("2026-03-04T09:00");
  expect(dana.pushes).toMatchObject([
    { at: expect.stringMatching(/^2026-03-02T09/), text: expect.stringContaining("HTTP 401") },
  ]);
  expect(server.requests.length).toBeLessThan(30);
  expect(signals).not.toEqual([]);
  expect(signals.filter(({ woke, forced }) => woke || !forced)).toEqual([]);
  expect(JSON.stringify([await dana.thoughts(), await wakesOf(dana)])).not.toContain("hunter2");

  code = 200;
  await dana.happens(boost);
  code = 503;
  await dana.advanceTo("2026-03-04T18:00");
  expect(dana.pushes).toHaveLength(2);
});

test("a mended agent is given what it missed as soon as the settings change", async () => {
  const answers = [{ code: 401 }, { code: 200 }];
  const server = await standInServer(() => answers.shift());
  const dana = await household({ start, agent: webhookAgent({ ...server, secret: "s" }, io) });
  await dana.happens({ type: "reading", sensor: "anomaly", value: 1 });
  await dana.advanceTo("2026-03-02T09:02");
  await inMoment(dana.world.mind, dana.world.now, async (moment) => endBackOff(moment));
  dana.world.sleepUntil(dana.world.now);
  await dana.advanceTo("2026-03-02T09:02");
  expect((await wakesOf(dana)).map(({ status }) => status)).toEqual(["refused", "sent"]);
});

function lettaServer(stopReason = "end_turn") {
  const messages = [
    { message_type: "reasoning_message", reasoning: "Hm." },
    { message_type: "assistant_message", content: [{ type: "text", text: "Tidied." }] },
  ];
  return standInServer(({ url }) => ({
    body: url.endsWith("/context")
      ? { context_window_size_current: 8000, context_window_size_max: 10_000 }
      : { messages, stop_reason: { stop_reason: stopReason } },
  }));
}

test("a Letta agent whose context is 80% full is woken to make room", async () => {
  const server = await lettaServer();
  const letta = { url: server.url, id: "agent-1", secret: "key" };
  const dana = await household({ start, agent: lettaAgent(letta, io), listeners: [lettaContext(letta, io)] });
  await dana.advanceTo("2026-03-02T09:17");
  const sent = server.requests.filter(({ method }) => method === "POST");
  expect(sent).toMatchObject([{ url: "/v1/agents/agent-1/messages", headers: { authorization: "Bearer key" } }]);
  expect(JSON.parse(sent[0].body)).toEqual({ input: expect.stringContaining("level is 80%"), max_steps: 30 });
  expect((await storedDrives(dana.store)).readings.output.value).toBe("Tidied.".length);
});

test("a Letta turn that its model could not take is a failure, though the answer is a 200", async () => {
  const { url } = await lettaServer("llm_api_error");
  expect(await lettaAgent({ url, id: "agent-1" }, io).wake(wake)).toMatchObject({ status: "unconfirmed" });
});
