import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { today } from "../../src/door/today.ts";
import { parseEvents } from "../../src/events/event.ts";
import { DAY, HOUR, MINUTE, utc } from "../../src/events/time.ts";
import { chooseOnNoticing } from "../../src/mind/choices/choices.ts";
import { hearOwner } from "../../src/mind/conversation/conversation.ts";
import type { Listener } from "../../src/mind/edges/listener.ts";
import type { Model, ToolCall } from "../../src/mind/edges/model.ts";
import { shouldHaveCaught } from "../../src/mind/learning/learning.ts";
import { takeImport } from "../../src/mind/listening/backlog.ts";
import { inMoment, type Moment } from "../../src/mind/moment.ts";
import { mindSettings } from "../../src/run/daemon/edges.ts";
import { openHomeStore } from "../../src/run/home/home-store.ts";
import { VirtualMind } from "../../src/run/virtual-mind.ts";
import { loadConfig } from "../../src/settings/load.ts";
import type { Database } from "../../src/sqlite/open.ts";
import { addPass } from "../../src/store/app/passes.ts";
import { subscribe } from "../../src/store/app/subscriptions.ts";
import { OWNED } from "../../src/store/keeping/owned.ts";

// test/released/released.test.ts goes on from where this day ends, in every later release. Add to it; change nothing.
const START_AT = Date.parse("2026-03-02T09:00:00-06:00");

const ASKED: Omit<ToolCall, "id">[] = [
  { name: "memory", input: { action: "remember", text: "Dana keeps bees." } },
  { name: "memory", input: { action: "state", text: "A usual week." } },
  { name: "messages", input: { action: "stand_down", thread: "Book club" } },
  { name: "messages", input: { action: "search", query: "lease" } },
  { name: "send_message", input: { thread: "Sam", message: "It is on its way." } },
];

const TOLD = { name: "tell_owner", input: { message: "Something needs you." } };

const model: Model = {
  name: "scripted",
  browses: false,
  costUsd: () => 0.001,
  async ask({ lines, tools }) {
    const speaksUp = JSON.stringify(lines[0]).includes("This is speaking up");
    const calls = speaksUp ? [TOLD] : tools.some(({ name }) => name === "forget") ? ASKED : [];
    const call = calls[lines.filter(({ role }) => role === "tool").length];
    return { status: "answered", text: call ? "" : '{"findings": []}', calls: call ? [{ id: "call", ...call }] : [] };
  },
};

const contacts: Listener = {
  name: "contacts",
  fingerprint: "cards",
  everyMs: DAY,
  limitMs: MINUTE,
  poll: async () => ({ status: "heard", events: [], contacts: [{ name: "Sam Reyes", handles: ["+12025550101"] }] }),
};

const line = (from: string, text: string) => ({ source: "sms", thread: from, from, text });

async function liveADay(world: VirtualMind): Promise<void> {
  let count = 0;
  const events = (...given: object[]) =>
    parseEvents(given.map((one) => ({ id: `e${++count}`, at: utc(world.now), ...one })));
  const change = (work: (moment: Moment) => Promise<unknown>) => inMoment(world.mind, world.now, work);
  async function happen(...given: object[]): Promise<void> {
    await world.receive(events(...given));
    await world.runThrough(world.now);
  }
  await happen(
    { type: "care", id: "pill", title: "Heart pill", slots: ["09:00", "20:00"] },
    { type: "dose", care: "pill" },
    { type: "calendar", title: "Dentist", start: utc(START_AT + 3 * DAY), end: utc(START_AT + 3 * DAY + HOUR) },
    { type: "instruction", text: "Leave the soccer chat alone" },
    line("Sam", "Can you send me the signed lease?"),
    line("Book club", "That ending was lovely."),
    line("Pipeworks", "We'll be at your door at 11am today. Someone must let us in."),
  );
  await world.runThrough(START_AT + 5 * HOUR);
  await change((moment) => hearOwner(moment, { text: "Remember that I keep bees, and see to Sam." }));
  await happen(line("Jo", "Lovely to see you."), { ...line("Jo", "Home safe."), at: utc(START_AT + 6 * HOUR) });
  await change(async (moment) => {
    const { store, now } = moment;
    await takeImport(moment, { events: events(line("Ann", "From an export.")), earlier: [], more: true });
    const [note] = await today(store, now);
    if (note?.noticing) await chooseOnNoticing(moment, note.noticing, "snooze");
    await shouldHaveCaught(moment, "e6");
    await addPass(store, "a-session", "session", now, now + 365 * DAY);
    await subscribe(
      store,
      "a-session",
      { endpoint: "https://push.example.com/1", keys: { p256dh: "k", auth: "a" } },
      now,
    );
    const followUp = { owner: store.owner, id: "oven", about: "Ask about the oven.", due_at: now + 2 * HOUR };
    await store.db.insertInto("follow_ups").values(followUp).execute();
  });
}

function save(database: Database, folder: string): void {
  const empty = Object.keys(OWNED).filter((table) => !database.prepare(`select 1 from ${table}`).get());
  if (empty.length > 0) throw new Error(`No row in ${empty.join(", ")}. Give each one in scripts/released/store.ts.`);
  const path = `test/released/${database.prepare("select max(name) from kysely_migration").pluck().get()}.db.gz`;
  database.prepare("vacuum into ?").run(join(folder, "whole.db"));
  writeFileSync(path, gzipSync(readFileSync(join(folder, "whole.db"))));
  console.log(`Wrote ${path}. Keep each one whose format was released.`);
}

/** Lives a day on the real mind, and keeps its store under the name of today's format. */
export async function writeStore(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "insula-"));
  const { store, database, close } = await openHomeStore(home);
  try {
    const config = loadConfig({ INSULA_HOME: home }, { owner: "Dana", tz: "America/Chicago", proactivity: "notice" });
    const sent = async () => ({ status: "sent" as const });
    const edges = { model, noticerModel: model, phone: { push: sent }, chats: [{ reaches: () => true, send: sent }] };
    await liveADay(
      new VirtualMind({ store, settings: mindSettings(config), listeners: [contacts], ...edges }, START_AT),
    );
    if (database) save(database, home);
  } finally {
    await close();
    rmSync(home, { recursive: true });
  }
}
