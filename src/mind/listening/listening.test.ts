import { expect, test } from "vitest";
import { household } from "../../../test/household.ts";
import { listening } from "../../../test/listening.ts";
import { tablesHolding } from "../../../test/traces.ts";
import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import { step } from "../../run/work.ts";
import { entriesStarting } from "../../store/heard/calendar.ts";
import { acquaintanceWith } from "../../store/heard/correspondents.ts";
import { unreadCount } from "../../store/heard/inbox.ts";
import { inMoment } from "../moment.ts";
import { takeBatch } from "./backlog.ts";
import { dropLeftOut } from "./privacy.ts";

const start = "2026-03-02T09:00";
const line = (at, id, text = "Lovely.") => ({
  type: "message",
  id,
  at,
  source: "sms",
  thread: "Sam",
  from: "Sam",
  text,
});
const textsOf = async (dana) => (await dana.stored()).map(({ text }) => text);

test("a dose alert does not wait for a long sync to be read", async () => {
  const dana = await household({ start });
  await dana.happens({ type: "care", title: "Drops", slots: ["09:10"] });
  const now = dana.instant("2026-03-02T09:55");
  const earlier = Array.from({ length: 300 }, (_, n) => line(now - DAY, `old${n}`));
  await inMoment(dana.world.mind, now, (moment) => takeBatch(moment, "chat", { events: [], earlier }));
  await step(dana.world.mind, now);
  expect(await dana.told()).toMatchObject([{ origin: "care" }]);
  expect(await unreadCount(dana.store)).toBeGreaterThan(200);
});

test("another source is noticed while a sync is under way", async () => {
  const dana = await household({ start });
  const earlier = [line(dana.world.now - DAY, "old")];
  await inMoment(dana.world.mind, dana.world.now, (moment) =>
    takeBatch(moment, "mail", { events: [], earlier, remaining: 9 }),
  );
  await dana.receives({ from: "Jo", text: "Dana, could you send me the lease?" });
  expect(await dana.noticings()).toHaveLength(1);
  // The new one is read again after the old, which it may answer.
  expect(await unreadCount(dana.store)).toBe(2);
});

test("a busy source that answers every poll and hears nothing is told once", async () => {
  const stopsAt = Date.parse("2026-03-14T15:00Z");
  const poll = async ({ now }) => ({ status: "heard", events: now < stopsAt ? [line(now, `m${now}`)] : [] });
  const listeners = [{ name: "chat", fingerprint: "a", gives: "sms", everyMs: HOUR, limitMs: MINUTE, poll }];
  const dana = await household({ start, listeners, settings: { proactivity: "off" } });
  await dana.advanceTo("2026-03-14T12:00");
  expect(await dana.told()).toEqual([]);
  await dana.advanceTo("2026-03-20T12:00");
  expect(await dana.told()).toMatchObject([{ origin: "health", text: expect.stringContaining("Nothing has come") }]);
});

test("messages are kept 90 days, and one that is still open until it closes", async () => {
  const dana = await listening({}, { settings: { keepDays: 5 } });
  expect((await listening({})).world.mind.settings.keepDays).toBe(90);
  const renewal = "Dana, please send me the renewal form by March 20.";
  await dana.receives({ from: "Sam", text: "Lovely." });
  await dana.receives({ from: "Jo", text: renewal });
  await dana.wakeAt("2026-03-07T08:00");
  expect(await textsOf(dana)).toEqual(["Lovely.", renewal]);
  await dana.wakeAt("2026-03-07T10:00");
  expect(await textsOf(dana)).toEqual([renewal]);
  await dana.wakeAt("2026-03-20T08:00");
  expect(await dana.told()).toMatchObject([{ text: expect.stringContaining("renewal") }]);
  await dana.wakeAt("2026-04-20T08:00");
  expect([await textsOf(dana), await dana.noticings()]).toEqual([[], []]);
});

test("a sender or a chat that is left out is not stored, and what was stored goes", async () => {
  const before = await listening({});
  await before.receives({ from: "+1 202 555 0101", text: "Before" });
  const leaveOut = "(202) 555-0101, book club, @clinic.example.com";
  const dana = await listening({ leaveOut }, { store: before.store, start: "2026-03-02T11:00" });
  const mail = { source: "mail", from: "Desk@Clinic.example.com", text: "Your visit" };
  const visit = { id: "visit", at: dana.world.now, title: "Visit", start: 2e12, end: 2e12 };
  await dana.world.receive([
    { ...line(dana.world.now, "invited"), ...mail, bookings: [{ kind: "invitation", calendar: "visit", ...visit }] },
    { type: "calendar", ...visit },
  ]);
  await dana.receives({ id: "a", from: "Jo", threadName: "Book Club", group: true, text: "In the chat" });
  await dana.writes({ id: "b", source: "mail", to: "desk@clinic.example.com", text: "To them" });
  await dana.receives({ id: "c", from: "Jo", text: "Elsewhere" });
  expect(await textsOf(dana)).toEqual(["Elsewhere"]);
  expect(await entriesStarting(dana.store, { since: 0, until: 3e12 })).toEqual([]);
});

test("someone left out is in no table: not counted, in the contacts, or among a kept mail's recipients", async () => {
  const mail = { source: "mail", text: "Can you send me the form?" };
  const happen = async (dana, id) => {
    await dana.receives({ ...mail, id: `${id}1`, from: "desk@portal.zygomat.example" });
    await dana.receives({ ...mail, id: `${id}2`, from: "sam@example.com", cc: ["nurse@zygomat.example"] });
    await dana.writes({ ...mail, id: `${id}3`, to: "sam@example.com", cc: ["nurse@zygomat.example"] });
  };
  const contacts = [{ name: "Nurse", handles: ["nurse@zygomat.example"] }];
  const poll = async () => ({ status: "heard", events: [], contacts });
  const listeners = [{ name: "contacts", fingerprint: "a", everyMs: HOUR, limitMs: MINUTE, poll }];
  const dana = await household({ start, listeners });
  await happen(dana, "before");
  expect(await tablesHolding(dana, "zygomat")).toEqual(expect.arrayContaining(["correspondents", "contacts"]));
  dana.world.mind.settings.leaveOut = ["@zygomat.example"];
  await inMoment(dana.world.mind, dana.world.now, dropLeftOut);
  expect(await tablesHolding(dana, "zygomat")).toEqual([]);
  await happen(dana, "after");
  await dana.advanceTo("2026-03-02T11:00");
  expect(await tablesHolding(dana, "zygomat")).toEqual([]);
  expect(await acquaintanceWith(dana.store, "sam@example.com")).toEqual({ heard: 2, written: 2 });
});
