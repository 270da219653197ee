import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { dice } from "../../../bench/weeks.ts";
import { household } from "../../../test/household.ts";
import { doing, modelServer, withMind } from "../../../test/model-server.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { DAY, HOUR, MINUTE, utc, wallTime } from "../../events/time.ts";
import { givenPricing } from "../../models/prices.ts";
import { localLanes } from "../../run/lanes.ts";
import { endLostActs, runJob, step } from "../../run/work.ts";
import { spending } from "../../store/mind/ledger.ts";
import { markSurfaceSeen } from "../../store/mind/rhythms.ts";
import { addEntry, setVerdict } from "../../store/said/journal.ts";
import { hearOwner } from "../conversation/conversation.ts";
import { remember } from "../memory/remembering.ts";
import { inMoment } from "../moment.ts";
import { ingest } from "../pipeline.ts";
import { wakeOnDemand } from "../turns/on-demand.ts";
import { wakeNow } from "../waking/steer.ts";
import { bytesIn } from "./metered.ts";

const LOOK = ["messages", { action: "search" }];

test.for([1, 2, 3])("no call starts that could pass the daily cap, also after a restart (seed %i)", async (seed) => {
  const roll = dice(seed);
  const dana = await household({ start: "2026-03-03T08:00", settings: { dailyCapUsd: 3, proactivity: "off" } });
  const costUsd = givenPricing("10/50");
  // The provider's own bill, which counts a call whether or not Insula lives to hear the answer.
  const bill = new Map();
  let [now, underWay, mostAtOnce, restarts] = [dana.world.now, [], 0, 0];
  const model = {
    name: "dear",
    costUsd,
    ask(question) {
      const inputTokens = bytesIn(question);
      const usage = {
        inputTokens,
        writtenTokens: inputTokens,
        cachedTokens: 0,
        outputTokens: question.mostOutputTokens,
        searches: 0,
      };
      const { day } = wallTime(now, "America/Chicago");
      bill.set(day, (bill.get(day) ?? 0) + costUsd(usage));
      const calls = roll() < 0.6 ? [{ id: "c", name: LOOK[0], input: LOOK[1] }] : [];
      const answer =
        roll() < 0.2
          ? { status: "failed", detail: "cut", transient: true, free: false }
          : { status: "answered", text: "ok", calls, usage };
      return new Promise((resolve) => {
        mostAtOnce = Math.max(
          mostAtOnce,
          underWay.push(() => resolve(answer)),
        );
      });
    },
  };
  let running = 0;
  const run = (mind, job) => {
    running += 1;
    return runJob(mind, job).finally(() => {
      running -= 1;
    });
  };
  // Until every lane is idle, or waits for the model.
  async function settled() {
    do await nextTurn();
    while (running > underWay.length);
  }
  function start() {
    running = 0;
    const lanes = localLanes(
      (job) => run(mind, job),
      (error) => expect.unreachable(String(error)),
    );
    const mind = { ...dana.world.mind, model, lanes, clock: () => now };
    return mind;
  }
  let mind = start();
  for (let beat = 0; beat < 150; beat++, now += 20 * MINUTE * roll() ** 3 + (beat % 15 === 0 ? DAY : 0)) {
    now = Math.round(now);
    if (roll() < 0.1) {
      [mind, underWay, restarts] = [start(), [], restarts + 1];
      await inMoment(mind, now, endLostActs);
    }
    await inMoment(mind, now, async (moment) => {
      if (roll() < 0.7) await wakeOnDemand(moment, roll() < 0.5 ? "manual" : "uncanny", "Odd.");
      if (roll() < 0.7) await hearOwner(moment, { text: "Hello" });
    });
    await step(mind, now);
    await settled();
    for (const answer of underWay.splice(0, Math.floor(3 * roll()))) answer();
    await settled();
  }
  const turns = await dana.store.db
    .selectFrom("ledger")
    .select(({ fn }) => fn.sum("micros").as("sum"))
    .where("owner", "=", dana.store.owner)
    .groupBy("turn")
    .execute();
  expect(Math.max(...turns.map(({ sum }) => Number(sum)))).toBeLessThanOrEqual(1e6);
  expect(Math.max(...bill.values())).toBeLessThanOrEqual(3);
  // The run means something only if it pressed against the cap, with lanes at once and restarts.
  expect([Math.max(...bill.values()) > 2.5, mostAtOnce, restarts > 3]).toEqual([true, 2, true]);
});

test("the last fifth of the cap is kept for pings, promises and the owner", async () => {
  const dana = await withMind(() => ({ text: "Here.", usage: { input: 1000, output: 3800 } }), {
    settings: { dailyCapUsd: 1 },
  });
  for (let wake = 0; wake < 22; wake++) await dana.change((moment) => wakeOnDemand(moment, "uncanny", "Odd."));
  expect((await dana.turns())[0].detail).toMatch(/kept for pings, promises and you/);
  expect((await spending(dana.store))[0].usd).toBeLessThanOrEqual(0.8);
  expect(await dana.says("Are you there?")).toBe("Here.");
  expect([(await dana.told()).map(({ origin, via }) => [origin, via]), dana.pushes]).toEqual([
    [["health", "note"]],
    [],
  ]);
});

