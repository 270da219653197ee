// Measures what verdicts teach: tsx scripts/learning.ts MAILBOXES.json [MODEL_FOLDER]
// Each labelled mailbox is replayed twice, with and without verdicts on its first half, and its second half is scored.
// The file lists `{mailbox, labels, owner, timeZone}`. A label is a line of `{id, kind, verdict, due, settledAt}`.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DEFAULT_DRIVES } from "../src/drives/table.ts";
import type { Event } from "../src/events/event.ts";
import { ownerKnownAs } from "../src/events/people.ts";
import { DEFAULT_QUIET_HOURS } from "../src/events/quiet-hours.ts";
import { DAY } from "../src/events/time.ts";
import { choose } from "../src/mind/choices/choices.ts";
import { shouldHaveCaught } from "../src/mind/learning/learning.ts";
import { inMoment, type Moment } from "../src/mind/moment.ts";
import { type Kind, type Noticing, SURE_ENOUGH } from "../src/noticing/noticing.ts";
import { readPaths } from "../src/readers/read-paths.ts";
import { extractorHere } from "../src/run/extractors.ts";
import { VirtualMind } from "../src/run/virtual-mind.ts";
import { scratchStore } from "../src/store/engines/sqlite.ts";
import { storedLessons } from "../src/store/noticed/lessons.ts";
import { noticingRecord, noticingsCiting } from "../src/store/noticed/noticings.ts";
import { wordsOf } from "../src/store/said/words.ts";
import type { Store } from "../src/store/store.ts";

/** The kinds of noticing that may stand for each kind of label. */
const STANDS_FOR = {
  ask: ["waiting", "deadline"],
  due: ["deadline", "waiting", "account", "travel", "household"],
  promise: ["promise", "deadline"],
  awaiting: ["awaiting"],
  change: ["conflict", "travel"],
} satisfies Record<string, Kind[]>;

interface Label {
  id: string;
  kind: keyof typeof STANDS_FOR;
  verdict: "tell" | "fine" | "settled";
  due: string | null;
  settledAt?: string;
}

type Mailbox = { owner: string[]; zone: string; events: Event[]; labels: Label[] };

const isFor = (label: Label, { kind, sources }: Noticing) =>
  sources.some(({ id }) => id === label.id) && STANDS_FOR[label.kind].some((one) => one === kind);

const isWorthAWord = ({ verdict, kind, due }: Label) =>
  verdict === "tell" && (due !== null || (kind !== "promise" && kind !== "awaiting"));

async function toldIn(store: Store) {
  const told = [];
  for (const word of await wordsOf(store).execute()) {
    const noticing = word.noticing && (await noticingRecord(store, word.noticing))?.noticing;
    if (noticing && noticing.kind !== "secret") told.push({ word, noticing });
  }
  return told;
}

/** Wrong call on each word that rests on no label, and "you should have caught this" on a message that was let by. */
async function giveVerdicts(moment: Moment, { labels }: Mailbox, event: Event): Promise<void> {
  for (const { word, noticing } of await toldIn(moment.store)) {
    const isFalse = !noticing.confirmed && !labels.some((label) => isFor(label, noticing));
    if (isFalse && word.doneAt === null) await choose(moment, { word: word.id, choice: "wrong_call" });
  }
  if (event.type !== "message" || !labels.some((label) => label.id === event.id && isWorthAWord(label))) return;
  const opened = await noticingsCiting(moment.store, event);
  if (!opened.some(({ sure }) => sure >= SURE_ENOUGH.note)) await shouldHaveCaught(moment, event.id, event.source);
}

/** A word is false when it rests on no label, on one that was settled by then, or on one that was told already. */
async function scored(store: Store, labels: Label[], later: Set<string>) {
  const said = new Set<Label>();
  const score = { lessons: (await storedLessons(store)).length, words: 0, falseWords: 0 };
  for (const { word, noticing } of await toldIn(store)) {
    const about = labels.filter((label) => isFor(label, noticing));
    const open = about.filter(
      ({ verdict, settledAt = "" }) => verdict !== "settled" || word.at < Date.parse(settledAt),
    );
    if (noticing.sources.every(({ id }) => later.has(id))) {
      score.words += 1;
      score.falseWords += Number(open.every((label) => said.has(label)));
    }
    for (const label of about) said.add(label);
  }
  const toCatch = labels.filter((label) => later.has(label.id) && isWorthAWord(label));
  return { ...score, catches: toCatch.filter((label) => said.has(label)).length, toCatch: toCatch.length };
}

async function run(mailbox: Mailbox, modelFolder: string | undefined, withVerdicts: boolean) {
  const { events, zone } = mailbox;
  const store = await scratchStore();
  const owner = ownerKnownAs(mailbox.owner);
  const settings = { owner, zone, quietHours: DEFAULT_QUIET_HOURS, drives: DEFAULT_DRIVES, dailyWakes: 48, seed: 1 };
  const world = new VirtualMind(
    { store, settings: { ...settings, proactivity: "notice" }, extractor: extractorHere(modelFolder) },
    events[0]?.at ?? 0,
  );
  const half = Math.floor(events.length / 2);
  for (const [index, event] of events.entries()) {
    await world.dozeUntil(event.at);
    await world.receive([event]);
    await world.runThrough(event.at);
    if (withVerdicts && index < half)
      await inMoment(world.mind, world.now, (moment) => giveVerdicts(moment, mailbox, event));
  }
  await world.dozeUntil(world.now + 2 * DAY);
  const later = new Set(events.slice(half).flatMap((event) => ("id" in event ? event.id : [])));
  return scored(store, mailbox.labels, later).finally(() => store.db.destroy());
}

const [list, modelFolder] = process.argv.slice(2);
if (!list) throw new Error("Name the list of labelled mailboxes.");
const rows = [];
for (const { mailbox, labels, owner, timeZone: zone } of JSON.parse(readFileSync(list, "utf8"))) {
  const events: Event[] = [];
  for await (const result of readPaths([join(dirname(list), mailbox)], { zone }))
    if ("event" in result) events.push(result.event);
  events.sort((a, b) => a.at - b.at);
  const lines = readFileSync(join(dirname(list), labels), "utf8")
    .trim()
    .split("\n");
  const whole = { owner, zone, events, labels: lines.map((line) => JSON.parse(line)) };
  for (const verdicts of [false, true]) rows.push({ mailbox, verdicts, ...(await run(whole, modelFolder, verdicts)) });
}
console.table(rows);
