// test/released/stores.test.ts goes on from where this day ends, in every later release. Add to it; change nothing.
import { parseEvents } from "../../src/events/event.ts";
import { DAY, HOUR, MINUTE, utc } from "../../src/events/time.ts";
import { choose } from "../../src/mind/choices/choices.ts";
import { hearOwner } from "../../src/mind/conversation/conversation.ts";
import type { Listener } from "../../src/mind/edges/listener.ts";
import type { Model, ToolCall } from "../../src/mind/edges/model.ts";
import { shouldHaveCaught } from "../../src/mind/learning/learning.ts";
import { takeImport } from "../../src/mind/listening/backlog.ts";
import type { Settings } from "../../src/mind/mind.ts";
import { inMoment, type Moment } from "../../src/mind/moment.ts";
import { say } from "../../src/mind/say.ts";
import { VirtualMind } from "../../src/run/virtual-mind.ts";
import { addPass } from "../../src/store/app/passes.ts";
import { subscribe } from "../../src/store/app/subscriptions.ts";
import { claim } from "../../src/store/said/outbox.ts";
import { wordsOf } from "../../src/store/said/words.ts";
import type { Store } from "../../src/store/store.ts";

const START_AT = Date.parse("2026-03-02T09:00:00-06:00");
export const END_AT = START_AT + 5 * HOUR;

const ASKED: Omit<ToolCall, "id">[] = [
  { name: "memory", input: { action: "remember", text: "Dana keeps bees." } },
  { name: "memory", input: { action: "state", text: "A usual week." } },
  { name: "messages", input: { action: "stand_down", thread: "Book club" } },
  { name: "messages", input: { action: "search", query: "lease" } },
  { name: "send_message", input: { thread: "Sam", message: "It is on its way." } },
];

const model: Model = {
  name: "scripted",
  browses: false,
  costUsd: () => 0.001,
  async ask({ lines, tools }) {
    const calls = tools.some(({ name }) => name === "forget") ? ASKED : [];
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

const sent = async () => ({ status: "sent" as const });
const line = (from: string, text: string) => ({ source: "sms", thread: from, from, text });
const mail = (fromName: string, subject: string, text: string) => ({
  source: "mail",
  thread: subject,
  from: `${fromName.toLowerCase()}@example.com`,
  to: ["dana@example.com"],
  fromName,
  subject,
  text,
});

async function pushOf(moment: Moment, text: string): Promise<string> {
  const entry = { wake: "agent", whyILooked: "An agent asked.", whatINoticed: text, why: "It is urgent." };
  const answer = await say(moment, { origin: "agent", via: "push", text, subject: text, entry });
  if (!answer.told) throw new Error(answer.reason);
  return answer.word.id;
}

/** What a kill leaves: a sync half done, a push that has not left, and one that may have. */
async function leaveThingsOpen(moment: Moment, fromAnExport: ReturnType<typeof parseEvents>): Promise<void> {
  const { store, now } = moment;
  await takeImport(moment, { events: fromAnExport, earlier: [], more: true });
  await pushOf(moment, "The build is red.");
  await claim(store, await pushOf(moment, "The backup has stalled."), 0, now + 2 * MINUTE);
  const followUp = { owner: store.owner, id: "oven", about: "Ask about the oven.", due_at: now + 2 * HOUR };
  await store.db.insertInto("follow_ups").values(followUp).execute();
  await addPass(store, "a-session", "session", now, now + 365 * DAY);
  const keys = { p256dh: "k", auth: "a" };
  await subscribe(store, "a-session", { endpoint: "https://push.example.com/1", keys }, now);
}

/** Lives five hours on the real mind, which leave a row in every table. */
export async function liveADay(store: Store, settings: Settings): Promise<void> {
  const edges = { phone: { push: sent }, chats: [{ reaches: () => true, send: sent }], listeners: [contacts] };
  const world = new VirtualMind({ store, settings, ...edges }, START_AT);
  let count = 0;
  const events = (...given: object[]) =>
    parseEvents(given.map((one) => ({ id: `e${++count}`, at: utc(world.now), ...one })));
  const change = (work: (moment: Moment) => Promise<unknown>) => inMoment(world.mind, world.now, work);
  async function happen(...given: object[]): Promise<void> {
    await world.receive(events(...given));
    await world.runThrough(world.now);
  }
  async function wordAbout(thing: string) {
    const word = (await wordsOf(store).execute()).find(({ text }) => text.includes(thing));
    if (!word) throw new Error(`Nothing was said of the ${thing}.`);
    return word;
  }

  await happen(
    { type: "care", id: "pill", title: "Heart pill", slots: ["09:00", "20:00"] },
    { type: "dose", care: "pill" },
    { type: "care", id: "drops", title: "Eye drops", slots: ["10:00"] },
    { type: "calendar", title: "Dentist", start: utc(START_AT + 3 * DAY), end: utc(START_AT + 3 * DAY + HOUR) },
    { type: "instruction", text: "Leave the soccer chat alone" },
    line("Sam", "Can you send me the signed lease?"),
    line("Book club", "That ending was lovely."),
    line("Pipeworks", "We'll be at your door at 11am today. Someone must let us in."),
    line("Ines", "Could I borrow your ladder?"),
    line("Bram", "Can you send me the floor plan?"),
    line("Glazier", "We'll be at your door at 1pm tomorrow. Someone must let us in."),
    mail("Odile", "Seeds for the allotment", "Please send me the seed order by Friday at 3pm."),
    mail("Kit", "February hours", "Can you send me your timesheet?"),
  );
  await world.runThrough(END_AT);
  const [ladder, plan] = [await wordAbout("ladder"), await wordAbout("floor plan")];
  await change(async (moment) => {
    await choose(moment, { word: ladder.id, choice: "done" });
    await choose(moment, { word: plan.id, choice: "snooze", untilAt: END_AT + 2 * DAY });
  });

  Object.assign(world.mind, { model, noticerModel: model });
  await change((moment) => hearOwner(moment, { text: "Remember that I keep bees, and see to Sam." }));
  await happen(line("Jo", "Lovely to see you."), {
    ...line("Noor", "Can you send me the reading list?"),
    at: utc(END_AT + HOUR),
  });
  const fromAnExport = events(line("Ann", "Please return the casserole dish by Wednesday at 5pm."));
  await change((moment) => shouldHaveCaught(moment, "e7"));
  // No job is run after this.
  Object.assign(world.mind, { lanes: { queue() {} } });
  await change((moment) => leaveThingsOpen(moment, fromAnExport));
}
