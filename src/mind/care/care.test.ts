import { describe, expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { localLanes } from "../../run/lanes.ts";
import { runJob, step } from "../../run/work.ts";
import { inMoment } from "../moment.ts";
import { say } from "../say.ts";

const insulin = (...slots) => ({ type: "care", id: "insulin", title: "Biscuit's insulin", slots });
const dose = { type: "dose", care: "insulin" };
const utcOf = async (dana) =>
  (await dana.thoughts()).map(({ at }) => new Date(at).toISOString().slice(5, 16)).reverse();

test("a late dose pushes once, in quiet hours, with every switch off, and names no medicine on the lock screen", async () => {
  const dana = await household({ start: "2026-03-02T20:00", settings: { proactivity: "off", dailyWakes: 0 } });
  await dana.happens({ type: "quiet", hours: 48 });
  await dana.happens(insulin("23:00"));
  await dana.advanceTo("2026-03-03T22:00");
  expect(dana.pushes).toEqual([
    { at: "2026-03-02T23:45", text: "The 23:00 dose has not been logged.", status: "sent" },
  ]);
  expect(await dana.told()).toMatchObject([
    { origin: "care", text: "Biscuit's insulin: the 23:00 dose has not been logged." },
  ]);
});

test.each([
  ["early", "2026-03-02T07:20", {}],
  ["in the last minute", "2026-03-02T08:44", {}],
  ["as skipped", "2026-03-02T08:00", { skipped: true }],
])("a dose logged %s keeps its slot quiet, and only that slot", async (_, time, how) => {
  const dana = await household({ start: "2026-03-02T06:00" });
  await dana.happens(insulin("08:00", "20:00"));
  await dana.advanceTo(time);
  await dana.happens({ ...dose, ...how });
  await dana.advanceTo("2026-03-02T23:00");
  expect(dana.pushes.map(({ at }) => at)).toEqual(["2026-03-02T20:45"]);
});

test("a care event that is sent again, as it was, alerts to no dose twice", async () => {
  const dana = await household({ start: "2026-03-02T06:00" });
  const care = { ...insulin("08:00", "20:00"), at: "2026-03-02T06:00:00-06:00" };
  await dana.happens(care);
  await dana.advanceTo("2026-03-02T22:00");
  await dana.happens(care);
  await dana.advanceTo("2026-03-03T12:00");
  expect((await dana.told()).map(({ at }) => at)).toEqual(["2026-03-02T08:45", "2026-03-02T20:45", "2026-03-03T08:45"]);
});

describe("a late dose waits for nothing else", () => {
  const line = (id, at) => ({
    type: "message",
    id: `${id}`,
    at,
    source: "sms",
    thread: "Sam",
    from: "Sam",
    text: "Hi",
  });

  /** Dana at 08:45, with a dose that was due at 08:00, and a way to take one step and run its jobs. */
  async function late(parts) {
    const dana = await household({ start: "2026-03-02T06:00", settings: { proactivity: "off" }, ...parts });
    await dana.happens(insulin("08:00"));
    dana.world.sleepUntil(dana.instant("2026-03-02T08:45"));
    const jobs = [];
    const mind = { ...dana.world.mind, lanes: { queue: (job) => jobs.push(job) } };
    const oneStep = () =>
      step(mind, dana.world.now).finally(() => Promise.all(jobs.splice(0).map((job) => runJob(mind, job))));
    return { ...dana, oneStep };
  }

  test.each([
    ["pushes before a flood of messages is read", [], 1],
    ["is not pushed when its log waits behind that flood", [dose], 0],
  ])("it %s", async (_, logs, pushes) => {
    const dana = await late();
    const { now } = dana.world;
    const flood = Array.from({ length: 450 }, (_, id) => line(id, now - 1));
    await dana.world.receive([...flood, ...logs.map((log) => ({ ...log, at: now }))]);
    await dana.oneStep();
    expect(dana.pushes).toHaveLength(pushes);
    await dana.advanceTo("2026-03-02T12:00");
    expect(dana.pushes).toHaveLength(pushes);
  });

  test("it pushes while another send hangs, and all of an owner's doses take one line", async () => {
    const dana = await household({ start: "2026-03-02T06:00" });
    await dana.happens(insulin("08:00"));
    await dana.happens({ ...insulin("08:01"), id: "drops" });
    const begun = [];
    let answer: (attempt: unknown) => void;
    const hanging = new Promise((resolve) => {
      answer = resolve;
    });
    const lanes = localLanes((job) => runJob(mind, job), expect.unreachable);
    const mind = { ...dana.world.mind, lanes, phone: { push: ({ text }) => begun.push(text) && hanging } };
    const entry = { wake: "agent", whyILooked: "", whatINoticed: "", why: "" };
    dana.world.sleepUntil(dana.instant("2026-03-02T08:44:30"));
    for (const text of ["The build is red.", "A parcel came."])
      await inMoment(mind, dana.world.now, (moment) => say(moment, { origin: "agent", via: "push", text, entry }));
    for (const time of ["08:44:30", "08:45", "08:46"]) {
      dana.world.sleepUntil(dana.instant(`2026-03-02T${time}`));
      await step(mind, dana.world.now);
    }
    await expect.poll(() => [begun.length, begun.filter((text) => text.includes("dose")).length]).toEqual([2, 1]);
    answer({ status: "sent" });
    await lanes.drained();
    expect((await dana.told()).map(({ status }) => status)).toEqual(["sent", "sent", "sent", "sent"]);
  });

  test("it pushes, once, while every step fails on something else", async () => {
    const reaches = () => {
      throw new Error("A broken transport");
    };
    const dana = await late({ chats: [{ reaches }] });
    await dana.world.receive([line(1, dana.world.now)]);
    await expect(dana.oneStep()).rejects.toThrow("A broken transport");
    await expect(dana.oneStep()).rejects.toThrow("A broken transport");
    expect(dana.pushes).toMatchObject([{ at: "2026-03-02T08:45", status: "sent" }]);
  });
});

test("a slot that the spring clock change skips alerts once that day", async () => {
  const dana = await household({ start: "2026-03-07T00:00" });
  await dana.happens(insulin("02:30"));
  await dana.advanceTo("2026-03-09T12:00");
  expect(await utcOf(dana)).toEqual(["03-07T09:15", "03-08T09:15", "03-09T08:15"]);
});

test("a slot that the autumn clock change repeats alerts once that day", async () => {
  const dana = await household({ start: "2026-10-31T00:00" });
  await dana.happens(insulin("01:30"));
  await dana.advanceTo("2026-11-02T12:00");
  expect(await utcOf(dana)).toEqual(["10-31T07:15", "11-01T07:15", "11-02T08:15"]);
});

test("after days of downtime only the latest missed dose pushes, and the rest are one note", async () => {
  const dana = await household({ start: "2026-03-02T06:00" });
  await dana.happens(insulin("08:00", "20:00"));
  dana.world.sleepUntil(dana.instant("2026-03-04T09:00"));
  await dana.advanceTo("2026-03-04T12:00");
  expect(await dana.told()).toMatchObject([
    { via: "note", text: expect.stringContaining("4 doses") },
    { via: "push", text: expect.stringContaining("08:00") },
  ]);
});

test("renaming an item does not hide the dose that is running late, and stopping it does", async () => {
  const dana = await household({ start: "2026-03-02T06:00" });
  await dana.happens(insulin("08:00"));
  await dana.advanceTo("2026-03-02T08:20");
  await dana.happens({ ...insulin("07:00", "08:00"), title: "Insulin" });
  await dana.advanceTo("2026-03-03T07:20");
  await dana.happens({ ...insulin("07:00", "08:00"), cancelled: true });
  await dana.advanceTo("2026-03-05T00:00");
  expect(dana.pushes.map(({ at }) => at)).toEqual(["2026-03-02T08:45"]);
});

test("a course ends when it says, and a dose of nothing is refused", async () => {
  const dana = await household({ start: "2026-03-02T06:00" });
  await expect(dana.happens(dose)).rejects.toThrow('no care item "insulin"');
  await dana.happens({ ...insulin("08:00"), until: "2026-03-03T12:00:00-06:00" });
  await dana.advanceTo("2026-03-06T00:00");
  expect(dana.pushes).toHaveLength(2);
});

describe("after a change of zone", () => {
  async function moved(from, to, at) {
    const dana = await household({ start: "2026-03-02T06:00", zone: from });
    await dana.happens(insulin("08:00"));
    await dana.advanceTo("2026-03-02T08:05");
    await dana.happens(dose);
    await dana.advanceTo(at);
    dana.world.mind.settings.zone = to;
    await dana.world.receive([]);
    return dana;
  }

  test("the next dose is due by the new clock", async () => {
    const dana = await moved("America/Chicago", "Europe/London", "2026-03-03T06:00:00Z");
    await dana.advanceTo("2026-03-03T23:00:00Z");
    expect(await utcOf(dana)).toEqual(["03-03T08:45"]);
  });

  test("a dose that was given before a move west is not asked for again", async () => {
    const dana = await moved("Europe/London", "America/Chicago", "2026-03-02T12:00:00Z");
    await dana.advanceTo("2026-03-03T23:00:00Z");
    expect(await utcOf(dana)).toEqual(["03-03T14:45"]);
  });

  test("a dose whose time a move east has skipped is told", async () => {
    const dana = await moved("America/Chicago", "Europe/London", "2026-03-03T12:00:00Z");
    await dana.advanceTo("2026-03-03T23:00:00Z");
    expect(await utcOf(dana)).toEqual(["03-03T12:00"]);
  });
});

test("doses are watched again once a clock that was a year ahead is set right", async () => {
  const dana = await household({ start: "2027-03-02T06:00" });
  await dana.happens(insulin("08:00"));
  dana.world.sleepUntil(dana.instant("2026-03-02T06:00"));
  await dana.advanceTo("2026-03-02T12:00");
  expect(dana.pushes.map(({ at }) => at)).toEqual(["2026-03-02T08:45"]);
});
