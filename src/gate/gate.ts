// `gate` owns the decision whether a noticing is told, when and how loudly, with the owner's rules and lessons. It is
// pure: facts in, a decision and its reason out. `mind/judging/facts.ts` gathers the facts.
import { DAY } from "../events/time.ts";
import { SURE_ENOUGH } from "../noticing/noticing.ts";
import type { Decision, GateFacts, RuleName } from "./decision.ts";
import { passesQuietHours, quietUntil } from "./quiet-hours.ts";
import { owesClosingPush, whyNotAgain } from "./repeats.ts";
import { closingFromAt, LIVE_CHAT_MS, midpointAt, overAt, settledAt } from "./timing.ts";
import { earnsAPush, isClosing, isHurried, isRightAway, toldFromAt } from "./urgency.ts";
import { vetoOf } from "./veto.ts";

type Rule = (facts: GateFacts) => Decision | undefined;

const silent = (rule: RuleName, reason: string): Decision => ({ action: "silent", rule, reason });

const holdUntil = (againAt: number, now: number, rule: RuleName, reason: string): Decision | undefined =>
  now < againAt ? { action: "hold", rule, reason, againAt } : undefined;

const noEvidence: Rule = ({ noticing: { kind, sources, change, asked }, sourcesRead }) =>
  sourcesRead && sources.length >= (asked ? 0 : kind === "conflict" && !change ? 2 : 1)
    ? undefined
    : silent("no-evidence", "The messages do not bear it out.");

const instructed: Rule = ({ wishes }) =>
  wishes.has("leave-alone") ? silent("instructed", "You said to leave this alone.") : undefined;

const tooLate: Rule = (facts) =>
  overAt(facts.noticing) <= facts.now ? silent("too-late", "Its time has passed.") : undefined;

const resolved: Rule = ({ noticing, markedDone }) => {
  if (markedDone) return silent("resolved", "You marked it done.");
  if (noticing.settled?.how !== "resolved") return undefined;
  if (noticing.settled.binned) return silent("resolved", "You put that mail in the trash, or marked it as spam.");
  return silent("resolved", "A later message shows it done, answered or withdrawn.");
};

const onIt: Rule = (facts) => {
  const { now, noticing, ownerWroteAt } = facts;
  if (noticing.kind === "secret") return undefined;
  if (noticing.settled?.how === "answered") return silent("on-it", "You have answered it.");
  if (ownerWroteAt === undefined || isRightAway(facts)) return undefined;
  const liveUntil = Math.min(ownerWroteAt + LIVE_CHAT_MS, noticing.urgent ? settledAt(noticing) : midpointAt(noticing));
  return holdUntil(liveUntil, now, "on-it", "You are writing in that chat.");
};

const listed: Rule = (facts) => {
  const { noticing, doubted } = facts;
  if (toldFromAt(facts) === Number.POSITIVE_INFINITY)
    return silent("listed", "It is there when you look, and needs no word.");
  if (doubted) return silent("listed", "You marked one like it as a wrong call.");
  // What the owner snoozed, they asked to hear again.
  const veto = facts.snoozedUntil === undefined && vetoOf(noticing, facts.wishes);
  if (veto) return silent("listed", veto);
  return noticing.sure < SURE_ENOUGH.note ? silent("listed", "I am not sure enough of it for a word.") : undefined;
};

const settling: Rule = (facts) =>
  isRightAway(facts)
    ? undefined
    : holdUntil(settledAt(facts.noticing), facts.now, "settling", "It just arrived; you may get to it first.");

const notYet: Rule = (facts) =>
  holdUntil(facts.snoozedUntil ?? facts.now, facts.now, "not-yet", "You snoozed it.") ??
  holdUntil(toldFromAt(facts), facts.now, "not-yet", "There is still time for you to get to it.");

const alreadySaid: Rule = (facts) => {
  const reason = whyNotAgain(facts);
  return reason === undefined ? undefined : silent("already-said", reason);
};

