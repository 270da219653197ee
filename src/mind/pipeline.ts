// From a message to a word: every stage, in order. Each function ends in a commit and hands on through a table, so a
// kill between two loses nothing. `step.ts` and the lanes say when each one runs.
//
//   ingest    on arrival               store                          → the inbox
//   sort      in the step              route                          → the inbox, for the extractor
//   notice    on the extracting lane   extract, open, link, compare   → the noticings
//   judge     in the step              gate, word, door               → the journal and the outbox
//   deliver   on the delivery lane     lock screen, recheck, send     → the phone

import { speak } from "../door/speaker.ts";
import { subscribersIn } from "../door/subscribers.ts";
import type { PushAct } from "../door/tell-owner.ts";
import type { Event } from "../events/event.ts";
import type { Lesson } from "../gate/lessons.ts";
import { overAt } from "../gate/timing.ts";
import { isClosing } from "../gate/urgency.ts";
import { link, linkAgain } from "../noticing/linking/link.ts";
import { openingsOf } from "../noticing/openings/openings.ts";
import { remarkOn } from "../noticing/remarks.ts";
import { wordingOf } from "../noticing/wording.ts";
import type { InboxItem } from "../store/heard/inbox.ts";
import { type StoredMessage, saveFindings } from "../store/heard/messages.ts";
import { type NoticingRecord, recordDecision } from "../store/noticed/noticings.ts";
import { citedBy } from "../store/noticed/worded.ts";
import type { Act } from "../store/said/outbox.ts";
import { inTransaction } from "../store/store.ts";
import type { Timeliness } from "../store/tables.ts";
import type { IngestCounts } from "./access.ts";
import { takePing } from "./chats/pings.ts";
import { isEcho } from "./chats/replies.ts";
import { takenAsOwnersWord } from "./conversation/own-chat.ts";
import { lockScreenText, recheck } from "./delivery/pushes.ts";
import { leaveForExtractor } from "./extracting/lane.ts";
import { analyse, asReaction, relatedTo, withoutPing } from "./extracting/messages.ts";
import { planAndConflicts } from "./extracting/plans.ts";
import { type Commit, type ExtractingContext, saveAll } from "./extracting/saving.ts";
import { sideOf } from "./extracting/sides.ts";
import { applyRulesTo } from "./instructions/messages.ts";
import { asHistory, takeIn } from "./intake/ingest.ts";
import { gateFacts } from "./judging/facts.ts";
import { isForSpeaker, speakUp } from "./judging/speaker.ts";
import { caughtByLessons } from "./learning/learning.ts";
import type { Mind, MindWith } from "./mind.ts";
import type { Moment, SpeakingContext } from "./moment.ts";
import type { ActResult } from "./outbox/handler.ts";
import { decideMindingRestore } from "./restored.ts";
import { say } from "./say.ts";
import { senseArrival } from "./sense.ts";

/**
 * Store: all of the events, their secrets replaced, or on a UsageError none. A listener's poll calls `takeIn` itself,
 * to store its cursor with them. Messages given as `history` go no further.
 */
export function ingest(
  { store, settings }: Pick<Mind, "store" | "settings">,
  events: readonly Event[],
  { history = false } = {},
): Promise<IngestCounts> {
  return inTransaction(store, (store) => takeIn(store, settings, events, history ? asHistory(store) : undefined));
}

/** Route: a line to Insula, or one of its own come back, stops here. Any other meets the rules that need no reading. */
export async function sort(moment: Moment, message: StoredMessage, queued: InboxItem): Promise<void> {
  if ((await takenAsOwnersWord(moment, message)) || (await isEcho(moment, message))) return;
  await senseArrival(moment, message);
  if (queued.heard !== "earlier") await applyRulesTo(moment, message);
  await leaveForExtractor(moment, queued);
  await takePing(moment, message);
}

/** It writes nothing until its result is called. The lane then sets what is in doubt aside for a second opinion. */
export async function notice(mind: ExtractingContext, message: StoredMessage, heard: Timeliness): Promise<Commit> {
  // Extract: what each sentence does, with its times and sums. A reaction that answers a line ends here.
  const analysed = await analyse(mind, message);
  const reaction = await asReaction(mind, message, analysed, heard);
  if (reaction) return reaction;

  // Open: the subjects that it would open by itself.
  const openings = withoutPing(mind, message, openingsOf(analysed));

  // Link: which open subjects it repeats, changes or settles.
  const side = sideOf(analysed.message, mind.settings.owner, analysed.known);
  const related = await relatedTo(mind, analysed, openings, side);
  const before = related.map(({ noticing }) => noticing);
  if (heard === "again") return (moment) => saveAll(moment, linkAgain(analysed, openings, related), before, heard);
  const linked = link(analysed, openings, related);
  if (linked.length === 0) linked.push(...(await caughtByLessons(mind.store, analysed)));

  // Compare: its event beside the calendar and other messages, for a conflict.
  const { noticings, hasPlan, savePlans } = await planAndConflicts(mind, analysed, side, linked);

  const remark = remarkOn(analysed, noticings, hasPlan);
  return async (moment) => {
    await saveFindings(moment.store, message, remark, analysed.findings);
    await savePlans(moment);
    await saveAll(moment, noticings, before, heard);
  };
}

/** A noticing comes here when it changes, and again when a hold ends. In shadow only the decision is recorded. */
export async function judge(
  moment: SpeakingContext,
  record: NoticingRecord,
  lessons: readonly Lesson[],
): Promise<void> {
  const { store, settings, now } = moment;
  let { noticing, cleared } = record;

  // Gate: silent, hold, note or push, and by which rule.
  const facts = await gateFacts(moment, record, lessons);
  const decision = await decideMindingRestore(moment, facts);
  const { action } = decision;

  if (action === "note" || action === "push") {
    if (settings.proactivity === "notice" || noticing.asked) {
      // Word: from a template, with the sender's own sentence.
      const wording = wordingOf(noticing, await citedBy(store, noticing), settings.zone);
      const request = speak({ ...noticing, ...wording }, { ...decision, action }, facts);

      // Door: into the journal, and a push into the outbox. With a model, by way of a turn that checks it first.
      if (moment.mind.model && isForSpeaker(facts)) await speakUp(moment, request, overAt(noticing));
      else await say(moment, request);
    }
    cleared = [...cleared, { at: now, news: noticing.news, closing: isClosing(facts) }];
  }
  await recordDecision(store, noticing.id, decision, cleared, now);
}

/** One try at a push, or at a note that also goes to the phone. */
export async function deliver(mind: MindWith<"phone" | "extractor">, act: Act<PushAct>): Promise<ActResult> {
  const { kind, key, payload } = act;
  const silent = kind === "silent-note";
  if (!mind.phone) return { status: "refused", detail: "no channel is set" };
  if (silent && !mind.settings.silentNotes) return { status: "withdrawn", detail: "silent notes are off" };

  // Lock screen: what is private gives way to a line that says less.
  const text = await lockScreenText(mind, payload);

  // Recheck: one that has waited meets the gate again.
  const now = mind.clock();
  const instead = await recheck(mind, act, now);
  if (instead) return instead;

  // Send.
  const word = payload.word ?? key;
  return mind.phone.push({ key, text, word, silent }, subscribersIn(mind.store, now, payload.noticing ?? word));
}
