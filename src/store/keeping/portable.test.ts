import { expect, onTestFinished, test } from "vitest";
import { household } from "../../../test/household.ts";
import { scratchStore } from "../engines/sqlite.ts";
import { inTransaction } from "../store.ts";
import { OWNED } from "./owned.ts";
import { exported, importInto } from "./portable.ts";

const about = { at: "2026-03-02T18:00:00Z", settings: { tz: "America/Chicago" }, withheld: [] };

const linesOf = (store) =>
  inTransaction(store, async (store) => {
    const lines = [];
    for await (const line of exported(store, about)) lines.push(line);
    return lines;
  });

const put = (store, lines) => inTransaction(store, (store) => importInto(store, lines));

async function danaWithAnOpenQuestion() {
  const dana = await household({ start: "2026-03-02T09:00" });
  await dana.happens({ type: "care", title: "Heart pill", slots: ["20:00"] });
  await dana.receives({ from: "Sam", text: "Can you send me the signed lease?" });
  await dana.advanceTo("2026-03-02T10:00");
  return dana;
}

test("every table with an owner is listed, so none is left out of an export or left behind by an erasure", async () => {
  const { store } = await household({ start: "2026-03-02T09:00" });
  const tables = await store.db.introspection.getTables();
  const owned = tables.filter(({ name, columns }) => !/^fleet_/.test(name) && columns.some((c) => c.name === "owner"));
  expect(owned.map(({ name }) => name).sort()).toEqual(Object.keys(OWNED).sort());
});

test("a mind that is moved in the middle of a day goes on to say what it would have said", async () => {
  const dana = await danaWithAnOpenQuestion();
  const moved = await household({ start: "2026-03-02T10:00" });
  await put(moved.store, await linesOf(dana.store));
  expect((await linesOf(moved.store)).sort()).toEqual((await linesOf(dana.store)).sort());

  for (const one of [dana, moved]) await one.advanceTo("2026-03-02T21:00");
  const said = async (one) => (await one.told()).map(({ at, via, text }) => ({ at, via, text }));
  expect(await said(dana)).toHaveLength(2);
  expect(await said(moved)).toEqual(await said(dana));
});

test("more rows than a page holds keep their order, through SQLite and back", async () => {
  const dana = await household({ start: "2026-03-02T09:00" });
  const rows = Array.from({ length: 1201 }, (_, index) => ({
    at: 5000 - index,
    type: "message",
    event: `"m${index}"`,
    stage: "model",
    heard: "live",
  }));
  await dana.store.db
    .insertInto("inbox")
    .values(rows.map((row) => ({ ...row, owner: dana.store.owner })))
    .execute();
  const between = await scratchStore();
  onTestFinished(() => between.db.destroy());
  await put(between, await linesOf(dana.store));
  await put(dana.store, await linesOf(between));
  const back = (await linesOf(dana.store)).map((line) => JSON.parse(line)).filter(({ table }) => table === "inbox");
  expect(back.map(({ row }) => row)).toEqual(rows);
});

test.each([
  ["cut short", (lines) => lines.slice(0, -1), /cut short/],
  ["missing a row", (lines) => lines.toSpliced(2, 1), /rows of/],
  ["torn", (lines) => lines.with(2, lines[2].slice(0, 40)), /line 3 is not one of its rows/],
  ["repeating a row", (lines) => lines.toSpliced(1, 0, lines[1]), /a row of minds .* is repeated/],
  ["naming another table", (lines) => lines.with(1, '{"table":"kysely_migration","row":{}}'), /line 2 fits no table/],
  [
    "from a later release",
    (lines) => lines.with(0, lines[0].replace(/"format":"\d+/, '"format":"999')),
    /later Insula/,
  ],
  ["something else", () => ["From: sam@example.com"], /not written by "insula export"/],
  ["empty", () => [], /not written by "insula export"/],
])("a file that is %s is refused, and the store stays as it was", async (_, spoil, message) => {
  const { store } = await danaWithAnOpenQuestion();
  const before = await linesOf(store);
  await expect(put(store, spoil(before))).rejects.toThrow(message);
  expect(await linesOf(store)).toEqual(before);
});
