import { quietHoursEndAt } from "../../events/quiet-hours.ts";
import type { Decision, GateFacts, RuleName } from "./decision.ts";
import { closingFromAt, LIVE_CHAT_MS, midpointAt, ripeAt, SETTLE_MS } from "./timing.ts";

type Rule = (facts: GateFacts) => Decision | undefined;

const silent = (rule: RuleName, reason: string): Decision => ({ action: "silent", rule, reason });

const holdUntil = (againAt: number, now: number, rule: RuleName, reason: string): Decision | undefined =>
  now < againAt ? { action: "hold", rule, reason, againAt } : undefined;

export const isClosing = ({ now, noticing }: GateFacts): boolean => now >= closingFromAt(noticing);

const noEvidence: Rule = ({ noticing: { kind, sources }, sourcesRead }) =>
  sourcesRead && sources.length >= (kind === "conflict" ? 2 : 1)
    ? undefined
    : silent("no-evidence", "The messages do not bear it out.");

const instructed: Rule = ({ wishes }) =>
  wishes.has("leave-alone") ? silent("instructed", "You said to leave this alone.") : undefined;

const promisedHere: Rule = ({ now, promisedAt, told }) =>
  promisedAt !== undefined && promisedAt <= now && told.length === 0
    ? { action: "reply", rule: "promised-here", reason: "I promised to come back to this in that chat." }
    : undefined;

const tooLate: Rule = ({ now, noticing: { closesAt } }) =>
  closesAt !== null && closesAt <= now ? silent("too-late", "Its time has passed.") : undefined;

const resolved: Rule = ({ noticing, markedDone }) => {
  if (markedDone) return silent("resolved", "You marked it done.");
  if (noticing.settled?.how !== "resolved") return undefined;
  return silent("resolved", "A later message shows it done, answered or withdrawn.");
};

const onIt: Rule = ({ now, noticing, ownerWroteAt }) => {
  if (noticing.kind === "secret") return undefined;
  if (noticing.settled?.how === "answered") return silent("on-it", "You have answered it.");
  if (ownerWroteAt === undefined) return undefined;
  const liveUntil = Math.min(ownerWroteAt + LIVE_CHAT_MS, midpointAt(noticing));
  return holdUntil(liveUntil, now, "on-it", "You are writing in that chat.");
};

const settling: Rule = ({ now, noticing }) => {
  const settledAt = Math.min(noticing.newestAt + SETTLE_MS, midpointAt(noticing));
  return holdUntil(settledAt, now, "settling", "It just arrived; you may get to it first.");
};

const notYet: Rule = ({ now, noticing, snoozedUntil = now, promisedAt }) =>
  holdUntil(snoozedUntil, now, "not-yet", "You snoozed it.") ??
  holdUntil(promisedAt ?? ripeAt(noticing), now, "not-yet", "There is still time for you to get to it.");

// A closing word that may not push would only repeat the earlier note.
const owesClosingPush = ({ noticing, told, wishes }: GateFacts): boolean =>
  noticing.kind === "travel" &&
  noticing.closesAt !== null &&
  !wishes.has("never-push") &&
  !told.some((telling) => telling.closing);

const alreadySaid: Rule = (facts) => {
  const { told, noticing, snoozedUntil = 0 } = facts;
  const last = told.at(-1);
  if (!last || last.at < snoozedUntil) return undefined;
  if (owesClosingPush(facts) && isClosing(facts)) return undefined;
  if (noticing.news <= last.news) return silent("already-said", "You know, and nothing has changed.");
  const followedUp = last.news > (told[0]?.news ?? 0);
  return followedUp ? silent("already-said", "I have followed this up once already.") : undefined;
};

const quietHours: Rule = (facts) => {
  const { now, noticing, quietHours: hours, zone } = facts;
  const morningAt = quietHoursEndAt(now, hours, zone);
  if (noticing.kind !== "household" || !isClosing(facts) || morningAt === undefined) return undefined;
  return morningAt < (noticing.closesAt ?? 0)
    ? holdUntil(morningAt, now, "quiet-hours", "It can wait until quiet hours end.")
    : { action: "note", rule: "quiet-hours", reason: "It is quiet hours, and morning would be too late." };
};

const closing: Rule = (facts) =>
  isClosing(facts) ? { action: "push", rule: "closing", reason: "It needs you within three hours." } : undefined;

const WORTH_A_NOTE: Decision = { action: "note", rule: "worth-a-note", reason: "Useful, not urgent." };

// The first answer wins.
const RULES = [
  noEvidence,
  instructed,
  promisedHere,
  tooLate,
  resolved,
  onIt,
  settling,
  notYet,
  alreadySaid,
  quietHours,
  closing,
];

function firstAnswer(facts: GateFacts): Decision {
  for (const rule of RULES) {
    const decision = rule(facts);
    if (decision) return decision;
  }
  return WORTH_A_NOTE;
}

/** The owner's word on loudness comes last. Where they asked for both, the quieter wins. */
function atOwnersLoudness(decision: Decision, { wishes, now, quietHours: hours, zone }: GateFacts): Decision {
  if (wishes.has("never-push")) {
    return decision.action === "push"
      ? { action: "note", rule: "instructed", reason: "You said not to push you about this." }
      : decision;
  }
  return decision.action === "note" && wishes.has("always-push") && quietHoursEndAt(now, hours, zone) === undefined
    ? { action: "push", rule: "instructed", reason: "You said always to push you about this." }
    : decision;
}

export function decide(facts: GateFacts): Decision {
  const decision = atOwnersLoudness(firstAnswer(facts), facts);
  const spoken = decision.action === "note" || decision.action === "push" || decision.rule === "already-said";
  return spoken && owesClosingPush(facts) && !isClosing(facts)
    ? { ...decision, againAt: closingFromAt(facts.noticing) }
    : decision;
}
