import { expect, test } from "vitest";
import { NOTICING, withLooseEnds } from "../../../test/loose-ends.ts";
import { onChannel } from "../../../test/on-channel.ts";
import { standInTelegram } from "../../../test/peers/telegram.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { DAY, HOUR, MINUTE } from "../../events/time.ts";

async function dana() {
  const daemon = await withLooseEnds(await runningDaemon({ agent: undefined, env: NOTICING }));
  const { world, post, get } = daemon;
  return {
    ...daemon,
    choose: ({ id }, choice, minutes?) => post(`/api/loose-ends/${id}`, { choice, minutes }),
    notesOn: async ({ id }) => (await get("/api/today")).notes.filter(({ noticing }) => noticing === id),
    /** Sleeps, so that a long wait costs one step. */
    async after(ms) {
      world.jump(ms);
      await daemon.daemon.mind.change(() => {});
      await world.pass(1000);
    },
  };
}

test.for(["done", "snooze", "wrong_call"])("%s, tapped twice and undone, leaves no trace", async (choice) => {
  const { endOf, choose, get, post, after, notesOn } = await dana();
  await after(5 * HOUR);
  const priya = await endOf("Priya");
  const [note] = await notesOn(priya);
  const seen = async () => [
    await endOf("Priya"),
    await notesOn(priya),
    (await get("/api/mind/thoughts")).items.map(({ verdict }) => verdict),
    (await get("/api/lessons")).items,
    (await get("/api/choices")).items,
  ];
  const before = await seen();
  for (const route of [`/api/loose-ends/${priya.id}`, `/api/today/${note.id}`]) {
    await post(route, { choice });
    await after(MINUTE);
    await post(route, { choice });
    expect([(await endOf("Priya"))?.group, await notesOn(priya)]).toEqual([
      choice === "snooze" ? "snoozed" : undefined,
      [],
    ]);
    expect((await post(route, { choice: "undo" })).body.answer).toMatch(/^Undone/);
    expect(await seen()).toEqual(before);
  }
  expect(await choose(priya, "undo")).toMatchObject({ code: 409 });
  expect(await choose({ id: "nothing" }, choice)).toMatchObject({ code: 404 });
  await after(2 * HOUR);
  expect(await notesOn(priya)).toEqual([note]);
});

test("what is done before it is told is never told, and is told in time once that is undone", async () => {
  const { endOf, choose, after, notesOn } = await dana();
  const [sam, priya] = [await endOf("Sam"), await endOf("Priya")];
  await choose(sam, "done");
  await choose(priya, "done");
  await after(DAY);
  await choose(sam, "undo");
  expect((await endOf("Sam")).speaks).toEqual(sam.speaks);
  await after(DAY + 4 * HOUR);
  expect([(await notesOn(sam)).length, (await notesOn(priya)).length]).toEqual([1, 0]);
});

test("a new date is told by its own time, in place of the old note, and can be undone", async () => {
  const { endOf, choose, call, after, notesOn } = await dana();
  const [sam, noor] = [await endOf("Sam"), await endOf("Noor")];
  const date = ({ id }, body) => call("PATCH", `/api/loose-ends/${id}`, body);
  await after(2 * DAY + 4 * HOUR);
  expect(await notesOn(sam)).toHaveLength(1);
  expect((await date(sam, { date: "2026-03-09", time: "3pm" })).body.answer).toBe("It is now due Mon 9 Mar, 15:00.");
  expect(await notesOn(sam)).toEqual([]);
  await date(noor, { date: "2026-03-07" });
  expect(await endOf("Noor")).toMatchObject({
    closesAt: "2026-03-08T06:00:00Z",
    speaks: { at: "2026-03-06T15:00:00Z" },
  });
  await choose(noor, "undo");
  expect(await endOf("Noor")).toEqual(noor);

  for (const [body, cause] of [
    [{ date: "2026-03-03" }, "in the past"],
    [{ date: "2026-02-30" }, "like 2026-03-06"],
    [{ date: "2026-03-09", time: "25:00" }, "like 15:00"],
  ])
    expect(await date(sam, body)).toMatchObject({ code: 400, body: { error: expect.stringContaining(cause) } });
  await after(4 * DAY);
  expect(await notesOn(sam)).toMatchObject([{ text: expect.stringContaining("Mon 9 Mar, 15:00") }]);
});

test("a dose that is undone alerts as if it had never been logged, and a stale Undo leaves a given dose alone", async () => {
  const { post, get, advanceTo, pushes } = await runningDaemon({ agent: undefined });
  const { id } = (await post("/api/care", { title: "Insulin", slots: ["12:30"] })).body;
  const doses = `/api/care/${id}/doses`;
  const state = async () => (await get("/api/today")).doses[0].state;
  const { at } = (await post(doses, { skipped: true })).body;
  await post(doses, {});
  expect(await post(`${doses}/undo`, { at, was: "skipped" })).toMatchObject({ code: 409 });
  expect((await post(`${doses}/undo`, {})).body).toMatchObject({ at, state: "upcoming" });
  expect(await post(`${doses}/undo`, {})).toMatchObject({ code: 409 });

  await advanceTo("2026-03-02T13:20:00-06:00");
  const route = `/api/today/${pushes[0].word}`;
  await post(route, { choice: "done" });
  expect(await state()).toBe("logged");
  await post(route, { choice: "undo" });
  expect([await state(), (await get("/api/today")).pushed.length, pushes.length]).toEqual(["late", 1, 1]);
});

test("a dose that is undone after midnight stays in view", async () => {
  const { post, get, advanceTo } = await runningDaemon({ agent: undefined, start: "2026-03-02T22:50:00-06:00" });
  const { id } = (await post("/api/care", { title: "Insulin", slots: ["23:00"] })).body;
  await post(`/api/care/${id}/doses`, {});
  await advanceTo("2026-03-03T00:10:00-06:00");
  await post(`/api/care/${id}/doses/undo`, {});
  expect((await get("/api/today")).doses.map(({ state }) => state)).toEqual(["late", "upcoming"]);
});

test("a button pressed by mistake is undone by typing so", async () => {
  const telegram = await standInTelegram();
  const { urgently, soon, get, world } = await onChannel("telegram", telegram.env);
  await urgently("The disk is full.");
  telegram.presses(telegram.sent[0], "Done");
  await soon(() => expect(telegram.answered).toEqual(["Done."]));
  telegram.writes({ at: world.now(), text: "Undo" });
  await soon(() => expect(telegram.sent.at(-1).text).toMatch(/^Undone/));
  expect((await get("/api/today")).pushed).toHaveLength(1);
});
