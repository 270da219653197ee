import { speak } from "../../door/speaker.ts";
import type { GateFacts, Wish } from "../../gate/decision.ts";
import { isClosing } from "../../gate/gate.ts";
import type { Lesson } from "../../gate/lessons.ts";
import { LIVE_CHAT_MS, overAt } from "../../gate/timing.ts";
import { type Noticing, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { type Cited, wordingOf } from "../../noticing/wording.ts";
import { recentInThread } from "../../store/heard/messages.ts";
import { standingDown } from "../../store/mind/stand-downs.ts";
import { standingInstructions } from "../../store/noticed/instructions.ts";
import { lessonsOf } from "../../store/noticed/lessons.ts";
import { dueNoticings, type Kept, recordDecision } from "../../store/noticed/noticings.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import { sureAfter } from "../loose-ends/learning.ts";
import type { Moment } from "../moment.ts";
import { BY_MODEL } from "../noticer/subjects.ts";
import { speakUp } from "../reasons/speaking-up.ts";
import { decideMindingRestore } from "../restored.ts";
import { say } from "./say.ts";

const MOST_LIVE_LINES = 50;

async function wishesOn({ store, settings, now }: Moment, noticing: Noticing, cited: Cited[]) {
  if (await standingDown(store, noticing.place, now)) return new Set<Wish>(["leave-alone"]);
  const instructions = await standingInstructions(store);
  if (instructions.length === 0) return new Set<Wish>();
  const { wishesAbout } = await import("../../gate/instructions/wishes.ts");
  return wishesAbout(
    { ...noticing, ...wordingOf(noticing, cited, settings.zone) },
    cited.filter((one) => one !== undefined),
    instructions,
    { now, zone: settings.zone },
  );
}

/** Gathers all that the gate may weigh. A caller with many noticings reads the `lessons` once. */
export async function gateFacts(moment: Moment, kept: Kept, lessons?: readonly Lesson[]): Promise<GateFacts> {
  const { store, settings, now } = moment;
  const { noticing } = kept;
  const cited = await citedBy(store, noticing);
  const live = await recentInThread(store, noticing.place, {
    since: now - LIVE_CHAT_MS,
    until: now,
    most: MOST_LIVE_LINES,
  });
  const sure = sureAfter(lessons ?? (await lessonsOf(store)), noticing, cited);
  return {
    ...kept,
    noticing: { ...noticing, sure },
    doubted: sure < SURE_ENOUGH.note && noticing.sure >= SURE_ENOUGH.note,
    now,
    zone: settings.zone,
    quietHours: settings.quietHours,
    sourcesRead: !cited.includes(undefined),
    wishes: await wishesOn(moment, noticing, cited),
    ownerWroteAt: live.find((message) => message.fromOwner)?.at,
  };
}

function isForSpeaker({ noticing: { id, kind }, snoozedUntil }: Kept): boolean {
  // What the owner snoozed, they have asked to hear again, and no speaker may think better of it.
  if (snoozedUntil !== undefined) return false;
  // A secret that only the model noticer saw may still stand in its message, where the speaker could read and repeat it.
  return !(kind === "secret" && id.startsWith(BY_MODEL));
}

/** Puts each due noticing before the gate, records the decision and, unless in shadow, acts on it. */
export async function judgeDueNoticings(moment: Moment): Promise<void> {
  const { store, settings, now } = moment;
  const due = await dueNoticings(store, now);
  const lessons = due.length > 0 ? await lessonsOf(store) : [];
  for (const kept of due) {
    const facts = await gateFacts(moment, kept, lessons);
    const decision = await decideMindingRestore(moment, facts);
    const { action } = decision;
    let { noticing, told } = kept;
    if (action === "note" || action === "push") {
      const closing = isClosing(facts);
      if (settings.proactivity === "notice") {
        const wording = wordingOf(noticing, await citedBy(store, noticing), settings.zone);
        const saying = speak({ ...noticing, ...wording }, { ...decision, action }, facts);
        if (moment.mind.model && isForSpeaker(kept)) await speakUp(moment, saying, overAt(noticing));
        else await say(moment, saying);
      }
      told = [...told, { at: now, news: noticing.news, closing }];
    }
    await recordDecision(store, noticing.id, decision, told, now);
  }
}
