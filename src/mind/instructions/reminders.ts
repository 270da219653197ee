// What an instruction sets for a time. A reminder and an awaited reply are noticings with no source, so they are listed,
// done, snoozed and undone as any other loose end is.

import { stableId } from "../../events/stable-id.ts";
import { DAY, instantOf, wallTime } from "../../events/time.ts";
import { nextAfter, ruleEndAt } from "../../gate/instructions/hours.ts";
import type { Rule } from "../../gate/instructions/rule.ts";
import { namesOf } from "../../gate/instructions/say-back.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { dropNoticings } from "../../store/keeping/quotes.ts";
import { type Instruction, instructionsAstray, openedBy, saveInstruction } from "../../store/noticed/instructions.ts";
import { type NoticingRecord, noticingRecord, saveNoticing } from "../../store/noticed/noticings.ts";
import type { SpeakingContext, StoreContext, TimeContext } from "../moment.ts";
import { sendLooseEnds } from "./digest.ts";

const SOURCE = "instruction";
// As long as an awaited reply stays listed past its day.
const AWAITS_MS = 30 * DAY;

export const askedId = (instruction: string, rule: Rule, at: number): string =>
  stableId(instruction, JSON.stringify(rule), at);

function askedFor({ id: thread }: Instruction, rule: Rule, closesAt: number, { now, settings }: TimeContext): Noticing {
  const id = askedId(thread, rule, closesAt);
  const common = { id, subject: id, sources: [], arrivedAt: now, newestAt: now, closesAt, sure: 1, news: 0 };
  const placeOf = (person: string) => ({ source: SOURCE, thread, person, group: false });
  const { effect, about, text, push } = rule;
  if (effect === "remind") {
    const wording = text ? `Reminder${/^about /.test(text) ? "" : ":"} ${text}` : "The reminder that you asked for.";
    return { ...common, kind: "deadline", asked: "reminder", place: placeOf("You"), wording };
  }
  const [who, topic] = [namesOf(about, "or"), about[0]?.topic];
  return {
    ...common,
    kind: "awaiting",
    asked: push ? "push" : "note",
    place: placeOf(who),
    allDay: wallTime(closesAt, settings.zone).minute === 0,
    wording: `No reply yet from ${who}${topic ? ` about “${topic}”` : ""}.${text ? ` Reminder: ${text}` : ""}`,
  };
}

async function open(moment: StoreContext, instruction: Instruction, rule: Rule, at: number): Promise<Noticing> {
  const noticing = askedFor(instruction, rule, at, moment);
  if (!(await noticingRecord(moment.store, noticing.id))) await saveNoticing(moment.store, noticing, moment.now);
  return noticing;
}

const lastsUntil = (rule: Rule) =>
  rule.at ? Date.parse(rule.at) + (rule.effect === "await" ? AWAITS_MS : 0) : ruleEndAt(rule);

/** Stores an instruction, with the next of each of its reminders after `keptAt`. */
export async function saveWithReminders(moment: StoreContext, instruction: Instruction): Promise<void> {
  const { store, settings } = moment;
  const times = [];
  for (const rule of instruction.rules) {
    const at = nextAfter(rule, instruction.keptAt, settings.zone);
    if (at !== null && rule.effect !== "loose-ends") await open(moment, instruction, rule, at);
    if (at !== null && rule.effect !== "await") times.push(at);
  }
  const endsAt = instruction.rules.length > 0 ? Math.max(...instruction.rules.map(lastsUntil)) : instruction.endsAt;
  const dueAt = times.length > 0 ? Math.min(...times) : null;
  await saveInstruction(store, { ...instruction, zone: settings.zone, dueAt, endsAt });
}

/** Takes away those of an instruction's reminders that have not been told, and that the owner has left as they were. */
export async function dropUntold(
  { store }: StoreContext,
  id: string,
  which: (id: string) => boolean = () => true,
): Promise<void> {
  const untold = (await openedBy(store, id)).filter(
    ({ cleared, noticing }) => cleared.length === 0 && which(noticing.id),
  );
  await dropNoticings(
    store,
    untold.map(({ noticing }) => noticing.id),
  );
}

/** Puts a noticing before the gate at once. */
export type Judge = (moment: SpeakingContext, record: NoticingRecord, lessons: []) => Promise<void>;

/** A repeat takes the place of the one before it, so that after downtime only the latest is pushed. */
async function remind(
  moment: SpeakingContext,
  instruction: Instruction,
  rule: Rule,
  at: number,
  judge: Judge,
): Promise<void> {
  const { store, now } = moment;
  const { id, wording } = await open(moment, instruction, rule, at);
  for (const { noticing, cleared, snoozedUntil = now } of rule.repeat ? await openedBy(store, instruction.id) : []) {
    const isEarlier = noticing.wording === wording && (noticing.closesAt ?? at) < at && snoozedUntil <= now;
    if (isEarlier && cleared.length === 0) await dropNoticings(store, [noticing.id]);
    else if (isEarlier)
      await saveNoticing(store, { ...noticing, settled: { how: "resolved", by: { source: SOURCE, id } } }, now);
  }
  const record = await noticingRecord(store, id);
  // The gate's own turn may wait for unread messages, which a reminder must not.
  if (record) await judge(moment, record, []);
}

export async function raiseReminders(moment: SpeakingContext, instruction: Instruction, judge: Judge): Promise<void> {
  const { now, settings } = moment;
  for (const rule of instruction.rules.filter(({ effect }) => effect !== "await")) {
    let latest: number | undefined;
    for (
      let at = nextAfter(rule, instruction.keptAt, settings.zone);
      at !== null && at <= now;
      at = nextAfter(rule, at, settings.zone)
    )
      latest = at;
    if (latest === undefined) continue;
    await (rule.effect === "remind" ? remind(moment, instruction, rule, latest, judge) : sendLooseEnds(moment, latest));
  }
  await saveWithReminders(moment, { ...instruction, keptAt: now });
}

/** A repeat keeps its time of day through a change of zone, and is not lost to a clock that ran far ahead. True if any moved. */
export async function keepRemindersOnTime(moment: StoreContext): Promise<boolean> {
  const { store, settings, now } = moment;
  const astray = await instructionsAstray(store, settings.zone, now + 2 * DAY);
  for (const instruction of astray) {
    const { id, rules, keptAt, zone } = instruction;
    const repeats = rules.filter(({ repeat }) => repeat);
    const pending = repeats.map((rule) => askedId(id, rule, nextAfter(rule, keptAt, zone ?? settings.zone) ?? 0));
    await dropUntold(moment, id, (one) => pending.includes(one));
    const sameOnTheWall =
      repeats.length > 0 ? instantOf(wallTime(keptAt, zone ?? settings.zone), settings.zone) : keptAt;
    await saveWithReminders(moment, { ...instruction, keptAt: keptAt > now + 2 * DAY ? now : sameOnTheWall });
  }
  return astray.length > 0;
}
