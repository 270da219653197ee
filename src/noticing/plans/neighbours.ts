import { DAY } from "../../events/time.ts";
import { inCommon, stemsOf } from "../linking/candidates.ts";
import { sameSource, sameThread } from "../noticing.ts";
import { agree, overlaps } from "./conflicts.ts";
import type { StatedPlan } from "./plan.ts";

/** Two plans further apart than this are not taken for one event. */
export const NEAR_MS = 7.5 * DAY;
const MOST_RIVALS = 3;

/** A plan, and some words that say what it is about. */
export interface Neighbour extends StatedPlan {
  words: string;
}

/** The few plans that may be the same event, or at the same time. On another day it takes a word or a sender in common. */
export function nearestTo<One extends Neighbour>(said: Neighbour, others: readonly One[]) {
  const stems = stemsOf(said.words);
  const sharedWith = (one: Neighbour) => inCommon(stems, stemsOf(one.words));
  const { plan, place } = said;
  function rank(one: Neighbour): number {
    if (sameSource(one.source, said.source) || (plan.offer && sameSource(one.source, plan.offer))) return 0;
    const isClose = place && one.place && (sameThread(place, one.place) || place.person === one.place.person);
    const ties = Math.min(3, sharedWith(one)) + 2 * Number(Boolean(isClose));
    const sameDay = one.plan.day === plan.day;
    if (!sameDay && ties === 0) return 0;
    return (
      ties + 3 * Number(sameDay) + 2 * Number(overlaps(one.plan, plan) || agree(one.plan, plan)) + Number(!one.place)
    );
  }
  return others
    .map((one) => ({ one, rank: rank(one) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || b.one.saidAt - a.one.saidAt)
    .slice(0, MOST_RIVALS)
    .map(({ one }) => ({ ...one, titleWords: place && one.place ? 0 : sharedWith(one) }));
}
