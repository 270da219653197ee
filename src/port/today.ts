import type { Choice } from "../door/phone.ts";
import { evidenceFor, pushedLately, today } from "../door/today.ts";
import { MINUTE, utc } from "../events/time.ts";
import { dosesToday } from "../mind/care/doses.ts";
import { choose, chooseOnNoticing } from "../mind/choices/choices.ts";
import { undo } from "../mind/choices/undo.ts";
import { shouldHaveCaught } from "../mind/learning/learning.ts";
import { looseEnds } from "../mind/loose-ends/list.ts";
import type { Moment } from "../mind/moment.ts";
import { noticingRecord } from "../store/noticed/noticings.ts";

export const todayPage = async (moment: Moment) => ({
  now: utc(moment.now),
  timeZone: moment.settings.zone,
  proactivity: moment.settings.proactivity,
  notes: await today(moment.store, moment.now),
  pushed: await pushedLately(moment.store, moment.now),
  doses: await dosesToday(moment),
});

interface Answer {
  choice: Choice | "undo";
  /** How long to snooze. */
  minutes?: number;
}

const snoozeEndAt = ({ now }: Moment, minutes?: number) => minutes && now + minutes * MINUTE;

export const answerWord = (moment: Moment, id: string, { choice, minutes }: Answer) =>
  choice === "undo" ? undo(moment, id) : choose(moment, { word: id, choice, untilAt: snoozeEndAt(moment, minutes) });

export const answerLooseEnd = (moment: Moment, id: string, { choice, minutes }: Answer) =>
  choice === "undo" ? undo(moment, id) : chooseOnNoticing(moment, id, choice, snoozeEndAt(moment, minutes));

/** Opens a loose end on a message that was passed over. */
export async function openMissed(moment: Moment, message: string, source?: string) {
  const id = await shouldHaveCaught(moment, message, source);
  return (await looseEnds(moment, { only: (one) => one.id === id })).items[0];
}

export async function looseEndSources({ store }: Moment, id: string) {
  const record = await noticingRecord(store, id);
  return record && (await evidenceFor(store, record.noticing)).sources;
}
