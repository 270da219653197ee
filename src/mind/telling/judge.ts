import { speak } from "../../door/speaker.ts";
import type { GateFacts, Wishes } from "../../gate/decision.ts";
import { isClosing } from "../../gate/gate.ts";
import { type Matter, matterOf } from "../../gate/instructions/fitting.ts";
import { wishesAbout } from "../../gate/instructions/wishes.ts";
import type { Lesson } from "../../gate/lessons.ts";
import { LIVE_CHAT_MS, overAt } from "../../gate/timing.ts";
import { type Noticing, relayId, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { type Cited, wordingOf } from "../../noticing/wording.ts";
import { recentInThread } from "../../store/heard/messages.ts";
import { standingDown } from "../../store/mind/stand-downs.ts";
import { standingRules } from "../../store/noticed/instructions.ts";
import { lessonsOf } from "../../store/noticed/lessons.ts";
import { dueNoticings, type Kept, keptNoticing, recordDecision } from "../../store/noticed/noticings.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import { sureAfter } from "../loose-ends/learning.ts";
import type { Moment } from "../moment.ts";
import { BY_MODEL } from "../noticer/doubts.ts";
import { speakUp } from "../reasons/speaking-up.ts";
import { decideMindingRestore } from "../restored.ts";
import { say } from "./say.ts";

const MOST_LIVE_LINES = 50;

export const matterOfNoticing = (noticing: Noticing, cited: Cited[], zone: string): Matter =>
  matterOf(
    { ...noticing, ...wordingOf(noticing, cited, zone) },
    cited.filter((one) => one !== undefined),
  );

async function wishesOn(moment: Moment, noticing: Noticing, cited: Cited[]): Promise<Wishes & { relayed?: boolean }> {
  const { store, settings, now } = moment;
  if (!noticing.asked && (await standingDown(store, noticing.place, now))) return { wishes: new Set(["leave-alone"]) };
  const rules = noticing.asked === "reminder" ? [] : await standingRules(store, now);
  const newest = noticing.asked ? undefined : noticing.sources.at(-1);
  const relayed = newest && (await keptNoticing(store, relayId(newest))) !== undefined;
  if (rules.length === 0) return { wishes: new Set(), relayed };
  const { zone } = settings;
  return { ...wishesAbout(noticing, matterOfNoticing(noticing, cited, zone), rules, { at: now, zone }), relayed };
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
    ...(await wishesOn(moment, noticing, cited)),
    ownerWroteAt: live.find((message) => message.fromOwner)?.at,
  };
}

function isForSpeaker({ noticing: { id, kind, asked }, snoozedUntil, wishes }: GateFacts): boolean {
  // No speaker may think better of what the owner has asked to hear, or snoozed to hear again.
  if (snoozedUntil !== undefined || asked || wishes.has("vip") || wishes.has("right-away")) return false;
  // A secret that only the second opinion saw may still stand in its message, where the speaker could read and repeat it.
  return !(kind === "secret" && id.startsWith(BY_MODEL));
}

/** Puts a noticing before the gate, records the decision and, unless in shadow, acts on it. */
export async function judge(moment: Moment, kept: Kept, lessons: readonly Lesson[]): Promise<void> {
  const { store, settings, now } = moment;
  const facts = await gateFacts(moment, kept, lessons);
  const decision = await decideMindingRestore(moment, facts);
  const { action } = decision;
  let { noticing, told } = kept;
  if (action === "note" || action === "push") {
    if (settings.proactivity === "notice" || noticing.asked) {
      const wording = wordingOf(noticing, await citedBy(store, noticing), settings.zone);
      const saying = speak({ ...noticing, ...wording }, { ...decision, action }, facts);
      if (moment.mind.model && isForSpeaker(facts)) await speakUp(moment, saying, overAt(noticing));
      else await say(moment, saying);
    }
    told = [...told, { at: now, news: noticing.news, closing: isClosing(facts) }];
  }
  await recordDecision(store, noticing.id, decision, told, now);
}

export async function judgeDueNoticings(moment: Moment): Promise<void> {
  const due = await dueNoticings(moment.store, moment.now);
  const lessons = due.length > 0 ? await lessonsOf(moment.store) : [];
  for (const kept of due) await judge(moment, kept, lessons);
}
