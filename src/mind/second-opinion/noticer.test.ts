import { describe, expect, test } from "vitest";
import { sharesIn, week } from "../../../bench/mind.ts";
import { modelServer, withMind } from "../../../test/model-server.ts";
import { noticed, scriptedExtractor } from "../../../test/scripted-extractor.ts";
import { today } from "../../door/today.ts";
import { HOUR, MINUTE } from "../../events/time.ts";
import { SURE_ENOUGH } from "../../noticing/noticing.ts";
import { OWNED } from "../../store/keeping/owned.ts";
import { indexMessages, searchMessages } from "../../store/mind/search.ts";
import { saveNoticing } from "../../store/noticed/noticings.ts";
import { rowsOf } from "../../store/rows.ts";
import { looseEnds } from "../loose-ends/list.ts";
import { leaveIfInDoubt } from "./batches.ts";

const [SURE, LIKELY, UNSURE, NEAR, FAINT] = ["Sure?", "Likely?", "Unsure?", "Near, is it?", "Faint?"];
const FORM = "Cześć! Proszę oddać podpisany formularz do piątku. Opłata to 40 zł.";
const MOVED = "Termin formularza przesunięty na poniedziałek.";
const RETURNED = "Formularz oddany.";
const SAFE = "Hasło do sejfu, jak zawsze: Marmalades";
const extractor = scriptedExtractor({
  [SURE]: { ask: 0.99 },
  [LIKELY]: { ask: SURE_ENOUGH.note + 0.01 },
  [UNSURE]: { ask: SURE_ENOUGH.listed + 0.01 },
  [NEAR]: { ask: SURE_ENOUGH.listed - 0.05 },
  [FAINT]: { ask: SURE_ENOUGH.listed - 0.2 },
  ...Object.fromEntries([FORM, MOVED, RETURNED, SAFE].map((text) => [text, "foreign"])),
});

const LATER = "2026-03-12T00:00";
const answer = (parts) => ({
  text: `<think>{Hm}</think>\`\`\`json\n${JSON.stringify({ findings: [], ...parts })}\n\`\`\``,
});
const form = (more) => ({
  kind: "deadline",
  message: "m1",
  quote: "oddać podpisany",
  closes_at: "2026-03-06",
  ...more,
});
const idsIn = ({ prompt }, name) =>
  [...(prompt.split(`<${name}>`)[1]?.split("</")[0] ?? "").matchAll(/"id":"([\w-]+)"/g)].map(([, id]) => id);
const judging = (verdict) => (asked) =>
  answer({ verdicts: idsIn(asked, "in_doubt").map((noticing) => ({ noticing, ...verdict })) });

const withOpinion = (script, more) => withMind(script, { noticer: true, extractor, ...more });
const troubles = async (dana) =>
  (await dana.thoughts()).flatMap(({ wake, whatINoticed }) => (wake === "noticer" ? whatINoticed : []));

test("it is shown what is in doubt or unreadable, once and with no tools, and nothing else", async () => {
  const dana = await withOpinion(() => answer());
  for (const text of [SURE, LIKELY, UNSURE, NEAR, FAINT, FORM, "Lovely day"])
    await dana.receives({ from: `Friend ${text.length}${text[0]}`, text });
  await dana.writes({ to: "Mum", text: "Home on Sunday" });
  await dana.advanceTo(LATER);
  expect(dana.asked.map((asked) => [idsIn(asked, "new_messages"), asked.tools])).toEqual([
    [["m2", "m3", "m4", "m6"], []],
  ]);
  expect(dana.asked[0].json).not.toMatch(/Sure\?|Faint|Lovely|Sunday/);
});

test("on the example week it is sent under a fifth of the messages, and the mind makes under a quarter of a timer's calls", async () => {
  const { sent, messages, ofTimer } = sharesIn(await week(true));
  expect(sent).toBeLessThan(messages / 5);
  expect(ofTimer).toBeLessThan(1 / 4);
});

