import { Temporal } from "temporal-polyfill";
import type { Choice, Chosen } from "../../door/phone.ts";
import type { PushAct } from "../../door/tell-owner.ts";
import { dealtWith, doseOf } from "../../door/today.ts";
import { Conflict, UsageError } from "../../events/errors.ts";
import { DAY, dayOf, HOUR, instantOf, MINUTE, minuteOf } from "../../events/time.ts";
import { dateAndTime, dayOrTime } from "../../events/time-in-words.ts";
import { logDose } from "../../store/care.ts";
import { markNoticing, type NoticingRecord, noticingRecord, setOwnDate } from "../../store/noticed/noticings.ts";
import { setVerdict } from "../../store/said/journal.ts";
import { addToOutbox, payloadOf } from "../../store/said/outbox.ts";
import { markWord, type SaidWord, wordsAbout, wordWithId } from "../../store/said/words.ts";
import { learn } from "../learning/learning.ts";
import type { StoreContext } from "../moment.ts";
import { undoably } from "./undo.ts";

const SNOOZE_MS = HOUR;
const LONGEST_SNOOZE_MS = 30 * DAY;
// What closes must come back while there is still time to act on it.
const TIME_TO_ACT_MS = 30 * MINUTE;

export const EXPIRED = "That button no longer works.";

/** What a choice is made on: a word that was said, or a loose end, whatever was said of it. */
type Target = { word: SaidWord; record?: NoticingRecord } | { word?: undefined; record: NoticingRecord };

async function mark(
  moment: StoreContext,
  { word, record }: Target,
  marks: { done_at: number } | { snoozed_until: number },
) {
  const { store, now } = moment;
  if (word) return markWord(store, word, marks, now);
  for (const one of await wordsAbout(moment.store, record.noticing.id)) await markWord(store, one, marks, now);
  // The list shows it as it stands, so Done there covers all its news.
  const known = "done_at" in marks && { done_news: record.noticing.news };
  await markNoticing(store, record.noticing.id, { ...marks, ...known }, now);
}

async function markDone(moment: StoreContext, target: Target): Promise<void> {
  const isDone = target.word?.doneAt !== null && target.record?.markedDone !== false;
  if (!isDone) await mark(moment, target, { done_at: moment.now });
}

async function done(moment: StoreContext, target: Target): Promise<string> {
  const { store, now } = moment;
  const { word } = target;
  const dose = word && doseOf(word);
  const logs = dose && !(await dealtWith(store, { ...word, doneAt: null, snoozedUntil: null }, now));
  if (logs) await logDose(store, { type: "dose", at: now, care: dose.care }, dose.slotAt);
  await markDone(moment, target);
  return logs ? "Done, and the dose is logged." : "Done.";
}

async function snooze(moment: StoreContext, target: Target, askedAt?: number): Promise<string> {
  const { store, settings, now } = moment;
  const { word, record } = target;
  if (askedAt !== undefined && (askedAt <= now || askedAt > now + LONGEST_SNOOZE_MS))
    throw new UsageError("A snooze must end in the future, and within 30 days.");
  if (word ? await dealtWith(store, { ...word, snoozedUntil: null }, now) : !record.isOpenAt(now))
    return "That is dealt with, so it will not come back.";
  const until = (at: number) => `Snoozed until ${dateAndTime(at, settings.zone)}`;
  // A button that is pressed twice snoozes once.
  const snoozedUntil = (word ?? record).snoozedUntil ?? now;
  if (askedAt === undefined && snoozedUntil > now) return `${until(snoozedUntil)}.`;

  const closesAt = record?.noticing.closesAt;
  const lastAt = closesAt && closesAt > now ? Math.max(closesAt - TIME_TO_ACT_MS, (now + closesAt) / 2) : Infinity;
  const untilAt = Math.floor(Math.min(askedAt ?? now + SNOOZE_MS, lastAt));
  await mark(moment, target, { snoozed_until: untilAt });

  // The gate brings a noticing back. Any other push is sent again as the door worded it.
  const pushed = word?.noticing === null && word.via === "push" && ((await payloadOf(store, word.id)) as PushAct);
  if (pushed) {
    const payload: PushAct = { ...pushed, word: word.id, snoozedUntil: untilAt };
    await addToOutbox(store, { key: `${word.id}:${untilAt}`, at: now, kind: "push", payload }, untilAt);
  }
  return untilAt === Math.floor(lastAt) ? `${until(untilAt)}, while there is still time.` : `${until(untilAt)}.`;
}

async function wrongCall(moment: StoreContext, target: Target): Promise<string> {
  const said = target.word ?? (await wordsAbout(moment.store, target.record.noticing.id)).at(-1);
  if (said) await setVerdict(moment.store, said.entry, "wrong_call");
  if (target.record) await learn(moment, "wrong_call", target.record.noticing);
  await markDone(moment, target);
  return "Noted as a wrong call. I will drop it.";
}

const DEEDS = { done, snooze, wrong_call: wrongCall };

/** Does what the owner chose, and says what came of it in words fit for a lock screen. Undefined for no such word. */
export async function choose(moment: StoreContext, { word: id, choice, untilAt }: Chosen): Promise<string | undefined> {
  const word = await wordWithId(moment.store, id);
  if (!word) return undefined;
  const record = word.noticing === null ? undefined : await noticingRecord(moment.store, word.noticing);
  const made = { id: record?.noticing.id ?? id, word: id, choice };
  return undoably(moment, made, () => DEEDS[choice](moment, { word, record }, untilAt));
}

/** The same for a noticing among the loose ends, told or not. */
export async function chooseOnNoticing(moment: StoreContext, id: string, choice: Choice, untilAt?: number) {
  const record = await noticingRecord(moment.store, id);
  return record && undoably(moment, { id, word: null, choice }, () => DEEDS[choice](moment, { record }, untilAt));
}

/** A local day, like "2026-03-06", and a time on it, like "15:00". */
export interface NewDate {
  date: string;
  time?: string;
}

/** Gives a noticing the owner's own date, by which it is then told afresh. Undefined when there is none. */
export async function changeDate(
  moment: StoreContext,
  id: string,
  { date, time }: NewDate,
): Promise<string | undefined> {
  const { store, settings, now } = moment;
  const record = await noticingRecord(store, id);
  if (!record) return undefined;
  if (!record.isOpenAt(now)) throw new Conflict("That is dealt with, so it has no date to change.");
  if (record.noticing.kind === "secret") throw new UsageError("A secret that was sent has no date. Snooze it instead.");
  const { year, month, day } = Temporal.PlainDate.from(date);
  const minute = time === undefined ? undefined : minuteOf(time);
  const allDay = minute === undefined;
  const at = instantOf({ day: dayOf(year, month, day) + Number(allDay), minute: minute ?? 0 }, settings.zone);
  if (at <= now) throw new UsageError("That is in the past. Give a later date, or mark it done.");
  const answer = `It is now due ${dayOrTime({ at, allDay }, settings.zone)}.`;
  if (at === record.noticing.closesAt && allDay === Boolean(record.noticing.allDay)) return answer;
  return undoably(moment, { id, word: null, choice: "date" }, async () => {
    // What was said gives the old date. As after a snooze that has ended, the gate may say it again.
    for (const word of await wordsAbout(moment.store, record.noticing.id))
      await markWord(store, { ...word, noticing: null }, { done_at: now, snoozed_until: now }, now);
    if (record.cleared.length > 0 || record.snoozedUntil) await markNoticing(store, id, { snoozed_until: now }, now);
    await setOwnDate(store, id, { at, allDay, news: record.noticing.news }, now);
    return answer;
  });
}
