import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { doing, modelServer, withMind } from "../../../../test/model-server.ts";
import { runningDaemon } from "../../../../test/running-daemon.ts";
import { MINUTE, SECOND, utc } from "../../../events/time.ts";
import { step } from "../../../run/work.ts";
import { openMemories } from "../../../store/mind/memories.ts";
import { markSurfaceSeen } from "../../../store/mind/rhythms.ts";
import { setVerdict } from "../../../store/said/journal.ts";
import { looseEnds } from "../../loose-ends/list.ts";
import { remember } from "../../memory/remembering.ts";
import { wakeNow } from "../../waking/steer.ts";

const reply = (message, thread = "Sam") => ["send_message", { thread, message }];
const PLUMBER = { from: "Pipeworks", text: "We'll be at your door at 4pm today. Someone must let us in." };
const reasonsOf = async (dana) => (await dana.turns()).map(({ wake }) => wake).reverse();

describe("pings", () => {
  test.for([
    ["@insula, hello?", 1],
    ["Ask (@INSULA).", 1],
    ["mail bob@insula.example", 0],
    ["see @insula.com or @Insulation", 0],
    ["Insula is handy", 0],
  ])("%s is answered %i times", async ([text, times]) => {
    const dana = await withMind(doing({ ping: [reply("One"), reply("Two")] }));
    await dana.pinged(text);
    expect(dana.replies).toHaveLength(times);
  });

  test("a stranger, a mail and a chat to stay out of get no answer, and cost nothing", async () => {
    const dana = await withMind();
    await dana.receives({ from: "Stranger", text: "@Insula hello" });
    await dana.writes({ source: "mail", to: "bob@example.com", text: "@Insula hello" });
    await dana.happens({ type: "instruction", text: "Stay out of the chat with Sam." });
    await dana.happens({ type: "instruction", text: "Don't answer pings from Lena" });
    await dana.pinged();
    await dana.pinged(undefined, "Lena");
    expect([dana.asked, await dana.told()]).toEqual([[], []]);
  });

  test("six an hour are answered in a chat and twenty in all, and the owner hears of the rest", async () => {
    const dana = await withMind((asked) =>
      doing({ ping: [reply("Here.", /to the thread "(\w+)"/.exec(asked.prompt)[1])] })(asked),
    );
    for (const thread of ["A", "B", "C", "D"])
      for (let ping = 0; ping < 7; ping++) await dana.pinged("@Insula hello", thread);
    expect(dana.replies.map(({ thread }) => thread).join("")).toBe("AAAAAABBBBBBCCCCCCDD");
    expect((await dana.told()).filter(({ via }) => via === "note")).toHaveLength(4);
  });

  test("closing text is not an answer: the model is reminded once, and then the owner is left a note", async () => {
    const dana = await withMind(() => ({ text: "NO_REPLY" }));
    await dana.pinged();
    expect([dana.asked.length, dana.replies]).toEqual([2, []]);
    expect(await dana.told()).toMatchObject([
      { via: "note", text: "Sam called me in the chat “Sam”: “@Insula what time is it?” Not answered." },
    ]);
  });
});

test("its own messages never wake it. One follow-up scheduled twice is one", async () => {
  const promise = (at, about) => ["schedule", { at: `2026-03-04T${at}-06:00`, about }];
  const dana = await withMind(
    doing({
      ping: [
        promise("09:00:00", "Remind Sam of the oranges"),
        promise("09:01:00", "remind Sam of the oranges!"),
        reply("@Insula will remind you."),
      ],
      "follow-through": [reply("Oranges! I'll bring them by 5pm tomorrow.")],
    }),
  );
  await dana.pinged();
  await dana.advanceTo("2026-03-04T09:00");
  for (const { text } of dana.replies.slice(1)) await dana.writes({ to: "Sam", text });
  await dana.advanceTo("2026-03-05T12:00");
  expect(dana.replies.map(({ thread, text }) => [thread, text])).toEqual([
    ["Sam", "Insula will remind you."],
    ["Sam", "Oranges! I'll bring them by 5pm tomorrow."],
  ]);
  expect(await reasonsOf(dana)).toEqual(["ping", "nightly", "follow-through", "free time"]);
  expect((await dana.thoughts()).at(-1)).toMatchObject({
    whyILooked: "Sam called me in the chat “Sam”.",
    whatINoticed: "A thing.",
    whatIDid: [
      "Sent a reply in the chat: Insula will remind you.",
      "Scheduled for Wed 4 Mar, 09:00: Remind Sam of the oranges",
    ],
    why: "It mattered.",
    reached: true,
  });
});

