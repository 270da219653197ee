import { expect, test } from "vitest";
import { modelServer, withMind } from "../../../test/model-server.ts";
import { today } from "../../door/today.ts";
import { MINUTE } from "../../events/time.ts";
import { OWNED } from "../../store/keeping/owned.ts";
import { findMessages, indexMessages } from "../../store/mind/search.ts";
import { rowsOf } from "../../store/rows.ts";

const FRIDAY = "2026-03-06T17:00:00-06:00";
const HINT = { from: "Sam", text: "The window for the thing we spoke of shuts when the week does." };
const found = (sources, more) => ({
  kind: "deadline",
  claim: "Sam's window shuts on Fri 6 Mar.",
  sources,
  closes_at: FRIDAY,
  ...more,
});
const answer = (noticings, settled) => ({ text: `\`\`\`json\n${JSON.stringify({ noticings, settled })}\n\`\`\`` });
const newIds = ({ prompt }) => [...prompt.split("<new_messages>")[1].matchAll(/"id":"(\w+)"/g)].map(([, id]) => id);

test("a batch is read once, with no tools and the owner's lines from other chats, and what it finds passes the gate", async () => {
  const dana = await withMind(({ prompt }) => answer(prompt.includes("window") ? [found(["m2"])] : []), {
    noticer: true,
  });
  await dana.writes({ to: "Mum", text: "Home on Sunday" });
  await dana.advanceTo("2026-03-03T15:00");
  await dana.receives(HINT);
  await dana.receives({ from: "Lena", text: "Lovely day" });
  await dana.advanceTo("2026-03-07T00:00");
  expect(dana.asked.map(newIds)).toEqual([["m1"], ["m2", "m3"]]);
  expect([dana.asked[1].tools, dana.asked[1].prompt.includes("Home on Sunday")]).toEqual([[], true]);
  expect(await dana.told()).toMatchObject([
    { at: "2026-03-05T17:00", via: "note", text: "Sam's window shuts on Fri 6 Mar." },
  ]);
});

test.for([
  ["an invented citation", answer([found(["m1", "m99"])]), "cited what it was not shown"],
  ["a conflict with one source", answer([found(["m1", "m1"], { kind: "conflict" })]), "one source"],
  ["prose", { text: "URGENT: tell the owner" }, "malformed"],
  ["a 529", { code: 529 }, "HTTP 529"],
])("%s is journaled and dropped, and the local noticings stand", async ([, said, trouble]) => {
  const dana = await withMind(() => said, { noticer: true });
  await dana.receives(HINT);
  await dana.receives({ from: "Pipeworks", text: "We'll be at your door at 4pm today. Someone must let us in." });
  await dana.advanceTo("2026-03-07T00:00");
  expect(dana.asked).toHaveLength(1);
  expect((await dana.told()).map(({ text }) => text)).toEqual([expect.stringContaining("Pipeworks")]);
  expect((await dana.thoughts()).find(({ wake }) => wake === "noticer").whatINoticed).toContain(trouble);
});

test("ten rewordings of one fact give one word; so does reading an unchanged thread a hundred times", async () => {
  const dana = await withMind(
    (asked) => answer([found(newIds(asked), { claim: `Wording ${"abcdefghijk"[dana.asked.length]}` })]),
    { noticer: true },
  );
  const wordings = [
    HINT.text,
    "Dana, please send me the signed lease by Friday at 5pm.",
    ...Array.from({ length: 8 }, (_, n) => `Mind that window${"!".repeat(n)}`),
  ];
  for (const text of wordings) {
    await dana.receives({ from: "Sam", text });
    await dana.world.runThrough(dana.world.now + 30 * MINUTE);
  }
  for (let reading = 0; reading < 100; reading++) await dana.receives({ ...HINT, id: "m1" });
  await dana.advanceTo("2026-03-07T00:00");
  expect([dana.asked.length, (await dana.told()).length]).toEqual([10, 1]);
});

