import type { GateFacts, Wishes } from "../../gate/decision.ts";
import { type RuleInput, ruleInputOf } from "../../gate/instructions/fitting.ts";
import { wishesAbout } from "../../gate/instructions/wishes.ts";
import type { Lesson } from "../../gate/lessons.ts";
import { LIVE_CHAT_MS } from "../../gate/timing.ts";
import { type Noticing, relayId, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { type Cited, wordingOf } from "../../noticing/wording.ts";
import { recentInThread } from "../../store/heard/messages.ts";
import { standingDown } from "../../store/mind/stand-downs.ts";
import { standingRules } from "../../store/noticed/instructions.ts";
import { lessonsOf } from "../../store/noticed/lessons.ts";
import { type NoticingRecord, noticingRecord } from "../../store/noticed/noticings.ts";
import { citedBy } from "../../store/noticed/worded.ts";
import { sureAfter } from "../learning/learning.ts";
import type { StoreContext } from "../moment.ts";

const MOST_LIVE_LINES = 50;

export const ruleInputOfNoticing = (noticing: Noticing, cited: Cited[], zone: string): RuleInput =>
  ruleInputOf(
    { ...noticing, ...wordingOf(noticing, cited, zone) },
    cited.filter((one) => one !== undefined),
  );

async function wishesOn(
  moment: StoreContext,
  noticing: Noticing,
  cited: Cited[],
): Promise<Wishes & { relayed?: boolean }> {
  const { store, settings, now } = moment;
  if (!noticing.asked && (await standingDown(store, noticing.place, now))) return { wishes: new Set(["leave-alone"]) };
  const rules = noticing.asked === "reminder" ? [] : await standingRules(store, now);
  const newest = noticing.asked ? undefined : noticing.sources.at(-1);
  const relayed = newest && (await noticingRecord(store, relayId(newest))) !== undefined;
  if (rules.length === 0) return { wishes: new Set(), relayed };
  const { zone } = settings;
  return { ...wishesAbout(noticing, ruleInputOfNoticing(noticing, cited, zone), rules, { at: now, zone }), relayed };
}

/** Gathers all that the gate may weigh. A caller with many noticings reads the `lessons` once. */
export async function gateFacts(
  moment: StoreContext,
  record: NoticingRecord,
  lessons?: readonly Lesson[],
): Promise<GateFacts> {
  const { store, settings, now } = moment;
  const { noticing } = record;
  const cited = await citedBy(store, noticing);
  const live = await recentInThread(store, noticing.place, {
    since: now - LIVE_CHAT_MS,
    until: now,
    most: MOST_LIVE_LINES,
  });
  const sure = sureAfter(lessons ?? (await lessonsOf(store)), noticing, cited);
  return {
    ...record,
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