test("after downtime each rhythm beats once, and a promise long past is owned up to", async () => {
  const dana = await withMind(
    doing({ manual: [["schedule", { at: "2026-03-04T09:00:00-06:00", about: "Check the boiler" }]] }),
  );
  await dana.receives({ from: "Sam", text: "Lovely day" });
  await dana.change(wakeNow);
  dana.world.sleepUntil(dana.instant("2026-03-12T10:00"));
  await dana.advanceTo("2026-03-12T11:00");
  expect([...new Set(dana.asked.map(({ reason }) => reason))]).toEqual(["manual", "nightly"]);
  expect((await dana.told()).map(({ text }) => text)).toEqual([
    'I meant to follow this up, and could not: "Check the boiler"',
  ]);
});

test.each([
  ["2026-03-07T08:00", "2026-03-09T20:00", ["2026-03-07T19:00:00Z", "2026-03-08T18:00:00Z", "2026-03-09T18:00:00Z"]],
  ["2026-10-31T08:00", "2026-11-02T20:00", ["2026-10-31T18:00:00Z", "2026-11-01T19:00:00Z", "2026-11-02T19:00:00Z"]],
])("a daily wake fires once at its local time across both clock changes (from %s)", async (start, until, times) => {
  const dana = await withMind(doing({}), { start });
  await dana.receives({ from: "Sam", text: "Lovely day" });
  await dana.advanceTo(until);
  const freeTimes = (await dana.turns()).filter(({ wake }) => wake === "free time");
  expect(freeTimes.map(({ at }) => at).reverse()).toEqual(times);
});

test("the nightly runs at 03:00 only after something happened, across a change of the clocks, and reviews the week on Sunday", async () => {
  let intention = "";
  const work = () => [
    ["memory", { action: "close", id: intention }],
    ["memory", { action: "remember", text: "Sam likes sun", from: "m1" }],
  ];
  const dana = await withMind(doing({ nightly: work }), { start: "2026-03-05T18:00" });
  intention = await dana.change((moment) => remember(moment, "intention", "Find Sam's book", "you"));
  for (const day of ["05", "07", "08"]) {
    await dana.advanceTo(`2026-03-${day}T19:00`);
    await dana.receives({ from: "Sam", text: `Lovely day ${day}` });
  }
  await dana.advanceTo("2026-03-11T12:00");
  const nights = (await dana.turns()).filter(({ wake }) => wake === "nightly").reverse();
  expect(nights.map(({ at }) => at)).toEqual(["2026-03-06T09:00:00Z", "2026-03-08T08:00:00Z", "2026-03-09T08:00:00Z"]);
  expect(nights[0].did).toEqual(["Closed an intention: Find Sam's book", "Remembered: Sam likes sun"]);
  const openings = dana.asked.filter(({ reason, results }) => reason === "nightly" && results.length === 0);
  expect(openings.map(({ prompt }) => prompt.includes("the week's review"))).toEqual([false, true, false]);
  expect(await openMemories(dana.store, "learned", 9)).toMatchObject([{ source: "nightly: m1" }]);
});

test("silence is a success: it sends nothing and is not retried", async () => {
  const dana = await withMind(doing({}));
  await dana.receives(PLUMBER);
  await dana.advanceTo("2026-03-04T12:00");
  expect(dana.asked.map(({ reason }) => reason)).toEqual(["speaking up", "nightly"]);
  expect([await dana.told(), dana.pushes]).toEqual([[], []]);
  expect(await dana.thoughts()).toMatchObject([
    { wake: "speaking up", whatIDid: ["Checked it, and said nothing."], reached: false },
  ]);
});

