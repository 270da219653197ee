import { sql } from "kysely";
import { describe, expect, test, vi } from "vitest";
import { runningDaemon, virtualWorld } from "../../../test/running-daemon.ts";
import { DAY, HOUR, MINUTE, SECOND, utc } from "../../events/time.ts";
import { say } from "../../mind/say.ts";
import { Loop } from "./loop.ts";

const urgent = (message) => ({ message, urgent: true });
const SLOW_TICK = { INSULA_TICK_SECONDS: "240" };

function phoneThatAnswers(...answers) {
  const tries = [];
  return { tries, push: async (push) => answers[Math.min(tries.push(push), answers.length) - 1] };
}

describe("cost", () => {
  test("no wake starts that could pass the daily limit, also after a restart", async () => {
    const env = { INSULA_DAILY_WAKES: "2" };
    const first = await runningDaemon({ env });
    for (const signal of ["social", "stale"]) await first.post("/api/drives/boost", { signal, amount: 1 });
    expect(first.wakes).toHaveLength(2);
    await first.stop();

    const { post, wakes, advanceTo } = await runningDaemon({
      env,
      home: first.home,
      start: "2026-03-02T23:00:00-06:00",
    });
    await post("/api/drives/boost", { signal: "uncanny", amount: 1 });
    await advanceTo("2026-03-02T23:59:00-06:00");
    expect(wakes).toEqual([]);
    await advanceTo("2026-03-03T00:01:00-06:00");
    await post("/api/drives/boost", { signal: "uncanny", amount: 1 });
    expect(wakes).toHaveLength(1);
  });

  test("a fresh install with no input calls nobody and says nothing", async () => {
    const { world, get, logged } = await runningDaemon({ agent: undefined, env: SLOW_TICK });
    await world.pass(DAY);
    expect(new Set(logged.map(({ msg }) => msg)).add("backed up")).toEqual(new Set(["signal", "backed up"]));
    expect((await get("/api/today")).notes).toEqual([]);
  });

  test("a wake that quiet hours bar costs nothing", async () => {
    const { advanceTo, get, wakes } = await runningDaemon({ start: "2026-03-02T22:00:00-06:00" });
    await advanceTo("2026-03-03T06:59:59-06:00");
    expect(wakes).toEqual([]);
    expect((await get("/api/drives")).wakes_today).toBe(0);
    expect((await get("/api/drives/history?signal=social")).emissions[0].reason).toContain("It is quiet hours.");
  });

  test("the thousandth wake's prompt fits the same bound as the first", async () => {
    const drives = { social: { gapMinutes: 1, idleMinutes: [1, 1], maxMinutes: 1, baseMinutes: 0 } };
    const env = { INSULA_DAILY_WAKES: "9000", INSULA_QUIET_HOURS: "off", INSULA_DRIVES: JSON.stringify(drives) };
    const { world, wakes } = await runningDaemon({ env });
    await world.pass(1001 * MINUTE);
    expect(wakes.length).toBeGreaterThanOrEqual(1000);
    expect(Math.max(...wakes.map(({ prompt }) => prompt.length))).toBeLessThan(1000);
  });

  test("a failed send is retried with back-off, a bounded number of times, and never reruns the agent", async () => {
    const times = [];
    const push = async () => times.push(world.now()) && { status: "not-sent", detail: "no connection" };
    const entry = { wake: "agent", whyILooked: "", whatINoticed: "", why: "" };
    const wake = vi.fn(async () => {
      await daemon.mind.change((moment) => say(moment, { origin: "agent", via: "push", text: "Gate open.", entry }));
      return { status: "sent" };
    });
    const env = { INSULA_DRIVES: '{"social":false}' };
    const { daemon, world, post, get } = await runningDaemon({ phone: { push }, agent: { wake }, env });
    await post("/api/mind/wake");
    await world.pass(HOUR);
    expect(times.slice(1).map((at, index) => (at - times[index]) / SECOND)).toEqual([15, 60, 240, 600]);
    expect(wake).toHaveBeenCalledOnce();
    expect((await get("/api/today")).notes).toHaveLength(1);
  });
});

