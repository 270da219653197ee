import { speak } from "../../door/speaker.ts";
import type { GateFacts } from "../../gate/decision.ts";
import type { Lesson } from "../../gate/lessons.ts";
import { overAt } from "../../gate/timing.ts";
import { isClosing } from "../../gate/urgency.ts";
import { wordingOf } from "../../noticing/wording.ts";
import { lessonsOf } from "../../store/noticed/lessons.ts";
import { dueNoticings, type Kept, recordDecision } from "../../store/noticed/noticings.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import type { SpeakingContext } from "../moment.ts";
import { decideMindingRestore } from "../restored.ts";
import { say } from "../say.ts";
import { BY_MODEL } from "../second-opinion/doubts.ts";
import { gateFacts } from "./facts.ts";
import { speakUp } from "./speaker.ts";

function isForSpeaker({ noticing: { id, kind, asked }, snoozedUntil, wishes }: GateFacts): boolean {
  // No speaker may think better of what the owner has asked to hear, or snoozed to hear again.
  if (snoozedUntil !== undefined || asked || wishes.has("vip") || wishes.has("right-away")) return false;
  // A secret that only the second opinion saw may still stand in its message, where the speaker could read and repeat it.
  return !(kind === "secret" && id.startsWith(BY_MODEL));
}

/** Puts a noticing before the gate, records the decision and, unless in shadow, acts on it. */
export async function judge(moment: SpeakingContext, kept: Kept, lessons: readonly Lesson[]): Promise<void> {
  const { store, settings, now } = moment;
  const facts = await gateFacts(moment, kept, lessons);
  const decision = await decideMindingRestore(moment, facts);
  const { action } = decision;
  let { noticing, cleared } = kept;
  if (action === "note" || action === "push") {
    if (settings.proactivity === "notice" || noticing.asked) {
      const wording = wordingOf(noticing, await citedBy(store, noticing), settings.zone);
      const saying = speak({ ...noticing, ...wording }, { ...decision, action }, facts);
      if (moment.mind.model && isForSpeaker(facts)) await speakUp(moment, saying, overAt(noticing));
      else await say(moment, saying);
    }
    cleared = [...cleared, { at: now, news: noticing.news, closing: isClosing(facts) }];
  }
  await recordDecision(store, noticing.id, decision, cleared, now);
}

export async function judgeDueNoticings(moment: SpeakingContext): Promise<void> {
  const due = await dueNoticings(moment.store, moment.now);
  const lessons = due.length > 0 ? await lessonsOf(moment.store) : [];
  for (const kept of due) await judge(moment, kept, lessons);
}