const quietHours: Rule = (facts) => {
  const morningAt = quietUntil(facts.now, facts, passesQuietHours(facts));
  if (morningAt === undefined) return undefined;
  return morningAt < overAt(facts.noticing)
    ? holdUntil(morningAt, facts.now, "quiet-hours", "It can wait until quiet hours end.")
    : { action: "note", rule: "quiet-hours", reason: "It is quiet hours, and morning would be too late." };
};

const closing: Rule = (facts) => {
  if (!earnsAPush(facts)) return undefined;
  const soon = isClosing(facts) ? "It needs you within three hours." : "Your trip has changed in its last day.";
  return { action: "push", rule: "closing", reason: facts.noticing.urgent ? "It needs you at once." : soon };
};

const WORTH_A_NOTE: Decision = { action: "note", rule: "worth-a-note", reason: "Useful, not urgent." };

// The first answer wins.
const RULES = [
  noEvidence,
  instructed,
  tooLate,
  resolved,
  onIt,
  listed,
  settling,
  notYet,
  alreadySaid,
  quietHours,
  closing,
];

/** No rule of the owner's, and no hour, holds back a reminder that they set. */
const reminder: Rule = (facts) =>
  facts.now - Math.max(toldFromAt(facts), facts.snoozedUntil ?? 0) < DAY
    ? { action: "push", rule: "reminder", reason: "You asked to be reminded." }
    : { action: "note", rule: "reminder", reason: "You asked to be reminded, and that was over a day ago." };

const FOR_A_REMINDER = [resolved, notYet, alreadySaid, reminder];

function firstAnswer(facts: GateFacts, rules: Rule[]): Decision {
  for (const rule of rules) {
    const decision = rule(facts);
    if (decision) return decision;
  }
  return WORTH_A_NOTE;
}

/** The owner's word on loudness comes last. Where they asked for both, the quieter wins. */
function atOwnersLoudness(decision: Decision, facts: GateFacts): Decision {
  const { wishes, now, noticing } = facts;
  if (wishes.has("never-push")) {
    return decision.action === "push"
      ? { action: "note", rule: "instructed", reason: "You said not to push you about this." }
      : decision;
  }
  const isAsked = wishes.has("always-push") || isHurried(facts) || noticing.asked === "push";
  const isAllowed = quietUntil(now, facts, wishes.has("any-hour")) === undefined;
  return decision.action === "note" && isAsked && isAllowed
    ? { action: "push", rule: "instructed", reason: "You said to push you about this." }
    : decision;
}

function inOwnersHours(decision: Decision, { waitUntil, noticing, changesAt = Infinity }: GateFacts): Decision {
  if (waitUntil === undefined || (decision.action !== "note" && decision.action !== "push")) return decision;
  return Math.min(waitUntil, changesAt) < overAt(noticing)
    ? { action: "hold", rule: "instructed", reason: "You asked for no word of it at this time.", againAt: waitUntil }
    : {
        action: "note",
        rule: "instructed",
        reason: "You asked for no push at this time, and waiting would be too late.",
      };
}

const lookingAgain = (decision: Decision, at = Infinity): Decision =>
  at < (decision.againAt ?? Infinity) ? { ...decision, againAt: at } : decision;

export function decide(facts: GateFacts): Decision {
  if (facts.noticing.asked === "reminder") return firstAnswer(facts, FOR_A_REMINDER);
  const first = inOwnersHours(atOwnersLoudness(firstAnswer(facts, RULES), facts), facts);
  const isRuled = first.action === "hold" || (first.action === "silent" && first.rule === "instructed");
  const decision = isRuled ? lookingAgain(first, facts.changesAt) : first;
  const goesOn = decision.action !== "silent" || decision.rule === "already-said";
  return goesOn && owesClosingPush(facts) && !isClosing(facts)
    ? lookingAgain(decision, closingFromAt(facts.noticing))
    : decision;
}
