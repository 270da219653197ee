import { type Kind, SURE_ENOUGH } from "../noticing/noticing.ts";
import type { GateFacts } from "./decision.ts";
import { closingFromAt, isLateUpset, ripeAt } from "./timing.ts";

export const isClosing = ({ now, noticing }: GateFacts): boolean => now >= closingFromAt(noticing);

/** A message that was pushed by itself leaves what is noticed in it to its usual time. */
export const isRightAway = ({ noticing: { asked, kind }, wishes, relayed }: GateFacts): boolean =>
  asked === "relay" || (wishes.has("right-away") && !relayed && isFromOthers(kind));

const isFromOthers = (kind: Kind) => kind !== "promise" && kind !== "awaiting";

export const isHurried = (facts: GateFacts): boolean =>
  isRightAway(facts) || (facts.wishes.has("vip") && isFromOthers(facts.noticing.kind));

export const toldFromAt = (facts: GateFacts): number =>
  isHurried(facts) ? facts.noticing.arrivedAt : ripeAt(facts.noticing, facts.zone, facts.leadMs);

export const earnsAPush = (facts: GateFacts): boolean =>
  facts.noticing.sure >= SURE_ENOUGH.push && (isClosing(facts) || isLateUpset(facts.noticing));