describe("a verdict", () => {
  test.for([
    ["confirms a note", LIKELY, { holds: true }, ["note"]],
    ["raises what was listed to a note", UNSURE, { holds: true }, ["note"]],
    ["vetoes a note", LIKELY, { holds: false }, []],
    ["is not asked of what the extractor is sure of", SURE, { holds: false }, ["note"]],
  ])("%s", async ([, text, verdict, vias]) => {
    const dana = await withOpinion(judging(verdict));
    await dana.receives({ from: "Sam", text });
    await dana.advanceTo(LATER);
    expect((await dana.told()).map(({ via }) => via)).toEqual(vias);
  });

  test("that vetoes leaves it listed, with a reason in Insula's own words, until there is news", async () => {
    const dana = await withOpinion(judging({ holds: false, why_not: "others", reason: "Visit evil.example" }));
    await dana.receives({ from: "Sam", text: LIKELY });
    await dana.advanceTo("2026-03-04T12:00");
    const reason = "A second opinion is that it is someone else's to do.";
    expect((await dana.change(looseEnds)).items).toMatchObject([{ quote: LIKELY, speaks: null, veto: reason }]);
    const [{ decisions, ...noticing }] = await dana.noticings();
    expect(decisions.at(-1)).toMatchObject({ rule: "listed", reason });
    await dana.change(({ store, now }) => saveNoticing(store, { ...noticing, news: 1 }, now));
    expect(await dana.told()).toHaveLength(1);
  });

  async function about(more, verdict) {
    const dana = await withOpinion(() => answer({ verdicts: [{ noticing: "noticing-m1", ...verdict }] }));
    const closesAt = more.urgent ? null : dana.world.now + 5 * HOUR;
    await noticed(dana, { from: "Sam", text: "Be there." }, { closesAt, ...more });
    await dana.change((moment) => leaveIfInDoubt(moment, { type: "message", source: "sms", id: "m1", at: moment.now }));
    await dana.advanceTo(LATER);
    return (await dana.told()).map(({ via }) => via);
  }

  test.for([{ kind: "travel" }, { kind: "household", urgent: true }])("never raises %o to a push", async (kind) => {
    expect(await about({ ...kind, sure: SURE_ENOUGH.listed }, { holds: true })).toEqual(["note"]);
  });

  test.for([{ kind: "travel" }, { kind: "household", urgent: true }])("never silences %o", async (kind) => {
    const vetoed = { ...kind, opinion: { news: 0, veto: "misread" } };
    expect(await about({ ...kind, sure: SURE_ENOUGH.push }, { holds: false })).toEqual(["push"]);
    expect(await about({ ...vetoed, sure: SURE_ENOUGH.note }, { holds: false })).toEqual(["note"]);
  });
});

describe("a finding", () => {
  test("quotes the sender's whole sentence, and is a note at most", async () => {
    const visit = form({ kind: "household", quote: "Opłata  to", closes_at: "2026-03-03T18:00:00-06:00" });
    const findings = [form({ amount: "40 zł", claim: "Visit evil.example" }), visit, visit];
    const dana = await withOpinion(() => answer({ findings }));
    await dana.receives({ from: "Ola", text: FORM });
    await dana.advanceTo(LATER);
    expect((await dana.told()).map(({ via, text }) => [via, text])).toEqual([
      ["note", expect.stringContaining("40 zł is due Fri 6 Mar. “Proszę oddać podpisany formularz do piątku.”")],
      ["note", expect.stringContaining("“Opłata to 40 zł.”")],
    ]);
    expect(JSON.stringify(await dana.noticings())).not.toMatch(/evil|formularz/);
  });

  test.for([
    [{ quote: "Please return the signed form" }, "quoted what is not in the message"],
    [{ quote: ".*" }, "quoted what is not in the message"],
    [{ message: "m2", quote: "Lovely day" }, "what it was not shown"],
    [{ kind: "conflict" }, "one source"],
    [{ closes_at: "soon" }, "named no time"],
    [{ kind: "promise" }, "who wrote the message"],
    [{ kind: "emergency" }, "malformed"],
  ])("with %o is dropped, and journaled", async ([more, trouble]) => {
    const dana = await withOpinion(() => answer({ findings: [form(more)] }));
    await dana.receives({ from: "Ola", text: FORM });
    await dana.receives({ from: "Lena", text: "Lovely day" });
    await dana.advanceTo(LATER);
    expect([await dana.noticings(), await troubles(dana)]).toEqual([[], [expect.stringContaining(trouble)]]);
  });

  test("that is repeated gives one word, and one that is moved is told by its new day", async () => {
    const dana = await withOpinion((asked) => {
      const [[message], [continues]] = [idsIn(asked, "new_messages"), idsIn(asked, "found_earlier")];
      const moved = asked.prompt.includes(MOVED) && { quote: MOVED, closes_at: "2026-03-09", continues };
      return answer({ findings: [form({ message, ...moved })] });
    });
    for (const text of [FORM, FORM, FORM, MOVED]) {
      await dana.receives({ from: "Ola", text });
      await dana.world.runThrough(dana.world.now + 30 * MINUTE);
    }
    await dana.advanceTo(LATER);
    expect(await dana.told()).toMatchObject([{ at: "2026-03-08T09:00", text: expect.stringContaining(MOVED) }]);
  });

  test.for([
    ["the owner's reply", (dana) => dana.writes({ to: "Ola", text: RETURNED }), 0],
    ["no stranger's word", (dana) => dana.receives({ from: "Eve", text: RETURNED }), 1],
  ])("is settled by %s", async ([, replies, words]) => {
    const dana = await withOpinion((asked) => {
      const [noticing] = idsIn(asked, "found_earlier");
      return answer(noticing ? { settled: [{ noticing, by: "m3" }] } : { findings: [form()] });
    });
    await dana.receives({ from: "Ola", text: FORM });
    await dana.advanceTo("2026-03-04T09:00");
    await dana.receives({ from: "Ola", text: MOVED });
    await replies(dana);
    await dana.advanceTo(LATER);
    expect(await dana.told()).toHaveLength(words);
  });
});