test("the pulse needs both a change and a surface in use", async () => {
  const dana = await withMind();
  await dana.receives({ from: "Sam", text: "Lovely day" });
  await dana.advanceTo("2026-03-03T15:00");
  expect(dana.asked).toEqual([]);
  await dana.change(({ store, now }) => markSurfaceSeen(store, now));
  await dana.advanceTo("2026-03-03T20:00");
  expect(await dana.turns()).toMatchObject([{ wake: "pulse", at: "2026-03-03T21:15:00Z" }]);
});

describe("speaking up", () => {
  test.for([
    ["fails", () => ({ code: 529 })],
    ["garbles its call", doing({ "speaking up": [["tell_owner", "{"]] })],
  ])("the template speaks when the model %s", async ([, script]) => {
    const dana = await withMind(script);
    await dana.receives(PLUMBER);
    await dana.advanceTo("2026-03-03T16:00");
    expect(dana.pushes).toMatchObject([{ at: "2026-03-03T14:15", text: expect.stringContaining("Pipeworks") }]);
  });

  test("a push waits 90 seconds for the speaker, and a late speaker adds nothing", async () => {
    let release: () => void;
    const late = new Promise((resolve) => {
      release = resolve;
    });
    const server = await modelServer((asked) =>
      late.then(() => doing({ "speaking up": [["tell_owner", { message: "Late." }]] })(asked)),
    );
    const dana = await runningDaemon({
      start: "2026-03-03T14:00:00-06:00",
      agent: undefined,
      env: { ...server.env, INSULA_PROACTIVITY: "notice" },
    });
    await dana.post("/api/events", {
      id: "1",
      at: utc(dana.world.now()),
      source: "sms",
      thread: "Pipeworks",
      ...PLUMBER,
    });
    await dana.world.pass(15 * MINUTE + 89 * SECOND);
    expect([dana.pushes, (await dana.get("/api/mind/now")).running.state]).toEqual([[], "running"]);
    await dana.world.pass(SECOND);
    release();
    await expect.poll(() => server.asked[1]?.results[0]).toContain("called off");
    expect(dana.pushes).toMatchObject([{ at: "2026-03-03T20:16:30Z", text: expect.stringContaining("Pipeworks") }]);
  });

  test("a slow speaker's push that has to be retried is still sent", async () => {
    const speak = doing({ "speaking up": [["tell_owner", { message: "Pipeworks at 16:00." }]] });
    const slowly = (asked) => dana.world.sleepUntil(dana.world.now + 20 * SECOND) ?? speak(asked);
    const dana = await withMind(slowly, { answers: [{ status: "not-sent", detail: "HTTP 429" }] });
    await dana.receives(PLUMBER);
    await dana.advanceTo("2026-03-03T15:00");
    expect(dana.pushes.map(({ status }) => status)).toEqual(["not-sent", "sent"]);
  });

  test("a visit that is called off while the speaker thinks is not pushed, however slowly that is read", async () => {
    const speak = doing({ "speaking up": [["tell_owner", { message: "Pipeworks at 16:00." }]] });
    const dana = await withMind(async (asked) => {
      if (asked.results.length > 0) return speak(asked);
      dana.world.sleepUntil(dana.world.now + 20 * SECOND);
      const { now: at, mind } = dana.world;
      const { extractor } = mind;
      mind.extractor = { ...extractor, read: (...what) => setTimeout(200).then(() => extractor.read(...what)) };
      const text = "The visit is no longer needed.";
      await dana.world.receive([
        { type: "message", id: "off", at, source: "sms", thread: "Pipeworks", ...PLUMBER, text },
      ]);
      await step(mind, at);
      return speak(asked);
    });
    await dana.receives(PLUMBER);
    await dana.advanceTo("2026-03-03T15:00");
    expect([dana.pushes, await dana.told()]).toMatchObject([[], [{ status: "withdrawn" }]]);
  });

  test("what the speaker thought better of is not shown as told, and is not put to it again", async () => {
    const dana = await withMind(() => ({ text: "Noticed: an ask.\nWhy: It is only small talk." }));
    await dana.receives({ from: "Priya", text: "Can you confirm the venue for Saturday?" });
    await dana.advanceTo("2026-03-03T21:00");
    expect(await dana.rulesApplied()).toContain("worth-a-note");
    expect(await dana.told()).toEqual([]);
    expect((await dana.change(looseEnds)).items).toMatchObject([{ who: "Priya", toldAt: null, speaks: null }]);
  });

  test("being ignored is advice to the speaker, and silences nothing", async () => {
    const dana = await withMind(doing({ "speaking up": [["tell_owner", { message: "Someone is coming." }]] }));
    for (const [day, from] of [
      ["03", "Pipeworks"],
      ["05", "Sparks"],
    ]) {
      await dana.advanceTo(`2026-03-${day}T14:00`);
      await dana.receives({ ...PLUMBER, from });
    }
    await dana.advanceTo("2026-03-05T15:00");
    expect(dana.asked.at(-1).prompt).toContain('{"kind":"household","told":1,"with_no_sign_of_use":1}');
    expect(dana.pushes).toHaveLength(2);
  });

  test("a chat that it stood down from is left alone", async () => {
    const dana = await withMind(doing({ manual: [["messages", { action: "stand_down", thread: "Pipeworks" }]] }));
    await dana.receives(PLUMBER);
    await dana.change(wakeNow);
    await dana.advanceTo("2026-03-03T16:00");
    expect((await dana.rulesApplied()).at(-1)).toBe("instructed");
  });
});

