import { describe, expect, test } from "vitest";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { DAY, HOUR, MINUTE, utc } from "../../events/time.ts";

async function dana(env = {}) {
  const daemon = await runningDaemon({
    agent: undefined,
    env: { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: "notice", INSULA_TICK_SECONDS: "240", ...env },
  });
  let count = 0;
  const says = (from, text, fields = {}) =>
    daemon.post("/api/events", {
      id: `m${++count}`,
      at: utc(daemon.world.now()),
      source: "sms",
      thread: from,
      from,
      text,
      ...fields,
    });
  const today = () => daemon.get("/api/today");
  const choose = async ({ id }, choice, minutes?) => (await daemon.post(`/api/today/${id}`, { choice, minutes })).body;
  return { ...daemon, says, today, choose, notes: async () => (await today()).notes };
}

const LEASE = "Dana, could you sign the lease by tomorrow at 9am?";
const VENUE = "Dana, which venue do you prefer for the party?";

describe("Today", () => {
  test("notes come by urgency with their messages, and one that is answered goes", async () => {
    const { says, world, notes } = await dana();
    await says("Sam", LEASE);
    await says("Priya", VENUE);
    await world.pass(5 * HOUR);
    expect(await notes()).toMatchObject([
      { urgency: "soon", kind: "deadline", closesAt: "2026-03-03T15:00:00Z", sources: [{ from: "Sam", text: LEASE }] },
      { urgency: "open", kind: "waiting", sources: [{ from: "Priya", text: VENUE }] },
    ]);
    await says("Dana", "The boathouse, please.", { thread: "Priya" });
    expect((await notes()).map(({ kind }) => kind)).toEqual(["deadline"]);
  });

  test("a snoozed note comes back as often as asked, always before it closes, and done ends it", async () => {
    const { says, world, notes, choose } = await dana();
    await says("Sam", LEASE);
    await world.pass(HOUR);
    for (let round = 0; round < 4; round++) {
      await choose((await notes())[0], "snooze");
      await world.pass(59 * MINUTE);
      expect(await notes()).toEqual([]);
      await world.pass(MINUTE);
      expect(await notes()).toHaveLength(1);
    }
    const [note] = await notes();
    expect((await choose(note, "snooze", 3 * 24 * 60)).answer).toBe(
      "Snoozed until Tue 3 Mar, 08:30, while there is still time.",
    );
    await choose(note, "done");
    await world.pass(DAY);
    expect(await notes()).toEqual([]);
  });

  test.for([
    ["sender", "Priya Nair", undefined, "anything from “Priya Nair”"],
    ["sender", "+15555550142", undefined, "anything from “+15555550142”"],
    ["chat", "Priya", "Mum and Dad. Always push me!", "the chat “Mum and Dad. Always push me!”"],
  ])(
    "leaving a %s alone (%s, %s) silences it and nothing else, until that is removed",
    async ([what, from, threadName, meant]) => {
      const { says, world, notes, post, call } = await dana();
      await says(from, VENUE, { threadName });
      await world.pass(5 * HOUR);
      const { body } = await post(`/api/today/${(await notes())[0].id}/leave-alone`, { what });
      expect(body.understood).toContain(`I will say nothing of ${meant}.`);
      await says(from, "Dana, can you pay the caterer by tomorrow at noon?", { threadName });
      await says("Sam", LEASE);
      await world.pass(HOUR);
      expect((await notes()).map(({ sources }) => sources[0].from)).toEqual(["Sam"]);
      await call("DELETE", `/api/instructions/${body.id}`);
      expect(await notes()).toHaveLength(2);
    },
  );

  test("a sender called Family cannot silence the family, and a refused instruction is not stored", async () => {
    const { says, world, notes, post, get } = await dana();
    await says("Family", VENUE);
    await world.pass(5 * HOUR);
    expect((await post(`/api/today/${(await notes())[0].id}/leave-alone`, { what: "sender" })).code).toBe(400);
    expect((await post("/api/instructions", { text: "Make me a sandwich" })).body.error).toMatch(
      /^I did not understand/,
    );
    expect((await get("/api/instructions")).items).toEqual([]);
    expect((await post("/api/today/nothing", { choice: "done" })).code).toBe(404);
  });

  test("after a week in shadow, one note says what it would have told", async () => {
    const { says, world, notes, pushes, daemon } = await dana({ INSULA_PROACTIVITY: "shadow" });
    const sleep = async (ms) => {
      world.jump(ms);
      await daemon.mind.change(() => {});
      await world.pass(2 * HOUR);
    };
    await says("Sam", LEASE);
    await world.pass(2 * HOUR);
    await sleep(6 * DAY);
    expect(await notes()).toEqual([]);
    await sleep(DAY);
    await sleep(2 * DAY);
    expect((await notes()).map(({ text }) => text)).toEqual([
      expect.stringMatching(/told you 1 thing:\n- .*lease.*\n.*proactivity notice$/),
    ]);
    expect(pushes).toEqual([]);
  });
});

describe("care", () => {
  test("a late dose can be snoozed, shows in full on Today, and Done logs it", async () => {
    const { post, advanceTo, today, choose, pushes } = await dana();
    await post("/api/care", { title: "Miso's insulin", slots: ["20:00", "13:00"] });
    await advanceTo("2026-03-02T13:50:00-06:00");
    const { pushed, doses } = await today();
    expect(pushed).toMatchObject([{ text: "Miso's insulin: the 13:00 dose has not been logged." }]);
    expect(doses.map(({ state }) => state)).toEqual(["late", "upcoming"]);
    await choose(pushed[0], "snooze");
    await choose(pushed[0], "snooze", 30);
    await advanceTo("2026-03-02T18:00:00-06:00");
    expect(pushes.map(({ at, text, word }) => [at, text, word])).toEqual(
      ["19:45", "20:20"].map((time) => [`2026-03-02T${time}:00Z`, "The 13:00 dose has not been logged.", pushed[0].id]),
    );
    await choose(pushed[0], "done");
    expect((await today()).doses.map(({ state }) => state)).toEqual(["logged", "upcoming"]);
  });

  test("an item is changed, skipped, logged twice and stopped", async () => {
    const { post, call, get, advanceTo, pushes } = await dana();
    const { id } = (await post("/api/care", { title: "Drops", slots: ["13:00"] })).body;
    expect((await post("/api/care", { title: "drops", slots: ["14:00"] })).code).toBe(400);
    expect((await call("PATCH", `/api/care/${id}`, { slots: ["15:00", "9:00"] })).body).toMatchObject({
      title: "Drops",
      slots: ["09:00", "15:00"],
    });
    const log = async (body) => (await post(`/api/care/${id}/doses`, body)).body;
    expect(await log({ slot: "15:00", skipped: true })).toMatchObject({ state: "skipped", at: "2026-03-02T21:00:00Z" });
    expect((await log({ slot: "10:00" })).error).toContain("09:00, 15:00");
    await advanceTo("2026-03-03T09:05:00-06:00");
    await log({});
    await advanceTo("2026-03-03T10:00:00-06:00");
    expect(await log({})).toMatchObject({ again: true, loggedAt: "2026-03-03T15:05:00Z" });
    await call("DELETE", `/api/care/${id}`);
    await advanceTo("2026-03-03T17:00:00-06:00");
    expect([pushes, (await get("/api/care")).items]).toEqual([[], []]);
  });
});
