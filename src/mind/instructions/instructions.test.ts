import { describe, expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { doing, withMind } from "../../../test/model-server.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { utc } from "../../events/time.ts";
import { standingInstructions, standingRules } from "../../store/noticed/instructions.ts";
import { chooseOnNoticing } from "../choices/choices.ts";
import { inMoment } from "../moment.ts";
import { answerOffer, lastOffers } from "../tools/offers.ts";
import { instruct } from "./instructions.ts";
import { tryAsInstruction } from "./spoken.ts";

const LEASE = "Dana, could you sign the lease by Thursday at 3pm?";
const visit = (when) => ({ from: "Pipeworks", text: `We'll be at your door at ${when}. Someone must let us in.` });
const bill = (from, sum) => ({
  source: "mail",
  from,
  subject: "Your March bill",
  text: `Your water bill of ${sum} is due on March 6. Please pay by then to avoid a late fee.`,
});

/** Dana on Monday 2 March at 09:00, having said these. */
async function danaSaid(texts, options) {
  const dana = await household({ start: "2026-03-02T09:00", ...options });
  for (const text of [texts].flat()) await dana.happens({ type: "instruction", text });
  return {
    ...dana,
    within: (work) => inMoment(dana.world.mind, dana.world.now, work),
    async heardBy(time) {
      await dana.advanceTo(`2026-03-${time}`);
      return (await dana.told()).map(({ at, via }) => `${at.slice(8)} ${via}`);
    },
  };
}

describe("what a rule does", () => {
  test.for([
    ["Leave the book club chat alone", ["04T09:00 note"]],
    ["Leave the soccer chat alone", []],
    ["No reminders about deadlines", []],
    ["Ignore the soccer chat unless it's about the fee", ["04T09:00 note"]],
    ["Mute Mum until Wednesday", ["05T00:00 note"]],
    ["Always push me about Mum", ["04T09:00 push"]],
    ["Do not let me ignore anything from Mum", ["02T09:15 push"]],
    ["Tell me right away if Mum texts", ["02T09:00 push", "04T09:00 note"]],
    ["Tell me about bills 4 days before", ["03T09:00 note"]],
    ["Mute Mum on Wednesdays", ["05T00:00 note"]],
    ["I'm away until January 4, only family", ["04T09:00 note"]],
    ["I'm away until January 4, only work", []],
  ])("after “%s”, Mum's word of a fee in the soccer chat gives %j", async ([text, heard]) => {
    const dana = await danaSaid(text, { settings: { quietHours: null } });
    const fee = "Dana, your club fee of $84.20 is due on March 7. Please pay by then to avoid a late charge.";
    await dana.receives({ from: "Mum", threadName: "U9 Soccer", text: fee });
    expect(await dana.heardBy("05T09:00")).toEqual(heard);
  });

  test("a floor keeps back the small bill, and tells the large one and the one in another currency", async () => {
    const dana = await danaSaid(["Only bills over $100", "Don't tell me about newsletters, only bills"]);
    for (const [from, sum] of Object.entries({ Small: "$84.20", Large: "$1,084.20", Abroad: "€84,20" }))
      await dana.receives(bill(from, sum));
    await dana.advanceTo("2026-03-03T12:00");
    expect((await dana.told()).map(({ text }) => text.split(":")[0]).sort()).toEqual(["Abroad", "Large"]);
  });

  test("right away holds after a wrong call on that sender's same words", async () => {
    const dana = await danaSaid([]);
    await dana.receives({ from: "Sam", text: LEASE });
    const [{ id }] = await dana.noticings();
    await dana.within((moment) => chooseOnNoticing(moment, id, "wrong_call"));
    await dana.happens({ type: "instruction", text: "Tell me right away if Sam texts" });
    await dana.receives({ from: "Sam", text: LEASE });
    expect(await dana.heardBy("02T10:00")).toEqual(["02T09:00 push"]);
  });

  test.for([
    ["a rule", (moment) => instruct(moment, "Leave Sam alone"), []],
    ["a snooze", (moment, id) => chooseOnNoticing(moment, id, "snooze"), ["2026-03-03T19:00"]],
    ["Done", (moment, id) => chooseOnNoticing(moment, id, "done"), []],
  ])("%s holds back a word that the model is still wording", async ([, choice, heard]) => {
    const dana = await withMind(doing({ "speaking up": [["tell_owner", { message: "Sam wants the lease." }]] }));
    const { mind } = dana.world;
    const { model } = mind;
    mind.model = {
      ...model,
      async ask(request) {
        const [noticing] = JSON.stringify(request.lines).includes("This is speaking up") ? await dana.noticings() : [];
        if (noticing) await inMoment(mind, dana.world.now, (moment) => choice(moment, noticing.id));
        return model.ask(request);
      },
    };
    await dana.receives({ from: "Sam", text: "Can you send me the signed lease?" });
    await dana.advanceTo("2026-03-03T20:00");
    expect(dana.asked.map(({ reason }) => reason)).toContain("speaking up");
    expect((await dana.told()).map(({ at }) => at)).toEqual(heard);
  });

  test("right away is any message, with proactivity off, and no forged one; at night it waits unless asked", async () => {
    const rules = ["My manager is priya@acme.example", "Tell me right away if my manager emails"];
    const dana = await danaSaid(rules, { settings: { proactivity: "off" } });
    const mail = { source: "mail", from: "priya@acme.example", fromName: "Priya", subject: "Lunch", text: "Nice day." };
    await dana.receives({ ...mail, dmarcFailed: true });
    await dana.receives({ ...mail, from: "sam@acme.example" });
    await dana.receives(mail);
    await dana.advanceTo("2026-03-02T23:00");
    await dana.receives(mail);
    await dana.happens({ type: "instruction", text: "Tell me right away if Dad texts, even at night" });
    await dana.receives({ from: "Dad", text: "Still up?" });
    expect(await dana.heardBy("03T09:00")).toEqual(["02T09:00 push", "02T23:00 push", "03T07:00 push"]);
    expect((await dana.told())[0].text).toBe("Priya wrote. “Lunch”");
    expect(dana.pushes.map(({ at }) => at.slice(8))).toEqual(["02T09:00", "02T23:00", "03T07:00"]);
  });

  test.for([
    ["No notifications before 9am", "11am tomorrow", ["03T09:00 push"]],
    ["No notifications before 11am", "10:30am tomorrow", ["03T07:30 note"]],
    ["Pipeworks is a VIP", "11am tomorrow", ["02T09:15 push", "03T08:00 push"]],
  ])("after “%s”, a visit at %s gives %j", async ([text, when, heard]) => {
    const dana = await danaSaid(text);
    await dana.receives(visit(when));
    expect(await dana.heardBy("03T12:00")).toEqual(heard);
  });

  test.for([
    ["Nothing on Tuesdays", true],
    ["I'm away until Friday", true],
    ["Nothing on Tuesdays, not even travel", false],
  ])("after “%s” a dose pushes, and closing travel does: %s", async ([text, passes]) => {
    const dana = await danaSaid(text);
    await dana.receives({
      from: "Skyway",
      text: "Your flight to Denver departs tomorrow at 3pm. Boarding closes at 2:40pm.",
    });
    await dana.advanceTo("2026-03-03T07:00");
    await dana.happens({ type: "care", title: "Insulin", slots: ["08:00"] });
    await dana.advanceTo("2026-03-03T16:00");
    const pushed = (await dana.told()).filter(({ status }) => status === "sent").map(({ origin }) => origin);
    expect(pushed).toEqual(passes ? ["care", "noticing"] : ["care"]);
  });

  test("an agent's push waits for the end of the owner's hours", async () => {
    const insula = await runningDaemon();
    await insula.post("/api/instructions", { text: "No notifications until 3pm" });
    await insula.tool("tell_owner", { message: "The build is green.", urgent: true });
    await insula.advanceTo("2026-03-02T15:01:00-06:00");
    expect(insula.pushes.map(({ at }) => at)).toEqual(["2026-03-02T21:00:00Z"]);
  });
});

describe("the answer", () => {
  const said = (dana, text) => dana.within(async (moment) => (await tryAsInstruction(moment, text)).answer);

  test("says what last week would have been, and that a name has not written", async () => {
    const dana = await danaSaid([]);
    await dana.receives({ from: "Zoë", text: LEASE });
    await dana.advanceTo("2026-03-05T09:00");
    expect(await said(dana, "Mute Zoe")).toBe(
      "I will say nothing of anything from “Zoe”. In the last week it would have kept back 1 thing that I told you.",
    );
    expect(await said(dana, "Zoe is a VIP instead")).toMatch(
      /^I have removed “Mute Zoe”\..* would have pushed 1 more thing\.$/,
    );
    expect(await said(dana, "Mute Kit")).toMatch(/“Kit” has not written yet.* would have changed nothing\.$/);
  });

  test("asks about a group once, takes a bare list as the answer, and keeps it", async () => {
    const dana = await danaSaid([]);
    expect(await said(dana, "Mute work")).toContain("Who is “work”?");
    expect(await said(dana, "Mute work on Sundays")).toMatch(/^I will hold back anything from “work”[^?]*$/);
    expect(await said(dana, "good morning")).toMatch(/^I did not understand/);
    expect(await said(dana, "acme.example")).toBe(
      "“work” takes in acme.example. “acme.example” has not written yet, and it will hold when they do.",
    );
    await dana.receives({ source: "mail", from: "kit@hr.acme.example", text: LEASE });
    await dana.receives({ from: "Sam", text: `I am at work. ${LEASE}` });
    await dana.advanceTo("2026-03-06T09:00");
    expect((await dana.told()).map(({ text }) => text.slice(0, 3))).toEqual(["Sam"]);
  });

  test("a name that fits two people and a clash each bind nothing, and a rule can be taken back in words", async () => {
    const dana = await danaSaid("Mute Kit and Ann");
    for (const from of ["Sam Lee", "Sam Ortiz", "Sam"]) await dana.receives({ from, text: "Hi" });
    expect(await said(dana, "mute sam")).toMatch(/^“sam” fits more than one person: Sam Lee and Sam Ortiz\./);
    expect(await said(dana, "Always push me about Kit")).toMatch(/^That clashes with “Mute Kit and Ann”/);
    expect(await said(dana, "unmute Bo")).toMatch(/nothing to take back/);
    await said(dana, "Stop ignoring Kit");
    expect(await standingRules(dana.store, 0)).toEqual([
      { effect: "leave-alone", about: [{ who: "Ann" }], except: [] },
    ]);
  });

  test("over HTTP a refusal has its draft, rules bind as given, and a refused event leaves a note", async () => {
    const { post, get, world } = await runningDaemon();
    const { code, body } = await post("/api/instructions", { text: "Mute Sam when it rains" });
    expect([code, body.draft.about]).toEqual([400, [{ who: "Sam" }]]);
    const first = await post("/api/instructions", { rules: [{ ...body.draft, until: "2026-03-09T08:00" }] });
    expect(first.body.rules[0].until).toBe("2026-03-09T13:00:00Z");
    for (const rule of [
      { effect: "wait" },
      { effect: "vip", leadMinutes: 5 },
      { effect: "vip", about: [{ who: "?" }] },
    ])
      expect((await post("/api/instructions", { rules: [rule], replaces: first.body.id })).code).toBe(400);
    expect((await post("/api/instructions", { text: "Sam is a VIP until Friday" })).code).toBe(409);
    await post("/api/events", { type: "instruction", id: "i", at: utc(world.now()), text: "Be nicer" });
    await world.pass(1000);
    expect((await get("/api/instructions")).items.map(({ rules }) => rules.length).sort()).toEqual([0, 1]);
    expect((await get("/api/today")).notes[0].text).toMatch(/^I am not keeping to “Be nicer”/);
  });
});

test("a model's rule, or its own wording of one, binds only once the owner confirms", async () => {
  const rules = [{ effect: "never-push", about: [{ who: "Sam" }] }];
  const reworded = { action: "remember", kind: "instruction", text: "Mute Sam" };
  const dana = await withMind(
    doing({
      conversation: [
        ["rule", { rules }],
        ["memory", reworded],
      ],
    }),
  );
  await dana.says("Sam is a bit much lately");
  expect(await standingInstructions(dana.store)).toEqual([]);
  const offers = await dana.change((moment) => lastOffers(moment, 5));
  const offer = offers.find(({ tool }) => tool === "rule");
  expect([offers.length, offer.text]).toEqual([2, expect.stringContaining("never push, for anything from “Sam”")]);
  await dana.change((moment) => answerOffer(moment, offer.id, "accepted"));
  expect(await standingRules(dana.store, 0)).toMatchObject(rules);
  const asked = dana.asked.length;
  expect(await dana.says("remind me at 5 to call Sam")).toMatch(/^I will remind you on Tue 3 Mar, 17:00/);
  expect(dana.asked).toHaveLength(asked);
});

test("stored words are read again, and the owner is shown each whose meaning changes or is refused", async () => {
  const dana = await danaSaid([]);
  const stored = [
    "Leave the soccer chat alone, I read it on Sundays.",
    "Mute the book club group until Friday, unless it's about the trip",
    "Do not let me ignore anything from Mum",
    "Ignore Sam if it rains",
    "remind me in 5 minutes to stir",
  ];
  const at = dana.instant("2026-03-01T09:00");
  const rows = stored.map((text, index) => ({
    owner: dana.store.owner,
    id: `i${index}`,
    at,
    text,
    due_at: 0,
    ends_at: 2 ** 52,
  }));
  await dana.store.db.insertInto("instructions").values(rows).execute();
  await dana.receives({ from: "Kit", text: "Hi" });
  expect((await dana.told()).map(({ text }) => text)).toEqual([
    expect.stringMatching(/I read your instruction “Do not let me.*” differently\. I will push/),
    expect.stringMatching(/“Ignore Sam if it rains” binds nothing/),
  ]);
  expect((await standingRules(dana.store, dana.world.now)).map(({ effect }) => effect)).toEqual([
    "leave-alone",
    "leave-alone",
    "vip",
  ]);
  await expect(dana.within((moment) => instruct(moment, "Mute Mum"))).rejects.toThrow(/clashes/);
});
