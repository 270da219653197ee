import { getEventListeners } from "node:events";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { MINUTE } from "../../events/time.ts";
import { runJob, step } from "../../run/work.ts";
import { OWNED } from "../../store/keeping/owned.ts";
import { listenerHealth } from "../health/listeners.ts";
import { pollOnce } from "./polls.ts";

const start = "2026-03-02T09:00";
const reading = (at, value, sensor = "pending") => ({ type: "reading", at, sensor, value });
const line = (at, id) => ({ type: "message", id, at, source: "sms", thread: "t", from: "Sam", text: "hello" });

/** `answer` is given each poll and its number. */
function listener(answer, more = {}) {
  const polls = [];
  const poll = async (from) => answer(from, polls.push(from));
  const minutes = () => polls.map(({ now }) => (now - polls[0].now) / MINUTE);
  return { name: "mailbox", fingerprint: "a", everyMs: MINUTE, limitMs: 1000, poll, polls, minutes, ...more };
}

const rowsIn = async ({ db, owner }, table) =>
  (await sql`select count(*) as n from ${sql.table(table)} where owner = ${owner}`.execute(db)).rows[0].n;

test("a listener keeps its pace, in quiet mode too, and takes up from its cursor after a restart", async () => {
  const mailbox = listener(({ cursor = { next: 1 } }) => ({
    status: "heard",
    events: [],
    cursor: { next: cursor.next + 1 },
  }));
  const dana = await household({ start, listeners: [mailbox] });
  await dana.happens({ type: "quiet", hours: 8 });
  await dana.advanceTo("2026-03-02T09:02");
  const restarted = await household({ start: "2026-03-02T12:00", store: dana.store, listeners: [mailbox] });
  await restarted.advanceTo("2026-03-02T12:00");
  expect(mailbox.minutes()).toEqual([0, 1, 2, 180]);
  expect(mailbox.polls.map(({ cursor }) => cursor?.next)).toEqual([undefined, 2, 3, 4]);
});

test("a listener that is pointed somewhere else starts afresh, at once", async () => {
  const answer = () => ({ status: "heard", events: [], cursor: 7 });
  const dana = await household({ start, listeners: [listener(answer)] });
  await dana.advanceTo(start);
  const moved = listener(answer, { fingerprint: "b" });
  await (await household({ start, store: dana.store, listeners: [moved] })).advanceTo(start);
  expect(moved.polls).toMatchObject([{ cursor: undefined }]);
});

test("a clock that is set back does not stop the polling", async () => {
  const mailbox = listener(() => ({ status: "heard", events: [] }));
  const dana = await household({ start, listeners: [mailbox] });
  await dana.advanceTo(start);
  dana.world.sleepUntil(dana.instant("2026-03-01T09:00"));
  await dana.advanceTo("2026-03-01T09:01");
  expect(mailbox.polls).toHaveLength(3);
});

test("a backlog is read page after page without waiting", async () => {
  const mailbox = listener(({ now }, n) => ({ status: "heard", events: [line(now, `m${n}`)], more: n < 3 }));
  const dana = await household({ start, listeners: [mailbox], settings: { proactivity: "off" } });
  await dana.advanceTo(start);
  expect(await rowsIn(dana.store, "messages")).toBe(3);
});

test("events and their cursor are stored together or not at all", async () => {
  const mailbox = listener(({ now }, n) => ({
    status: "heard",
    events: [line(now, `m${n}`), reading(now, n === 2 ? 80 : 0.8, "context")],
    cursor: n,
  }));
  const dana = await household({ start, listeners: [mailbox], settings: { proactivity: "off" } });
  await dana.advanceTo("2026-03-02T09:01");
  expect(await listenerHealth(dana.world.mind)).toMatchObject([{ failures: 1, detail: /80% is 0.8/ }]);
  await dana.advanceTo("2026-03-02T09:03");
  expect(mailbox.polls.map(({ cursor }) => cursor)).toEqual([undefined, 1, 1]);
  expect(await rowsIn(dana.store, "messages")).toBe(2);
});

test("polling does not grow the store", async () => {
  const sensor = listener(({ now }, n) => ({ status: "heard", events: [reading(now, 0)], cursor: n }));
  const dana = await household({ start, listeners: [sensor] });
  await dana.advanceTo("2026-03-02T13:00");
  expect(sensor.polls).toHaveLength(241);
  for (const table of Object.keys(OWNED).filter((name) => name !== "signals"))
    expect(await rowsIn(dana.store, table), table).toBeLessThanOrEqual(1);
});

test("a failing listener is backed off from, the owner is told once, and its pace returns with it", async () => {
  const mailbox = listener((_, n) => {
    if (n <= 6) throw Object.assign(new Error("login dana:hunter2 failed"), { code: "EAUTH" });
    return { status: "heard", events: [] };
  });
  const dana = await household({ start, listeners: [mailbox] });
  await dana.advanceTo("2026-03-02T10:32");
  expect(mailbox.minutes()).toEqual([0, 2, 6, 14, 30, 60, 90, 91, 92]);
  expect(await dana.told()).toMatchObject([
    {
      at: "2026-03-02T09:06",
      via: "note",
      text: "Insula cannot read the mailbox (it failed with EAUTH). It will keep trying.",
    },
  ]);
  expect(await listenerHealth(dana.world.mind)).toMatchObject([{ failures: 0, heardAt: dana.world.now }]);
});

test("a source that asks for a longer wait gets it", async () => {
  const mailbox = listener(() => ({ status: "failed", detail: "HTTP 429", retryAfterMs: 45 * MINUTE }));
  await (await household({ start, listeners: [mailbox] })).advanceTo("2026-03-02T10:00");
  expect(mailbox.minutes()).toEqual([0, 45]);
});

test("a listener that hangs does not hold up the others", async () => {
  const hung = listener(() => new Promise(() => {}), { limitMs: 20 });
  const well = listener(() => ({ status: "heard", events: [] }), { name: "calendar" });
  const dana = await household({ start, listeners: [hung, well] });
  await dana.advanceTo(start);
  expect(await listenerHealth(dana.world.mind)).toMatchObject([{ detail: "no answer in 0.02 s" }, { failures: 0 }]);
  expect(well.polls).toHaveLength(1);
});

test("a job that is lost is queued again, and one that runs twice polls once", async () => {
  const mailbox = listener(() => ({ status: "heard", events: [] }));
  const { world } = await household({ start, listeners: [mailbox] });
  const jobs = [];
  const mind = { ...world.mind, lanes: { queue: (job) => jobs.push(job) } };
  await step(mind, await step(mind, world.now));
  expect(jobs).toHaveLength(2);
  await Promise.all(jobs.map((job) => runJob(mind, job)));
  expect(mailbox.polls).toHaveLength(1);
});

test("a poll that has ended leaves nothing waiting on its limit, which would hold all that it heard", async () => {
  const mailbox = listener(() => ({ status: "heard", events: [], cursor: {} }), { limitMs: MINUTE });
  expect(await pollOnce(mailbox, undefined, 0)).toMatchObject({ status: "heard" });
  expect(getEventListeners(mailbox.polls[0].signal, "abort")).toEqual([]);
});
