import { describe, expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { inMoment } from "../moment.ts";
import { say } from "../say.ts";

const plumber = (time) => ({
  from: "Pipeworks",
  text: `Our plumber will be at your door at ${time} tomorrow. Someone must be home to let us in.`,
});
const notSent = { status: "not-sent", detail: "no connection" };

describe("quiet hours", () => {
  test.each([
    ["an ordinary night", "2026-03-02", "2026-03-03T13:00:00.000Z"],
    ["the night the clocks go forward", "2026-03-07", "2026-03-08T12:00:00.000Z"],
    ["the night the clocks go back", "2026-10-31", "2026-11-01T13:00:00.000Z"],
  ])("on %s, the plumber waits for 07:00 and is said once", async (_, evening, morning) => {
    const dana = await household({ start: `${evening}T22:40` });
    await dana.receives(plumber("9am"));
    await dana.world.runThrough(Date.parse(morning) - 1);
    expect(await dana.rulesApplied()).toEqual(["settling", "not-yet", "quiet-hours"]);
    expect(dana.pushes).toEqual([]);
    await dana.world.runThrough(Date.parse(morning) + 12 * 3_600_000);
    expect(dana.pushes).toMatchObject([{ at: expect.stringMatching(/T07:00$/) }]);
  });

  test("a closing flight pushes at night", async () => {
    const dana = await household({ start: "2026-03-02T18:00" });
    await dana.receives({
      from: "Kestrel Air",
      bulk: true,
      text: "Check-in for your flight KS 12 closes at 6:10 AM tomorrow.",
    });
    await dana.advanceTo("2026-03-03T12:00");
    expect(dana.pushes).toMatchObject([
      { at: "2026-03-03T03:10", text: expect.stringContaining("Check-in for your flight") },
    ]);
  });
});

test.each([
  ["off", [], 0],
  ["shadow", ["settling", "not-yet", "closing"], 0],
  ["notice", ["settling", "not-yet", "closing"], 1],
])("proactivity %s", async (proactivity, rules, words) => {
  const dana = await household({ start: "2026-03-02T12:00", settings: { proactivity } });
  await dana.receives(plumber("2pm"));
  await dana.advanceTo("2026-03-04T00:00");
  expect(await dana.rulesApplied()).toEqual(rules);
  expect(await dana.told()).toHaveLength(words);
});

describe("a push", () => {
  async function pushed(answers, meanwhile = async () => {}) {
    const dana = await household({ start: "2026-03-02T12:00", answers });
    await dana.receives(plumber("2pm"));
    await dana.advanceTo("2026-03-03T11:00");
    await meanwhile(dana);
    await dana.advanceTo("2026-03-04T00:00");
    const [[word], [thought]] = [await dana.told(), await dana.thoughts()];
    return { tries: dana.pushes.length, onToday: word.notedAt !== null, did: thought.whatIDid[0], thought };
  }

  test("has a journal entry that says why", async () => {
    expect((await pushed([])).thought).toMatchObject({
      whyILooked: expect.stringContaining("at home"),
      whatINoticed: expect.stringContaining("at your door at 2pm"),
      whatIDid: [expect.stringMatching(/^Sent a push/)],
      why: "It needs you within three hours.",
      reached: true,
    });
  });

  test("that never left is tried again", async () => {
    expect(await pushed([notSent, notSent])).toMatchObject({
      tries: 3,
      onToday: false,
      did: expect.stringMatching(/^Sent/),
    });
  });

  test("is given up after five tries, and left as a note", async () => {
    expect(await pushed(Array(9).fill(notSent))).toMatchObject({
      tries: 5,
      onToday: true,
      did: expect.stringMatching(/^Could not/),
    });
  });

  test("that quiet hours hold between two tries still gets all five, with the same waits", async () => {
    const dana = await household({ start: "2026-03-02T21:59", answers: Array(9).fill(notSent) });
    const entry = { wake: "agent", whyILooked: "", whatINoticed: "", why: "" };
    const saying = { origin: "agent", via: "push", text: "The build is red.", entry };
    await inMoment(dana.world.mind, dana.world.now, (moment) => say(moment, saying));
    await dana.advanceTo("2026-03-03T09:00");
    expect(dana.pushes.map(({ at }) => at.slice(-5))).toEqual(["21:59", "21:59", "07:00", "07:04", "07:14"]);
  });

  test("that may have arrived is never repeated and never called sent", async () => {
    const result = await pushed([{ status: "unconfirmed", detail: "timed out" }]);
    expect(result).toMatchObject({ tries: 1, onToday: true, did: expect.stringContaining("may not have arrived") });
  });

  test("that was delayed is dropped if the visit is called off meanwhile", async () => {
    const callOff = (dana) => dana.receives({ from: "Pipeworks", text: "The plumber's visit is no longer needed." });
    expect(await pushed([notSent], callOff)).toMatchObject({
      tries: 1,
      onToday: false,
      did: expect.stringMatching(/^Dropped/),
    });
  });

  test("keeps health and money off the lock screen", async () => {
    const dana = await household({ start: "2026-03-02T12:00" });
    await dana.receives({
      from: "Summit Oxygen Clinic",
      text: "Our driver will be at your house at 2pm today. Someone must be home to sign.",
    });
    await dana.advanceTo("2026-03-02T15:00");
    expect(dana.pushes).toMatchObject([{ text: "Something needs you by 14:00. Open Insula to see it." }]);
  });
});

test("ten rewordings give one word, a new date one follow-up, and a second new date none", async () => {
  const dana = await household({ start: "2026-03-02T09:00" });
  const rewordings = ["Please send", "Can you send", "Don't forget to send", "You need to send", "Remember to send"];
  for (const [index, opening] of [...rewordings, ...rewordings].entries()) {
    await dana.advanceTo(`2026-03-02T${10 + index}:00`);
    await dana.receives({ from: "Priya", text: `${opening} the signed lease by 9am tomorrow.` });
  }
  await dana.advanceTo("2026-03-02T20:00");
  expect(await dana.told()).toHaveLength(1);
  for (const [now, due] of [
    ["20:00", "1pm"],
    ["21:00", "4pm"],
  ]) {
    await dana.advanceTo(`2026-03-02T${now}`);
    await dana.receives({ from: "Priya", text: `The lease deadline has moved: it is now due by ${due} tomorrow.` });
  }
  await dana.advanceTo("2026-03-04T00:00");
  expect((await dana.told()).map(({ text }) => text.startsWith("Update: "))).toEqual([false, true]);
});

test("an answer that arrives in the same backlog as its question is read before anything is said", async () => {
  const dana = await household({ start: "2026-03-05T09:00" });
  const line = (minute, from, text) => ({
    type: "message",
    id: `b${minute}`,
    at: Date.parse("2026-03-04T09:00Z") + minute * 60_000,
    source: "sms",
    thread: from === "Shop" ? from : "Priya",
    from,
    text,
  });
  const noise = Array.from({ length: 450 }, (_, index) => line(index + 1, "Shop", "Thanks for visiting."));
  await dana.world.receive([line(0, "Priya", "Can you lend me the ladder?"), ...noise, line(500, "Dana", "Of course")]);
  await dana.advanceTo("2026-03-06T09:00");
  expect(await dana.rulesApplied()).toEqual(["on-it"]);
});
