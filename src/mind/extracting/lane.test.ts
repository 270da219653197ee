import { appendFileSync, copyFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { scratchFolder } from "../../../test/stand-ins.ts";
import { today } from "../../door/today.ts";
import { extractorHere } from "../../run/extractors.ts";
import { unreadCount } from "../../store/heard/inbox.ts";
import { changeDate } from "../choices/choices.ts";
import { inMoment } from "../moment.ts";

const start = "2026-03-02T09:00";
const LEASE = { from: "Perrin", text: "Can you send me the signed lease?" };
const LADDER = { from: "Ines", text: "Could I borrow your ladder?" };
const install = (folder) => readdirSync("model").map((name) => copyFileSync(join("model", name), join(folder, name)));
const tripped = () => {};

test.each([
  ["a file is missing", (folder) => rmSync(join(folder, "encoder.onnx"))],
  ["tokenizer.json is damaged", (folder) => appendFileSync(join(folder, "tokenizer.json"), " ")],
])("when %s, one note says so, doses go on, and the messages wait until it is mended", async (cause, damage) => {
  const folder = scratchFolder();
  install(folder);
  damage(folder);
  const dana = await household({ start, extractor: extractorHere(folder), tripped });
  await dana.happens({ type: "care", id: "pill", title: "Heart pill", slots: ["09:10"] });
  await dana.receives(LEASE);
  await dana.advanceTo("2026-03-02T10:30");
  const notes = (await dana.told()).filter(({ text }) => text.includes("cannot read"));
  expect(notes).toMatchObject([{ via: "note", text: expect.stringContaining(cause) }]);
  expect([dana.pushes.length, await unreadCount(dana.store)]).toEqual([1, 1]);
  const outages = async () => (await today(dana.store, dana.world.now)).filter(({ origin }) => origin === "health");
  expect(await outages()).toHaveLength(1);

  install(folder);
  await dana.advanceTo("2026-03-02T13:00");
  expect((await dana.told()).at(-1)).toMatchObject({ at: "2026-03-02T13:00", text: expect.stringContaining("lease") });
  expect(await outages()).toEqual([]);
});

test("a death in mid-extraction loses and repeats nothing", async () => {
  const real = extractorHere();
  const dies = (envelope, zone) =>
    envelope.message.from === "Ines" ? Promise.reject(new Error("killed")) : real.read(envelope, zone);
  const first = await household({ start, extractor: { ...real, read: dies } });
  await first.receives(LEASE);
  await expect(first.receives(LADDER)).rejects.toThrow("killed");

  const second = await household({ start, store: first.store });
  await second.advanceTo("2026-03-03T09:00");
  expect((await second.told()).map(({ text }) => /lease|ladder/.exec(text)[0]).sort()).toEqual(["ladder", "lease"]);
});

test("a message that the extractor always fails on holds up no other", async () => {
  const real = extractorHere();
  const read = (envelope, zone) =>
    envelope.message.from === "Perrin" ? Promise.reject(new Error("no")) : real.read(envelope, zone);
  const dana = await household({ start, extractor: { ...real, read }, tripped });
  await dana.receives(LEASE);
  await dana.receives(LADDER);
  await dana.advanceTo("2026-03-03T09:00");
  expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("ladder") }]);
});

test("a new model reads what the old one failed on, minds the answers since, and repeats nothing", async () => {
  const real = extractorHere();
  const read = (envelope, zone) =>
    ["Perrin", "Kit"].includes(envelope.message.from) ? Promise.reject(new Error("no")) : real.read(envelope, zone);
  const before = await household({ start, extractor: { ...real, read }, tripped });
  for (const ask of [LEASE, LADDER, { from: "Kit", text: "Can you send me your timesheet?" }])
    await before.receives(ask);
  await before.advanceTo("2026-03-02T10:00");
  await before.writes({ to: "Kit", text: "Here is my timesheet.", attachments: [{ name: "hours.pdf" }] });
  await before.advanceTo("2026-03-09T09:00");
  expect(await before.told()).toMatchObject([{ text: expect.stringContaining("ladder") }]);

  const after = await household({ start: "2026-03-09T09:00", store: before.store, tripped });
  await after.advanceTo("2026-03-10T09:00");
  expect((await after.told()).map(({ text }) => /lease|ladder|timesheet/.exec(text)[0])).toEqual(["ladder", "lease"]);
  expect((await after.noticings()).filter(({ settled }) => settled)).toMatchObject([{ place: { person: "Kit" } }]);
});

test("a message is not tried past its keeping", async () => {
  const read = () => Promise.reject(new Error("no"));
  const dana = await household({ start, extractor: { ...extractorHere(), read }, tripped, settings: { keepDays: 2 } });
  const waiting = () =>
    dana.store.db.selectFrom("inbox").select("type").where("owner", "=", dana.store.owner).execute();
  await dana.receives(LEASE);
  await dana.advanceTo("2026-03-03T09:00");
  expect(await waiting()).toEqual([{ type: "message" }]);
  await dana.advanceTo("2026-03-04T09:00");
  expect(await waiting()).toEqual([]);
});

test("a date that the owner gives while the extractor reads a reminder of that matter is kept", async () => {
  const real = extractorHere();
  const meanwhile = [];
  const compare = async (...sides) => {
    await meanwhile.pop()?.();
    return real.compare(...sides);
  };
  const dana = await household({ start, extractor: { ...real, compare } });
  const ask = { from: "Perrin", text: "Please send me the signed lease by Friday at 3pm." };
  await dana.receives(ask);
  const [{ id }] = await dana.noticings();
  const { mind, now } = dana.world;
  meanwhile.push(() => inMoment(mind, now, (moment) => changeDate(moment, id, { date: "2026-03-10", time: "12:00" })));
  await dana.receives(ask);
  expect(await dana.noticings()).toMatchObject([
    { ownDate: { at: dana.instant("2026-03-10T12:00") }, sources: [{ id: "m1" }, { id: "m2" }] },
  ]);
});
