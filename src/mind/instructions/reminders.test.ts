import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import { looseEnds } from "../loose-ends/list.ts";
import { inMoment } from "../moment.ts";

async function danaSaid(texts, { start = "2026-03-02T09:00", ...options } = {}) {
  const dana = await household({ start, settings: { proactivity: "off" }, ...options });
  for (const text of [texts].flat()) await dana.happens({ type: "instruction", text });
  return {
    ...dana,
    listed: async () => (await inMoment(dana.world.mind, dana.world.now, looseEnds)).items,
    async pushedBy(time) {
      await dana.advanceTo(time);
      return dana.pushes.map(({ at }) => at.slice(5));
    },
  };
}

test.for([
  ["remind me Friday at 9 to call the garage", "03-07", ["03-06T09:00"]],
  ["remind me at 11:30pm to lock up", "03-04", ["03-02T23:30"]],
  ["remind me every Monday to put the bins out", "03-10", ["03-09T09:00"]],
  [
    "remind me every day at 2:30am from March 7 until March 9 to feed",
    "03-11",
    ["03-07T02:30", "03-08T03:30", "03-09T02:30"],
  ],
])("“%s” is pushed at its minutes, whatever is off or muted", async ([text, until, times]) => {
  const dana = await danaSaid(["Ignore everything", "Nothing on Fridays", text]);
  expect(await dana.pushedBy(`2026-${until}T00:00`)).toEqual(times);
  expect((await dana.told()).map(({ origin }) => origin)).toEqual(times.map(() => "reminder"));
});

test("a daily one in the hour that the clocks repeat is pushed once", async () => {
  const dana = await danaSaid("remind me every day at 1:30am to feed", { start: "2026-10-31T09:00" });
  expect(await dana.pushedBy("2026-11-02T09:00")).toEqual(["11-01T01:30", "11-02T01:30"]);
});

test("after downtime only the latest is pushed, and a change of zone keeps the time of day and repeats none", async () => {
  const { store } = await danaSaid("remind me every day at 8am to stretch");
  const back = await danaSaid([], { store, start: "2026-03-05T08:30" });
  await back.happens({ type: "quiet", hours: 0 });
  expect((await back.told()).map(({ text }) => text)).toEqual(["Reminder: stretch (set for Thu 5 Mar, 08:00)"]);
  const west = await danaSaid([], { store, zone: "America/Los_Angeles", start: "2026-03-05T07:00" });
  await west.happens({ type: "quiet", hours: 0 });
  expect(await west.pushedBy("2026-03-06T12:00")).toEqual(["03-06T08:00"]);
  expect((await west.listed()).map(({ closesAt }) => closesAt)).toEqual([
    "2026-03-06T16:00:00Z",
    "2026-03-07T16:00:00Z",
  ]);
});

test("it outlasts a restart and a clock that is set back, and can be snoozed, moved, done and removed", async () => {
  const env = { INSULA_TICK_SECONDS: "240" };
  const first = await runningDaemon({ env });
  const set = async (text) => (await first.post("/api/instructions", { text: `remind me ${text}` })).body;
  for (const text of ["in 20 minutes to stir", "at 1pm to rest", "at 1pm to walk"]) await set(text);
  await first.call("DELETE", `/api/instructions/${(await set("at 1pm to sing")).id}`);
  await first.stop();

  const { get, post, call, world, pushes } = await runningDaemon({
    env,
    home: first.home,
    start: "2026-03-02T12:10:00-06:00",
  });
  const { items } = await get("/api/loose-ends");
  expect(items[0]).toMatchObject({
    kind: "reminder",
    quote: "Reminder: stir",
    speaks: { at: "2026-03-02T18:20:00Z", via: "push" },
  });
  const routeOf = (word) => `/api/loose-ends/${items.find(({ quote }) => quote.endsWith(word)).id}`;
  await post(routeOf("rest"), { choice: "done" });
  await call("PATCH", routeOf("walk"), { date: "2026-03-02", time: "13:30" });
  await world.pass(15 * MINUTE);
  world.jump(-10 * MINUTE);
  await world.pass(15 * MINUTE);
  await post(routeOf("stir"), { choice: "snooze", minutes: 10 });
  await world.pass(1.5 * HOUR);
  expect(pushes.map(({ at }) => at.slice(11, 16))).toEqual(["18:20", "18:40", "19:30"]);
  expect((await get("/api/instructions")).items).toEqual([]);
});

test("a repeat is not lost to a clock that ran a year ahead", async () => {
  const { post, world, pushes, advanceTo } = await runningDaemon({ env: { INSULA_TICK_SECONDS: "240" } });
  await post("/api/instructions", { text: "remind me every day at 12:30pm to stretch" });
  for (const ms of [365 * DAY, -365 * DAY]) {
    world.jump(ms);
    await world.pass(5 * MINUTE);
  }
  await advanceTo("2026-03-02T12:35:00-06:00");
  expect(pushes.at(-1).at).toBe("2026-03-02T18:30:00Z");
});

test.for([
  ["nobody", { from: "Sam" }, ["2026-03-06T09:00 note No reply yet from landlord."]],
  ["an automatic reply", { from: "Pat Ng", automatic: true }, ["2026-03-06T09:00 note No reply yet from landlord."]],
  ["the landlord", { from: "Pat Ng" }, []],
])("a reply that is waited for, when %s writes", async ([, message, told]) => {
  const dana = await danaSaid(["My landlord is Pat Ng", "Tell me if the landlord hasn't replied by Thursday"]);
  expect(await dana.listed()).toMatchObject([{ kind: "awaiting", group: "theirs", who: "landlord" }]);
  await dana.receives({ ...message, text: "Yes, that's fine." });
  await dana.advanceTo("2026-03-08T09:00");
  expect((await dana.told()).map(({ at, via, text }) => `${at} ${via} ${text}`)).toEqual(told);
  expect(await dana.listed()).toHaveLength(told.length);
});

test("loose ends are sent when asked, not when there are none, and with no sum on the lock screen", async () => {
  const dana = await danaSaid("Send my loose ends every morning at 6", { settings: {} });
  expect(await dana.pushedBy("2026-03-03T12:00")).toEqual([]);
  await dana.receives({
    from: "City Water",
    text: "Your water bill of $84.20 is due on March 20. Please pay by then.",
  });
  expect(await dana.pushedBy("2026-03-05T12:00")).toEqual(["03-04T06:00", "03-05T06:00"]);
  expect((await dana.told())[0].text).toMatch(/^For you to do:\n- Fri 20 Mar · City Water · \$84\.20/);
  expect(dana.pushes[0].text).toMatch(/^For you to do:\n- Fri 20 Mar · [^$]*$/);
});
