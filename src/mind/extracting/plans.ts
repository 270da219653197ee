// The event that a message speaks of, set beside the calendar and other messages' events.

import { DAY } from "../../events/time.ts";
import type { PairSide } from "../../extraction/encoding/windows.ts";
import { wordsAt } from "../../extraction/span.ts";
import type { AnalysedMessage } from "../../noticing/analysed-message.ts";
import { type Noticing, sameSource } from "../../noticing/noticing.ts";
import { conflictAmong, isSaidAlready, type Rival, withConflict } from "../../noticing/plans/conflicts.ts";
import { NEAR_MS, type Neighbour, nearestTo } from "../../noticing/plans/neighbours.ts";
import { entryAsStated, mayAccept, messageAsStated, type Plan, planIn } from "../../noticing/plans/plan.ts";
import { entriesStarting } from "../../store/heard/calendar.ts";
import { recentInThread } from "../../store/heard/messages.ts";
import { noticingsCiting } from "../../store/noticed/noticings.ts";
import { plansBetween, savePlan } from "../../store/noticed/plans.ts";
import type { Commit, ExtractingContext } from "./saving.ts";
import { entryAsSide, sideOf } from "./sides.ts";

type Shown = Neighbour & { side: PairSide };

const spanAround = ({ at }: Plan, now: number) => ({ since: Math.max(at - NEAR_MS, now), until: at + NEAR_MS });

/** The events, still ahead at `now`, that messages have put within a week of a plan. */
export async function plansAround({ store, settings }: ExtractingContext, plan: Plan, now: number): Promise<Shown[]> {
  return (await plansBetween(store, spanAround(plan, now))).map((message) => ({
    ...messageAsStated(message, message.plan),
    words: `${message.fromName ?? ""} ${message.subject ?? ""} ${message.plan.quote ? wordsAt(message, message.plan.quote) : ""}`,
    side: sideOf(message, settings.owner, false, message.plan.quote),
  }));
}

async function entriesAround({ store, settings }: ExtractingContext, plan: Plan, now: number): Promise<Shown[]> {
  const { since, until } = spanAround(plan, now);
  return (await entriesStarting(store, { since: since - DAY, until }))
    .filter(({ cancelled, free, todo, end }) => !cancelled && !free && !todo && end > now)
    .map((entry) => ({
      ...entryAsStated(entry, settings.zone),
      words: `${entry.title} ${entry.location ?? ""}`,
      side: entryAsSide(entry, settings.owner),
    }));
}

/** The last event named in the thread that is still ahead, and how the encoder is shown it. */
async function offerBefore({ store, settings }: ExtractingContext, { message }: AnalysedMessage) {
  const lines = await recentInThread(store, message, { since: message.at - 14 * DAY, until: message.at, most: 12 });
  const offer = lines.find((line) => line.plan && line.plan.at > message.at && !sameSource(line, message));
  return (
    offer?.plan && {
      said: messageAsStated(offer, offer.plan),
      side: sideOf(offer, settings.owner, true, offer.plan.quote),
    }
  );
}

/** The message's plan, and `linked` with any conflict that this raises. */
export async function planAndConflicts(
  mind: ExtractingContext,
  analysed: AnalysedMessage,
  side: PairSide,
  linked: Noticing[],
) {
  const { message } = analysed;
  const offer = mayAccept(analysed) ? await offerBefore(mind, analysed) : undefined;
  const plan = planIn(analysed, offer?.said);
  if (!plan) return { noticings: linked, hasPlan: false, savePlans: (async () => {}) as Commit };

  const said = messageAsStated(message, plan);
  // A bare yes says nothing of what it is to.
  const shown = plan.offer && offer ? offer.side : side;
  const words = `${shown.message.fromName ?? ""} ${shown.message.subject ?? ""} ${shown.message.text}`;
  const around = [...(await entriesAround(mind, plan, message.at)), ...(await plansAround(mind, plan, message.at))];
  const rivals: Rival[] = [];
  for (const one of nearestTo({ ...said, words }, around))
    rivals.push({ ...one, relations: await mind.extractor.compare(one.side, shown) });

  const { conflict, replaced, inCalendar } = conflictAmong(said, rivals);
  const [earlier] = conflict?.sources ?? [];
  const isNew = conflict && earlier && !isSaidAlready(conflict, await noticingsCiting(mind.store, earlier));
  const savePlans: Commit = async ({ store }) => {
    await savePlan(store, message, plan);
    for (const { source } of replaced) await savePlan(store, source);
  };
  return {
    noticings: withConflict(linked, message, isNew ? conflict : undefined, inCalendar),
    hasPlan: true,
    savePlans,
  };
}