describe("time", () => {
  test.each([
    ["21:59", "sent"],
    ["22:00", "held"],
    ["23:59", "held"],
    ["06:59", "held"],
    ["07:00", "sent"],
  ])("22:00-07:00 covers 23:59 and 06:59, not 07:00, in the running daemon: %s is %s", async (time, status) => {
    const { tool, pushes } = await runningDaemon({ start: `2026-03-02T${time}:00-06:00` });
    expect(await tool("tell_owner", urgent("The gate is open."))).toMatchObject({ status });
    expect(pushes).toHaveLength(status === "sent" ? 1 : 0);
  });

  test("what was held goes out within a tick of quiet hours ending", async () => {
    const { tool, advanceTo, pushes } = await runningDaemon({ start: "2026-03-03T06:20:30-06:00" });
    await tool("tell_owner", urgent("The gate is open."));
    await advanceTo("2026-03-03T07:30:00-06:00");
    expect(pushes).toMatchObject([{ at: "2026-03-03T13:00:00Z" }]);
  });

  test.each([
    ["2026-03-07T00:00:00-06:00", "08:00", ["2026-03-07T14:45:00Z", "2026-03-08T13:45:00Z"]],
    ["2026-10-31T00:00:00-05:00", "01:10", ["2026-10-31T06:55:00Z", "2026-11-01T06:55:00Z"]],
  ])("a daily thing fires once at its local time across the clock change after %s", async (start, slot, times) => {
    const { post, world, pushes } = await runningDaemon({ start, agent: undefined, env: SLOW_TICK });
    await post("/api/events", { type: "care", id: "pill", at: start, title: "Pill", slots: [slot] });
    await world.pass(36 * HOUR);
    expect(pushes.map(({ at }) => at)).toEqual(times);
  });

  test("a future time uses that date's offset", async () => {
    const { tool } = await runningDaemon({ start: "2026-03-07T23:00:00-06:00" });
    expect((await tool("tell_owner", urgent("The gate is open."))).held_until).toBe("2026-03-08T12:00:00Z");
  });

  test.each(["downtime", "sleep"])("after %s, each due thing happens once, with no burst", async (how) => {
    let insula = await runningDaemon();
    const { world, home } = insula;
    await insula.post("/api/events", {
      type: "care",
      id: "pill",
      at: utc(world.now()),
      title: "Pill",
      slots: ["13:00"],
    });
    for (const day of [1, 2])
      await insula.tool("schedule_follow_up", { at: utc(world.now() + day * DAY), about: `Day ${day}` });
    world.jump(3 * DAY);
    if (how === "downtime") {
      await insula.stop();
      insula = await runningDaemon({ home, start: utc(world.now()) });
    }
    await insula.world.pass(10 * MINUTE);
    expect(insula.wakes).toMatchObject([{ prompt: expect.stringMatching(/Day 1.*Day 2/s) }]);
    expect(insula.pushes).toHaveLength(1);
    expect((await insula.get("/api/today")).notes).toMatchObject([{ text: expect.stringContaining("2 doses") }]);
    expect((await insula.call("GET", "/healthz")).code).toBe(200);
  });

  test("a clock that is set back neither silences the drives nor fires them twice", async () => {
    const { world, wakes } = await runningDaemon();
    world.jump(-2 * DAY);
    await world.pass(30 * MINUTE);
    expect(wakes).toHaveLength(1);
  });
});

describe("honesty", () => {
  test.each([
    [{ status: "sent" }, "sent", "Sent a push"],
    [{ status: "refused", detail: "HTTP 403" }, "noted", "Could not push (HTTP 403)"],
    [{ status: "unconfirmed", detail: "timed out" }, "noted", "may not have arrived"],
  ])("the journal says sent only when the channel took it: %o", async (answer, status, says) => {
    const phone = phoneThatAnswers(answer);
    const { tool, get, world } = await runningDaemon({ phone });
    expect(await tool("tell_owner", urgent("The gate is open."))).toMatchObject({ status, sent: status === "sent" });
    await world.pass(15 * MINUTE);
    expect((await get("/api/mind/thoughts")).items[0].whatIDid).toEqual([expect.stringContaining(says)]);
    expect(phone.tries).toHaveLength(1);
  });

  test("three failed pushes in a row tell the owner once, with no model", async () => {
    const { tool, get, world } = await runningDaemon({
      phone: phoneThatAnswers({ status: "refused", detail: "HTTP 403" }),
    });
    for (const message of ["Gate open.", "Boiler off.", "Cellar wet."]) await tool("tell_owner", urgent(message));
    await world.pass(5 * HOUR);
    expect((await get("/api/today")).notes.filter(({ origin }) => origin === "health")).toHaveLength(1);
  });

  test("health fails after three missed ticks", async () => {
    const world = virtualWorld(0);
    const loop = new Loop({ step: () => new Promise(() => {}), failed() {}, tickMs: () => MINUTE }, world);
    loop.stir();
    await world.pass(3 * MINUTE);
    expect(loop.health().ok).toBe(true);
    await world.pass(1);
    expect(loop.health()).toEqual({ ok: false, problem: "No step has ended for 3 ticks." });
  });

  test("a step that throws is logged, fails health, and is retried with nothing lost", async () => {
    const { daemon, post, call, world, logged, wakes } = await runningDaemon();
    const run = (statement) => daemon.mind.look(({ store }) => sql.raw(statement).execute(store.db));
    await run("CREATE TRIGGER full BEFORE INSERT ON signals BEGIN SELECT RAISE(ABORT, 'disk is full'); END");
    await post("/api/events", { type: "reading", at: utc(world.now()), sensor: "errors", value: 1 });
    await world.pass(7 * SECOND);
    expect(logged.filter(({ msg }) => msg === "a step failed").map(({ retryMs }) => retryMs)).toEqual([
      1000, 2000, 4000, 8000,
    ]);
    expect((await call("GET", "/healthz")).code).toBe(503);

    await run("DROP TRIGGER full");
    await world.pass(8 * SECOND);
    expect((await call("GET", "/healthz")).code).toBe(200);
    expect(wakes).toMatchObject([{ signals: [{ signal: "anxiety" }] }]);
  });
});

test("a poll that died with the daemon is made again at once", async () => {
  const poll = vi.fn(async () => ({ status: "heard", events: [] })).mockReturnValueOnce(new Promise(() => {}));
  const listeners = [{ name: "mailbox", fingerprint: "a", everyMs: 60_000, limitMs: 180_000, poll }];
  const first = await runningDaemon({ listeners });
  await expect.poll(() => poll.mock.calls).toHaveLength(1);
  const stopped = first.stop();
  await first.world.pass(5000);
  await stopped;
  await runningDaemon({ home: first.home, listeners, start: "2026-03-02T12:00:10-06:00" });
  await expect.poll(() => poll.mock.calls).toHaveLength(2);
});
