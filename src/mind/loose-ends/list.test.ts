import { expect, test } from "vitest";
import { ASKED, LEASE, NOTICING, PROMISE, VENUE, withLooseEnds } from "../../../test/loose-ends.ts";
import { onChannel } from "../../../test/on-channel.ts";
import { standInTelegram } from "../../../test/peers/telegram.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { utc } from "../../events/time.ts";
import { questionIn } from "./questions.ts";

const dana = async (options = {}) =>
  withLooseEnds(await runningDaemon({ agent: undefined, env: NOTICING, ...options }));

test("all that is open is listed soonest first, and is told when the list said that it would be", async () => {
  const { list, get, post, advanceTo, world } = await dana();
  const items = await list();
  expect(items.slice(0, 2)).toMatchObject([
    { kind: "deadline", group: "yours", who: "Sam", quote: LEASE, amount: null, closesAt: "2026-03-05T21:00:00Z" },
    { who: "City Water", amount: "$84.20", allDay: true, sources: ["water"] },
  ]);
  expect(items.slice(2).sort((a, b) => a.who.localeCompare(b.who))).toMatchObject([
    { kind: "awaiting", group: "theirs", who: "Kit", quote: ASKED, speaks: null },
    { kind: "promise", group: "yours", who: "Noor", quote: PROMISE, speaks: null, fromOwner: true },
    { kind: "waiting", who: "Priya", quote: VENUE, closesAt: null, speaks: { at: "2026-03-02T22:00:00Z" } },
  ]);
  expect(items[0].speaks).toEqual({ at: "2026-03-04T21:00:00Z", via: "note" });

  await advanceTo("2026-03-02T16:30:00-06:00");
  expect((await get("/api/today")).notes).toMatchObject([{ at: "2026-03-02T22:00:00Z" }]);
  expect(await list("?q=priya")).toMatchObject([{ toldAt: "2026-03-02T22:00:00Z", speaks: null }]);
  const answer = { id: "a", at: utc(world.now()), source: "sms", thread: "Priya", from: "Dana" };
  await post("/api/events", { ...answer, text: "The boathouse, please." });
  await world.pass(1000);
  expect(await list("?q=venue")).toEqual([]);
});

test("the list is searched by any of its words, and cut to a limit in each group", async () => {
  const { list, get } = await dana();
  expect(await list("?q=MARCH+84.2")).toMatchObject([{ who: "City Water" }]);
  expect(await list("?q=lease+roof")).toEqual([]);
  expect(await get("/api/loose-ends?limit=1")).toMatchObject({
    items: [{ who: "Sam" }, { who: "Kit" }],
    counts: { yours: 4, theirs: 1, snoozed: 0 },
  });
});

test.for([
  ["What’s due?", { about: "due" }],
  ["hey, is anything due this week", { about: "due", span: "this week" }],
  ["What did I promise?", { about: "promised" }],
  ["Who am I waiting on??", { about: "awaited" }],
  ["whos waiting on me", { about: "owed" }],
  ["/loose-ends", { about: "all" }],
  ["What did I promise Sam about the lease?", undefined],
  ["Send my loose ends every morning at 7", undefined],
  ["Do not tell me what is due", undefined],
])("%j is taken as %j", ([text, question]) => expect(questionIn(text)).toEqual(question));

test("Chat answers from the list with no model, and keeps no answer that quotes someone who is then left out", async () => {
  const { post, get, home, stop } = await dana();
  async function ask(text) {
    await post("/api/conversation", { text });
    return (await get("/api/conversation")).items.at(-1).text;
  }
  expect(await ask("What's due this week?")).toBe(`For you to do:\n- Thu 5 Mar, 15:00 · Sam: “${LEASE}”`);
  expect(await ask("what did I promise?")).toBe(`For you to do:\n- You, to Noor: “${PROMISE}”`);
  expect(await ask("Who am I waiting on?")).toBe(`Waiting on others:\n- You, to Kit: “${ASKED}”`);
  expect(await ask("Anything due today?")).toBe("I know of nothing that is due today.");
  expect(JSON.stringify(await get("/api/conversation"))).toContain("lease");
  await stop();
  const later = await runningDaemon({ home, agent: undefined, env: { ...NOTICING, INSULA_LEAVE_OUT: "Sam" } });
  await later.world.pass(1000);
  const shown = JSON.stringify(await later.get("/api/conversation"));
  expect([shown.includes("Anything due today?"), shown.includes("lease")]).toEqual([true, false]);
});

test("the owner's channel answers too, with no sum for a lock screen", async () => {
  const telegram = await standInTelegram();
  const { soon, world } = await withLooseEnds(await onChannel("telegram", { ...telegram.env, ...NOTICING }));
  telegram.writes({ at: world.now(), text: "What's due?" });
  await soon(() => expect(telegram.sent).toHaveLength(1));
  expect(telegram.sent[0].text).toContain(VENUE);
  expect(telegram.sent[0].text).toMatch(/^- Fri 20 Mar · .*in the app$/m);
  expect(telegram.sent[0].text).not.toContain("84");
});
