import type { Choice } from "../../door/phone.ts";
import type { PushAct } from "../../door/tell-owner.ts";
import { dealtWith, doseOf } from "../../door/today.ts";
import { UsageError } from "../../events/errors.ts";
import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import { logDose } from "../../store/care.ts";
import { keptNoticing } from "../../store/noticed/noticings.ts";
import { setVerdict } from "../../store/said/journal.ts";
import { payloadOf, writeDown } from "../../store/said/outbox.ts";
import { markWord, type SaidWord, wordWithId } from "../../store/said/words.ts";
import type { Moment } from "../moment.ts";

const SNOOZE_MS = HOUR;
const LONGEST_SNOOZE_MS = 30 * DAY;
// What closes must come back while there is still time to act on it.
const TIME_TO_ACT_MS = 30 * MINUTE;

export const EXPIRED = "That button no longer works.";

export interface Chosen {
  word: string;
  choice: Choice;
  /** For a snooze. */
  untilAt?: number;
}

async function done({ store, now }: Moment, word: SaidWord): Promise<string> {
  const dose = doseOf(word);
  const logs = dose && !(await dealtWith(store, { ...word, doneAt: null, snoozedUntil: null }, now));
  if (logs) await logDose(store, { type: "dose", at: now, care: dose.care }, dose.slotAt);
  await markWord(store, word, { done_at: now }, now);
  return logs ? "Done, and the dose is logged." : "Done.";
}

async function snooze({ store, settings, now }: Moment, word: SaidWord, askedAt?: number): Promise<string> {
  if (askedAt !== undefined && (askedAt <= now || askedAt > now + LONGEST_SNOOZE_MS))
    throw new UsageError("A snooze must end in the future, and within 30 days.");
  if (await dealtWith(store, { ...word, snoozedUntil: null }, now))
    return "That is dealt with, so it will not come back.";
  const until = (at: number) => `Snoozed until ${dateAndTime(at, settings.zone)}`;
  // A button that is pressed twice snoozes once.
  if (askedAt === undefined && word.snoozedUntil !== null && word.snoozedUntil > now)
    return `${until(word.snoozedUntil)}.`;

  const closesAt = word.noticing === null ? null : (await keptNoticing(store, word.noticing))?.noticing.closesAt;
  const lastAt = closesAt && closesAt > now ? Math.max(closesAt - TIME_TO_ACT_MS, (now + closesAt) / 2) : Infinity;
  const untilAt = Math.floor(Math.min(askedAt ?? now + SNOOZE_MS, lastAt));
  await markWord(store, word, { snoozed_until: untilAt }, now);

  // The gate brings a noticing back. Any other push is sent again as the door worded it.
  const pushed = word.noticing === null && word.via === "push" && ((await payloadOf(store, word.id)) as PushAct);
  if (pushed) {
    const payload: PushAct = { ...pushed, word: word.id, snoozedUntil: untilAt };
    await writeDown(store, { key: `${word.id}:${untilAt}`, at: now, kind: "push", payload }, untilAt);
  }
  return untilAt === Math.floor(lastAt) ? `${until(untilAt)}, while there is still time.` : `${until(untilAt)}.`;
}

async function wrongCall({ store, now }: Moment, word: SaidWord): Promise<string> {
  await setVerdict(store, word.entry, "wrong_call");
  await markWord(store, word, { done_at: now }, now);
  return "Noted as a wrong call. I will drop it.";
}

const DEEDS = { done, snooze, wrong_call: wrongCall };

/** Does what the owner chose, and says what came of it in words fit for a lock screen. Undefined for no such word. */
export async function choose(moment: Moment, { word: id, choice, untilAt }: Chosen): Promise<string | undefined> {
  const word = await wordWithId(moment.store, id);
  return word && DEEDS[choice](moment, word, untilAt);
}
