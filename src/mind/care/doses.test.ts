import { sql } from "kysely";
import { expect, test } from "vitest";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { HOUR } from "../../events/time.ts";

/** It is noon in Chicago. */
async function watching(slots, more) {
  const insula = await runningDaemon();
  const { id } = (await insula.post("/api/care", { title: "Drops", slots, ...more })).body;
  return {
    ...insula,
    id,
    log: (how) => insula.post(`/api/care/${id}/doses`, how),
    change: (changes) => insula.call("PATCH", `/api/care/${id}`, changes),
    doses: async () => (await insula.get("/api/today")).doses.map(({ at, state }) => `${at.slice(8, 13)} ${state}`),
    async sleep(hours) {
      insula.world.jump(hours * HOUR);
      await insula.world.pass(60_000);
    },
  };
}

test("a dose that was given is skipped by no request or event, unless the owner is correcting it", async () => {
  const insula = await watching(["12:00"]);
  await insula.log({});
  expect(await insula.log({ skipped: true })).toMatchObject({
    code: 409,
    body: { code: "conflict", error: expect.stringContaining("given at 12:00") },
  });
  await insula.post("/api/events", { type: "dose", care: insula.id, at: "2026-03-02T18:00:00Z", skipped: true });
  expect(await insula.doses()).toEqual(["02T18 logged"]);
  await insula.log({ skipped: true, correcting: true });
  expect(await insula.doses()).toEqual(["02T18 skipped"]);
});

test.each([[{ title: "Eye drops" }], [{ slots: ["09:00"] }]])(
  "a late dose stays through the change %j, and can be logged",
  async (changes) => {
    const insula = await watching(["13:00"]);
    await insula.sleep(2);
    await insula.change(changes);
    expect(await insula.doses()).toEqual(["02T19 late"]);
    await insula.log({ slot: "13:00" });
    expect(await insula.doses()).toEqual(["02T19 logged"]);
  },
);

test("a late dose stays past midnight and its course's end, and its time then means it and not tonight's", async () => {
  const [insula, ended] = [
    await watching(["23:00"]),
    await watching(["23:00"], { until: "2026-03-02T23:59:59-06:00" }),
  ];
  for (const one of [insula, ended]) await one.sleep(24);
  expect([await insula.doses(), await ended.doses()]).toEqual([["03T05 late", "04T05 upcoming"], ["03T05 late"]]);
  await insula.log({ slot: "23:00" });
  await ended.log({ at: "2026-03-03T05:00:00Z", skipped: true });
  expect([await insula.doses(), await ended.doses()]).toEqual([["03T05 logged", "04T05 upcoming"], ["03T05 skipped"]]);
});

test("a slot that had passed when its medicine was added can be logged, and never alerts", async () => {
  const insula = await watching(["08:00", "20:00"]);
  await insula.sleep(1);
  await insula.change({ title: "Eye drops" });
  expect((await insula.get("/api/today")).doses).toMatchObject([{ watched: false }, { watched: true }]);
  await insula.log({ at: "2026-03-02T14:00:00Z" });
  expect([await insula.doses(), insula.pushes]).toEqual([["02T14 logged", "03T02 upcoming"], []]);
});

test("late-dose notes go when their doses are dealt with, or the medicine is stopped", async () => {
  const insula = await watching(["13:00", "14:00", "15:00"]);
  const waiting = async () => {
    const { notes, pushed } = await insula.get("/api/today");
    return [notes.length, pushed.length];
  };
  await insula.sleep(4);
  await expect.poll(waiting).toEqual([1, 1]);
  await insula.log({ slot: "13:00" });
  expect(await waiting()).toEqual([1, 1]);
  await insula.log({ slot: "14:00", skipped: true });
  expect(await waiting()).toEqual([0, 1]);
  await insula.sleep(24);
  await insula.call("DELETE", `/api/care/${insula.id}`);
  expect([await waiting(), await insula.doses()]).toEqual([[0, 0], []]);
});

test.each(["goes on", "is restarted"])(
  "a dose that falls late while nothing can be stored pushes on time, once, if Insula %s",
  async (then) => {
    const insula = await watching(["12:00"]);
    const refuseWrites = (on) =>
      insula.daemon.mind.look(({ store }) => sql.raw(`pragma query_only = ${on}`).execute(store.db));
    await refuseWrites(true);
    await insula.advanceTo("2026-03-02T13:30:00-06:00");
    expect(insula.pushes).toMatchObject([{ at: "2026-03-02T18:45:00Z", text: "The 12:00 dose has not been logged." }]);
    expect((await insula.call("GET", "/healthz")).code).toBe(503);

    await (then === "goes on" ? refuseWrites(false) : insula.stop());
    const after =
      then === "goes on" ? insula : await runningDaemon({ home: insula.home, start: "2026-03-02T13:30:00-06:00" });
    await after.advanceTo("2026-03-02T14:00:00-06:00");
    expect(new Set([...insula.pushes, ...after.pushes]).size).toBe(1);
    expect((await after.get("/api/mind/thoughts")).items).toMatchObject([
      { whatIDid: [expect.stringMatching(/^Sent a push/)] },
    ]);
  },
);
