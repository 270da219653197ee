import { type Agenda, agendaOf, soonest } from "../store/agenda.ts";
import { queueDueActs } from "./acts.ts";
import { takeArrivals } from "./arrivals.ts";
import { checkDoses, keepCareOnTime } from "./care.ts";
import { judgeDueNoticings } from "./judge.ts";
import { readBacklog } from "./listening/backlog.ts";
import { isBehind } from "./listening/health.ts";
import { queueDuePolls } from "./listening/polls.ts";
import type { Mind } from "./mind.ts";
import { inMoment, type Moment } from "./moment.ts";
import { keepRhythms, startRhythms } from "./reasons/rhythms.ts";
import { fireDrives, nextSignalAt } from "./signals.ts";
import { raiseFollowUps } from "./steering/follow-ups.ts";

/** What falls due, in the order that it is done. The outbox is last, to take up what the others wrote down. */
const DUTIES: [keyof Agenda, (moment: Moment) => Promise<void>][] = [
  ["care", checkDoses],
  ["backlog", readBacklog],
  ["noticings", judgeDueNoticings],
  ["rhythms", keepRhythms],
  ["outbox", queueDueActs],
];

/** Does all that is due for one owner, in one transaction, and returns when something is next due. */
export function step(mind: Mind, now: number): Promise<number> {
  return inMoment(mind, now, async (moment) => {
    let agenda = await agendaOf(moment.store);
    const isDue = (part: keyof Agenda) => (agenda[part] ?? Number.POSITIVE_INFINITY) <= now;

    if (mind.model && agenda.rhythms === null) {
      await startRhythms(moment);
      agenda = await agendaOf(moment.store);
    }
    if (agenda.care !== null && (await keepCareOnTime(moment))) agenda = await agendaOf(moment.store);
    if (isDue("inbox")) {
      await takeArrivals(moment);
      agenda = await agendaOf(moment.store);
      // What is still unread may answer a question or log a dose, so nothing is said until it is read.
      if (isDue("inbox")) return now;
    }
    const followsUp = isDue("follow_ups");
    if (followsUp) await raiseFollowUps(moment);
    if ((await fireDrives(moment)) || followsUp) agenda = await agendaOf(moment.store);
    // The poll that ends this wait makes the next step due.
    const waitsToHear = isDue("noticings") && (await isBehind(moment));
    for (const [part, duty] of DUTIES) {
      if (!isDue(part) || (part === "noticings" && waitsToHear)) continue;
      await duty(moment);
      agenda = await agendaOf(moment.store);
    }
    if (waitsToHear) agenda.noticings = null;
    return Math.min(nextSignalAt(moment), soonest(agenda), await queueDuePolls(moment));
  });
}