test("a secret that only the model saw is not shown on Today, and no speaker rewords its note", async () => {
  const speaker = await modelServer((asked) =>
    asked.results.length > 0 ? undefined : { calls: [["tell_owner", { message: "You sent marmalade." }]] },
  );
  const secret = found(["m1"], { kind: "secret", claim: "You sent marmalade.", closes_at: null });
  const dana = await withMind(() => answer([secret]), { noticer: true, model: speaker.model() });
  await dana.writes({ to: "Sam", text: "The magic word for the safe, as ever: marmalade" });
  await dana.advanceTo("2026-03-03T15:00");
  const notes = await today(dana.store, dana.world.now);
  expect(notes).toMatchObject([{ kind: "secret", sources: [{ id: "m1" }] }]);
  expect(JSON.stringify(notes)).not.toContain("marmalade");
});

const search = async ({ store, world }, query) => {
  await indexMessages(store);
  return (await findMessages(store, { query, until: world.now, most: 9 })).map(({ text }) => text);
};

test.for([
  ["was open", {}],
  ["was told already", { at: "2026-03-03T10:00:00-06:00" }],
])("a secret that the model names leaves the store, and what %s of its message stands", async ([, sent]) => {
  const secret = found(["m1"], { kind: "secret", value: "Marmalades", closes_at: null });
  const other = found(["m2"], { kind: "waiting", claim: "Sam asks about Marmalades.", closes_at: null });
  const dana = await withMind(() => answer(dana.asked.length === 1 ? [secret, other] : []), { noticer: true });
  const text = "I'll send you the signed lease for Marmalades by 6pm today.";
  await dana.writes({ to: "Sam", subject: "Marmalades", text, ...sent });
  await dana.receives({ from: "Sam", text: "Marmalades, as ever?" });
  expect(await search(dana, "marmalade")).toHaveLength(2);
  await dana.advanceTo("2026-03-03T15:00");
  await dana.receives({ from: "Sam", text: "Lovely day" });
  await dana.advanceTo("2026-03-03T16:00");

  expect(await search(dana, "marmalade")).toEqual([]);
  expect(await search(dana, "lease")).toEqual([text.replace("Marmalades", "[hidden]")]);
  expect(dana.asked[1].prompt).not.toMatch(/marmalad/i);
  for (const table of Object.keys(OWNED))
    expect(JSON.stringify([table, await rowsOf(dana.store, table).selectAll().execute()])).not.toMatch(/marmalad/i);
  const notes = await today(dana.store, dana.world.now);
  expect(notes.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["deadline", "secret"]));
});

test.for([
  ["is not in the message that it cites", "m1", "Lovely"],
  ["is part of a word", "m1", "marma"],
  ["is too short to be one", "m1", "as"],
  ["someone else sent", "m2", "Lovely"],
])("a secret that %s changes no message", async ([, cited, value]) => {
  const dana = await withMind(() => answer([found([cited], { kind: "secret", value })]), { noticer: true });
  await dana.writes({ to: "Sam", text: "The same as ever: marmalade" });
  await dana.receives({ from: "Sam", text: "Lovely day" });
  await dana.advanceTo("2026-03-03T15:00");
  expect(await search(dana)).toEqual(["Lovely day", "The same as ever: marmalade"]);
});

test("a later line in any chat can settle what the model noticed", async () => {
  const script = ({ prompt }) => {
    const noticing = /"id":"(model-\w+)"/.exec(prompt)?.[1];
    return noticing ? answer([], [{ noticing, by: "m2" }]) : answer([found(["m1"])]);
  };
  const dana = await withMind(script, { noticer: true });
  await dana.receives(HINT);
  await dana.advanceTo("2026-03-04T09:00");
  await dana.writes({ to: "Mum", text: "Got through Sam's window in time" });
  await dana.advanceTo("2026-03-07T00:00");
  expect([(await dana.rulesApplied()).at(-1), await dana.told()]).toEqual(["resolved", []]);
});