test("a fresh install with no input makes no model call, and neither does one with no model set", async () => {
  const fresh = await withMind();
  await fresh.advanceTo("2026-03-12T00:00");
  expect(fresh.asked).toEqual([]);

  const server = await modelServer();
  const keysOnly = await runningDaemon({
    agent: undefined,
    env: { ANTHROPIC_API_KEY: "test-key", INSULA_MODEL_URL: server.url },
  });
  await keysOnly.post("/api/events", {
    id: "1",
    at: utc(keysOnly.world.now()),
    source: "sms",
    thread: "Sam",
    from: "me",
    fromOwner: true,
    text: "@Insula hi",
  });
  await keysOnly.post("/api/mind/wake");
  await keysOnly.post("/api/conversation", { text: "Hello" });
  await keysOnly.world.pass(2 * HOUR);
  expect(server.asked).toEqual([]);
  expect((await keysOnly.get("/api/today")).notes).toMatchObject([
    { origin: "ping", text: expect.stringContaining("Not answered") },
  ]);
});

test("a wake that quiet hours bar costs nothing", async () => {
  const dana = await withMind(undefined, { start: "2026-03-03T22:30" });
  await dana.receives({ from: "Pipeworks", text: "We'll be at your door at 9am tomorrow. Someone must let us in." });
  await dana.change(({ store, now }) => markSurfaceSeen(store, now));
  await dana.advanceTo("2026-03-04T06:59");
  expect(dana.asked.map(({ reason }) => reason)).toEqual(["nightly"]);
  await dana.advanceTo("2026-03-04T07:00");
  expect(dana.asked.map(({ reason }) => reason).sort()).toEqual(["nightly", "pulse", "speaking up"]);
});

test("the thousandth wake's prompt fits the same bound as the first", async () => {
  // Each pass leaves what a busy wake would: a message, a memory, an entry and a verdict. Every fiftieth really wakes.
  const sizes = [];
  const ask = async (question) => sizes.push(bytesIn(question)) && { status: "answered", text: "", calls: [] };
  const dana = await household({
    start: "2026-03-03T08:00",
    model: { name: "free", costUsd: () => 0, ask },
    settings: { proactivity: "off" },
  });
  const { mind, now } = dana.world;
  for (let wake = 0; wake < 1000; wake++) {
    const text = `${wake} ${"long words ".repeat(40)}`;
    await ingest(
      mind,
      [{ type: "message", id: `m${wake}`, at: now, source: "sms", thread: "Sam", from: "Sam", text }],
      { history: true },
    );
    await inMoment(mind, now, async (moment) => {
      await remember(moment, ["said", "learned", "intention"][wake % 3], text, "test");
      await addEntry(moment.store, {
        id: `e${wake}`,
        at: now,
        wake: "manual",
        whyILooked: text,
        whatINoticed: text,
        why: text,
      });
      await setVerdict(moment.store, `e${wake}`, "wrong_call");
      if (wake % 50 === 0 || wake === 999) await wakeNow(moment);
    });
    if (wake % 50 !== 0 && wake !== 999) continue;
    dana.world.sleepUntil(now);
    await dana.world.runThrough(now);
  }
  expect(sizes).toHaveLength(21);
  expect(Math.max(...sizes)).toBeLessThan(48_000);
  expect(Math.abs(sizes.at(-1) - sizes[4])).toBeLessThan(500);
});

test("a tool called in a loop stops at the round limit", async () => {
  const dana = await withMind(() => ({ calls: [LOOK] }));
  await dana.change(wakeNow);
  await dana.advanceTo("2026-03-03T20:00");
  expect(dana.asked).toHaveLength(30);
  expect((await dana.thoughts())[0].whatIDid).toEqual(["Stopped: it was still calling tools after 30 rounds."]);
  expect(await dana.told()).toEqual([]);
});

test("a turn stops after ten minutes", async () => {
  const dana = await withMind(() => {
    dana.world.sleepUntil(dana.world.now + 4 * MINUTE);
    return { calls: [LOOK] };
  });
  await dana.change(wakeNow);
  expect([dana.asked.length, (await dana.turns())[0].detail]).toEqual([3, "it ran for ten minutes"]);
});

test("a failed send is retried with back-off, a bounded number of times, and never reruns the model", async () => {
  const replyAnswers = Array(9).fill({ status: "not-sent", detail: "HTTP 429" });
  const dana = await withMind(doing({ ping: [["send_message", { thread: "Sam", message: "Two." }]] }), {
    replyAnswers,
  });
  await dana.pinged();
  await dana.advanceTo("2026-03-03T17:00");
  expect(dana.replies.map(({ at }) => (at - dana.replies[0].at) / 1000)).toEqual([0, 15, 75, 315, 915]);
  expect(dana.asked).toHaveLength(2);
  expect((await dana.thoughts())[0].whatIDid).toEqual([
    "Could not reply (HTTP 429): Two.",
    expect.stringMatching(/^Left a note: My reply in a chat was not sent/),
  ]);
});

test("what a call cost is felt by the drives", async () => {
  const dana = await withMind();
  await dana.change(wakeNow);
  expect(await dana.change(({ drives }) => drives.baselines.spend.sum)).toBeCloseTo(0.003);
});