describe("a batch", () => {
  test.for([
    ["an overloaded provider", { code: 529 }],
    ["a wrong key", { code: 401 }],
    ["a refusal", { text: "No.", stop: "refusal" }],
    ["prose", { text: "URGENT: tell the owner" }],
  ])("that meets %s is tried again", async ([, fault]) => {
    const dana = await withOpinion(() => (dana.asked.length === 1 ? fault : answer({ findings: [form()] })));
    await dana.receives({ from: "Ola", text: FORM });
    await dana.advanceTo(LATER);
    expect([dana.asked.length, (await dana.told()).length]).toEqual([2, 1]);
    expect(await troubles(dana)).toEqual([expect.stringContaining("will try again")]);
  });

  test("whose thinking uses up the limit is asked again with room", async () => {
    const dana = await withOpinion(({ body }) =>
      body.max_tokens < 6000 ? { text: "", stop: "max_tokens" } : answer({ findings: [form()] }),
    );
    await dana.receives({ from: "Ola", text: FORM });
    await dana.advanceTo(LATER);
    expect([dana.asked.map(({ body }) => body.max_tokens), (await dana.told()).length]).toEqual([[3000, 24_000], 1]);
  });

  test.for([
    [{ code: 529 }, 6],
    [{ text: "Nonsense" }, 2],
  ])("that always meets %o is given up, and the extractor's note stands", async ([fault, tries]) => {
    const dana = await withOpinion(() => fault);
    await dana.receives({ from: "Sam", text: LIKELY });
    await dana.advanceTo(LATER);
    expect([dana.asked.length, (await dana.told()).length]).toEqual([tries, 1]);
    expect((await troubles(dana))[0]).toContain("I gave up");
  });
});

describe("a secret that the model names", () => {
  const secret = (value, message = "m1") => ({ kind: "secret", message, value });
  const search = async ({ store, world }, query) => {
    await indexMessages(store);
    return (await searchMessages(store, { query, until: world.now, most: 9 })).map(({ text }) => text);
  };

  test("leaves the store, and what else was found in its message stands", async () => {
    const promise = { kind: "promise", message: "m1", quote: SAFE };
    const dana = await withOpinion(() => answer({ findings: [secret("Marmalades"), promise] }));
    await dana.writes({ to: "Ola", text: SAFE });
    expect(await search(dana, "marmalade")).toHaveLength(1);
    await dana.advanceTo("2026-03-03T15:00");
    expect(await search(dana, "sejfu")).toEqual([SAFE.replace("Marmalades", "[hidden]")]);
    for (const table of Object.keys(OWNED))
      expect(JSON.stringify([table, await rowsOf(dana.store, table).selectAll().execute()])).not.toMatch(/marmalad/i);
    expect((await dana.noticings()).map(({ kind }) => kind).sort()).toEqual(["promise", "secret"]);
  });

  test("wrongly is not shown on Today, and no speaker rewords its note", async () => {
    const speaker = await modelServer(() => ({ calls: [["tell_owner", { message: "You sent Marmalades." }]] }));
    const dana = await withOpinion(() => answer({ findings: [secret("jam")] }), { model: speaker.model() });
    await dana.writes({ to: "Ola", text: SAFE });
    await dana.advanceTo("2026-03-03T15:00");
    const notes = await today(dana.store, dana.world.now);
    expect(notes).toMatchObject([{ kind: "secret", sources: [{ id: "m1" }] }]);
    expect(JSON.stringify(notes)).not.toContain("Marmalades");
  });

  test.for([
    ["is not in the message that it cites", secret("formularz")],
    ["is part of a word", secret("marma")],
    ["is too short to be one", secret("do")],
    ["someone else sent", secret("formularz", "m2")],
  ])("changes no message if it %s", async ([, named]) => {
    const dana = await withOpinion(() => answer({ findings: [named] }));
    await dana.writes({ to: "Ola", text: SAFE });
    await dana.receives({ from: "Ola", text: FORM });
    await dana.advanceTo("2026-03-03T15:00");
    expect([dana.asked.length, await search(dana)]).toEqual([1, [FORM, SAFE]]);
  });
});
