// `mind` owns all that Insula does for one owner: this step, and the jobs that it hands to the lanes. It uses the
// store, the door and the pure folders. The clock and all that is outside are passed in, as a `Mind`.
// `pipeline.ts` follows one message through it.

import type { PushAct } from "../door/tell-owner.ts";
import { agendaOf, type DueTimes, soonest } from "../store/agenda.ts";
import { takeCareFromInbox } from "../store/heard/inbox.ts";
import { lessonsOf } from "../store/noticed/lessons.ts";
import { dueNoticings } from "../store/noticed/noticings.ts";
import { type Act, dueActs } from "../store/said/outbox.ts";
import { takeArrivals } from "./arrivals.ts";
import { checkDoses, keepCareOnTime, setCare, takeDose } from "./care/care.ts";
import { finishSync, holdsTheGate, isSyncOver, queueExtraction } from "./extracting/lane.ts";
import { keepInstructions } from "./instructions/arrivals.ts";
import { keepRemindersOnTime } from "./instructions/reminders.ts";
import { isBehind } from "./listening/health.ts";
import { queueDuePolls } from "./listening/polls.ts";
import { reconcileListeners } from "./listening/reconcile.ts";
import type { MindWith } from "./mind.ts";
import { inMoment, type Moment, type SpeakingContext } from "./moment.ts";
import { queueDueActs } from "./outbox/acts.ts";
import type { ActHandlers } from "./outbox/handler.ts";
import { judge } from "./pipeline.ts";
import { keepRhythms, startRhythms } from "./turns/rhythms.ts";
import { raiseFollowUps } from "./waking/follow-ups.ts";
import { watchMeetings } from "./waking/meetings.ts";
import { fireDrives, nextSignalAt } from "./waking/signals.ts";

async function judgeDueNoticings(moment: SpeakingContext): Promise<void> {
  const due = await dueNoticings(moment.store, moment.now);
  const lessons = due.length > 0 ? await lessonsOf(moment.store) : [];
  for (const record of due) await judge(moment, record, lessons);
}

const keepDueInstructions = (moment: SpeakingContext) => keepInstructions(moment, judge);

/** What falls due, in the order that it is done. The outbox is last, to take up what the others wrote down. */
const DUTIES: [keyof DueTimes, (moment: Moment, handlers: ActHandlers) => Promise<void>][] = [
  ["care", checkDoses],
  ["instructions", keepDueInstructions],
  ["noticings", judgeDueNoticings],
  ["rhythms", keepRhythms],
  ["outbox", queueDueActs],
];

const isDoseAlert = ({ kind, payload }: Act): boolean => kind === "push" && (payload as PushAct).origin === "care";
const isReminder = ({ kind, payload }: Act): boolean => kind === "push" && (payload as PushAct).origin === "reminder";

/** The part of a step that watches doses. It reads no message, so neither a flood of them nor a bad one holds it up. */
async function doCareAlone(moment: Moment, handlers: ActHandlers): Promise<void> {
  const { store, now } = moment;
  await keepCareOnTime(moment);
  for (const event of await takeCareFromInbox(store, now))
    await (event.type === "care" ? setCare(moment, event) : takeDose(moment, event));
  await checkDoses(moment);
  await queueDueActs(moment, handlers, isDoseAlert);
}

export const careStep = (mind: MindWith, now: number, handlers: ActHandlers): Promise<void> =>
  inMoment(mind, now, (moment) => doCareAlone(moment, handlers));

async function doAllThatIsDue(moment: Moment, handlers: ActHandlers): Promise<number> {
  const { mind, now } = moment;
  const listening = await reconcileListeners(moment);
  let agenda = await agendaOf(moment.store);
  const isDue = (part: keyof DueTimes) => (agenda[part] ?? Number.POSITIVE_INFINITY) <= now;

  if (mind.model && agenda.rhythms === null) {
    await startRhythms(moment);
    agenda = await agendaOf(moment.store);
  }
  if (agenda.care !== null && (await keepCareOnTime(moment))) agenda = await agendaOf(moment.store);
  if (agenda.instructions !== null && (await keepRemindersOnTime(moment))) agenda = await agendaOf(moment.store);
  // A reminder waits for no inbox, and an instruction from before an upgrade must be read before any message is.
  if (isDue("instructions")) {
    await keepDueInstructions(moment);
    await queueDueActs(moment, handlers, isReminder);
    agenda = await agendaOf(moment.store);
  }
  if (isDue("inbox")) {
    await takeArrivals(moment);
    agenda = await agendaOf(moment.store);
    // What is still unread may answer a question, so nothing but a late dose or a reminder is told until it is read.
    if (isDue("inbox")) {
      if (isDue("care") || (await dueActs(moment.store, now)).some(isDoseAlert)) await doCareAlone(moment, handlers);
      queueExtraction(moment, agenda);
      return now;
    }
  }
  if (isSyncOver(agenda, now)) {
    await finishSync(moment);
    agenda = await agendaOf(moment.store);
  }
  const followsUp = isDue("follow_ups");
  if (followsUp) await raiseFollowUps(moment);
  const nextMeetingAt = await watchMeetings(moment);
  if ((await fireDrives(moment)) || followsUp) agenda = await agendaOf(moment.store);
  // The poll or the extraction that ends this wait makes the next step due.
  const waitsToHear = isDue("noticings") && (holdsTheGate(agenda) || (await isBehind(moment)));
  for (const [part, duty] of DUTIES) {
    if (!isDue(part) || (part === "noticings" && waitsToHear)) continue;
    await duty(moment, handlers);
    agenda = await agendaOf(moment.store);
  }
  if (waitsToHear) agenda.noticings = null;
  const nextWakeAt = Math.min(nextSignalAt(moment), nextMeetingAt);
  return Math.min(nextWakeAt, soonest(agenda), queueExtraction(moment, agenda), await queueDuePolls(moment, listening));
}

/** One transaction for all that is due. If it fails, late doses are still seen to. */
export async function wholeStep(mind: MindWith, now: number, handlers: ActHandlers): Promise<number> {
  try {
    return await inMoment(mind, now, (moment) => doAllThatIsDue(moment, handlers));
  } catch (error) {
    // Whatever failed may fail every step from now on. If this fails too, the first error is the one to report.
    await careStep(mind, now, handlers).catch(() => {});
    throw error;
  }
}