test("the next wake reads a verdict, once, and asking why is answered from the trace", async () => {
  const dana = await withMind(
    doing({
      manual: [
        ["messages", { action: "search", query: "boilers" }],
        ["tell_owner", { message: "The boiler." }],
      ],
    }),
  );
  await dana.receives({ from: "Sam", text: "The boiler is making that noise" });
  const { id } = await dana.change(wakeNow);
  await dana.change(({ store }) => setVerdict(store, id, "wrong_call"));
  for (const reads of [true, false]) {
    await dana.change(wakeNow);
    expect(dana.asked.at(-1).prompt.includes('"verdict":"wrong call"')).toBe(reads);
  }
  await dana.store.db.deleteFrom("messages").where("owner", "=", dana.store.owner).execute();
  await dana.says("Why did you tell me that?", id);
  expect(dana.asked.at(-1).prompt).toMatch(/"result_of":"messages".*making that noise/);
});

test("what the owner asks it to forget in a conversation is left in no table", async () => {
  let id = "";
  const dana = await withMind(doing({ conversation: () => [["forget", { id }]] }, "Done."));
  id = await dana.change((moment) => remember(moment, "said", "My locker is in Zanzibar", "you"));
  await dana.change(wakeNow);
  await dana.says("Forget about Zanzibar");
  expect(dana.asked.map(({ prompt }) => prompt.includes("My locker is in Zanzibar"))).toEqual([true, true, true]);
  for (const { name } of await dana.store.db.introspection.getTables())
    expect(JSON.stringify(await dana.store.db.selectFrom(name).selectAll().execute()), name).not.toMatch(/zanzibar/i);
});

test("the owner's own chat with it is a conversation, and is answered there", async () => {
  const sent = [];
  const own = {
    reaches: () => true,
    isOwnersOwn: () => true,
    send: async (reply) => sent.push(reply) && { status: "sent" },
  };
  const dana = await withMind(() => ({ text: "Nothing yet." }), { chats: [own] });
  await dana.writes({ to: "bot", text: "Anything new?" });
  expect(sent).toMatchObject([{ thread: "bot", text: "Nothing yet." }]);
});
