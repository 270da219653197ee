// The extracting lane. The encoder takes tens of milliseconds a message, so it runs outside any transaction.
// An event leaves the queue in the commit that stores what was made of it: a kill loses and repeats nothing.

import { describe, UsageError } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import { type Agenda, agendaOf } from "../../store/agenda.ts";
import {
  addToInbox,
  dequeue,
  type InboxItem,
  restExtractorUntil,
  type UnreadItem,
  waitingAt,
} from "../../store/heard/inbox.ts";
import { citedMessage, type StoredMessage } from "../../store/heard/messages.ts";
import { endSyncs } from "../../store/heard/syncs.ts";
import { releaseNoticings } from "../../store/noticed/noticings.ts";
import type { Timeliness } from "../../store/tables.ts";
import type { Job } from "../edges/lanes.ts";
import { tellOfFault } from "../health/faults.ts";
import { closeIfBinned } from "../listening/bins.ts";
import type { MindWith } from "../mind.ts";
import { inMoment, type Moment, type SpeakingContext, type StateContext, type StoreContext } from "../moment.ts";
import { leaveIfInDoubt } from "../second-opinion/batches.ts";
import { noticeEntry } from "./entries.ts";
import { FAILED, readRepliesAgain, tryLater } from "./retries.ts";
import { type Commit, type ExtractingContext, Outdated } from "./saving.ts";

export const EXTRACT = "extract";
const JOB: Job = { lane: "extracting", kind: EXTRACT, key: EXTRACT, tried: 0 };

// A live message waits behind no more of a backlog than this.
const MOST_IN_A_JOB = { extract: 50, backlog: 12 };
const REST_MS = MINUTE;
// A job that its lane has not run by then may have been lost.
const QUEUE_AGAIN_MS = MINUTE;

const isResting = ({ extractorRestsUntil: until }: Agenda, now: number) =>
  until !== null && until > now && until <= now + REST_MS;

/** A sync's backlog is read once every source has given all that it has. */
const isBacklogDue = ({ backlog, syncs }: Agenda, now: number) => backlog !== null && (syncs ?? now) <= now;

/** What is still unread may answer a question, so the gate waits for it, unless the extractor is out of order. */
export const holdsTheGate = ({ extract, extractorRestsUntil }: Agenda): boolean =>
  extract !== null && extractorRestsUntil === null;

export async function leaveForExtractor({ store, settings }: StoreContext, { event, heard }: InboxItem): Promise<void> {
  if (settings.proactivity !== "off") await addToInbox(store, event, heard === "live" ? "extract" : "backlog", heard);
}

/** Queues the lane's job if it has work, and returns when to look again. */
export function queueExtraction({ now, jobs }: Moment, agenda: Agenda): number {
  if (agenda.extract === null && !isBacklogDue(agenda, now))
    return agenda.syncs !== null && agenda.syncs > now ? agenda.syncs : Number.POSITIVE_INFINITY;
  if (isResting(agenda, now)) return agenda.extractorRestsUntil ?? now;
  jobs.push({ ...JOB, canWait: agenda.extract === null });
  return now + QUEUE_AGAIN_MS;
}

export const isSyncOver = ({ syncs, backlog }: Agenda, now: number): boolean =>
  backlog === null && syncs !== null && syncs <= now;

/** What was noticed in a backlog comes before the gate only when all of it has been read. */
export async function finishSync({ store, now }: StoreContext): Promise<void> {
  await endSyncs(store);
  await releaseNoticings(store, now);
}

type Notice = (mind: ExtractingContext, message: StoredMessage, heard: Timeliness) => Promise<Commit>;

async function commitFor(mind: ExtractingContext, { event, heard }: UnreadItem, notice: Notice): Promise<Commit> {
  if (event.type !== "message") return noticeEntry(mind, event, heard);
  const message = await citedMessage(mind.store, event);
  if (!message) return async () => {};
  const commit = await notice(mind, message, heard);
  return async (moment) => {
    await commit(moment);
    if (message.remark === FAILED) await readRepliesAgain(moment, message);
  };
}

/**
 * A failure is the event's own only when the extractor then answers something else, and fails on it again. Such an
 * event is put off, or it would hold up all that follow. Any other failure rejects, and the event waits.
 */
async function noticeOrPutOff(
  mind: MindWith<"extractor" | "tripped">,
  unread: UnreadItem,
  notice: Notice,
): Promise<Commit> {
  try {
    return await commitFor(mind, unread, notice);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    await mind.extractor.privacyOf("Hello");
  }
  return commitFor(mind, unread, notice).catch((error: unknown): Commit => {
    if (!mind.tripped) throw error;
    mind.tripped(error);
    return (moment) => tryLater(moment, unread);
  });
}

async function passOn(moment: StateContext, { event, heard }: UnreadItem, duringSync: boolean): Promise<void> {
  if (event.type !== "message") return;
  await closeIfBinned(moment, event);
  if (moment.mind.noticerModel && (heard === "live" || heard === "late")) await leaveIfInDoubt(moment, event);
  // It may answer something in the backlog, which is older and has not been read yet.
  if (heard === "live" && duringSync) await addToInbox(moment.store, event, "backlog", "again");
}

async function rest(moment: SpeakingContext, error: unknown): Promise<void> {
  await restExtractorUntil(moment.store, moment.now + REST_MS);
  const cause = error instanceof UsageError ? error.message : `It failed (${describe(error).split("\n")[0]}).`;
  await tellOfFault(moment, {
    part: "extractor",
    via: "note",
    text: `Insula cannot read your messages, so they are waiting. ${cause}`,
    why: "Until it is mended, nothing new is noticed.",
  });
}

/** What the extracting lane does with its job: a few of the oldest unread, live ones first. */
export async function runExtraction(mind: MindWith<"extractor" | "tripped">, notice: Notice): Promise<void> {
  const agenda = await agendaOf(mind.store);
  if (agenda.extract === null && !isBacklogDue(agenda, mind.clock())) return;
  const stage = agenda.extract === null ? "backlog" : "extract";
  let wasResting = agenda.extractorRestsUntil !== null;
  for (const unread of await waitingAt(mind.store, stage, MOST_IN_A_JOB[stage])) {
    let commit: Commit | undefined;
    try {
      if (mind.settings.proactivity !== "off") commit = await noticeOrPutOff(mind, unread, notice);
    } catch (error) {
      // With nobody to hear of a fault, as in a replay, it is the caller's.
      if (!mind.tripped) throw error;
      return inMoment(mind, mind.clock(), (moment) => rest(moment, error));
    }
    try {
      await inMoment(mind, mind.clock(), async (moment) => {
        if (wasResting) await restExtractorUntil(moment.store, null);
        if (!(await dequeue(moment.store, unread)) || !commit) return;
        await commit(moment);
        await passOn(moment, unread, agenda.syncs !== null || agenda.backlog !== null);
      });
    } catch (error) {
      // It is still first in the queue, and the next job reads it beside things as they now stand.
      if (error instanceof Outdated) return;
      throw error;
    }
    wasResting = false;
  }
}
