import { quietHoursEndAt } from "../events/quiet-hours.ts";
import { SURE_ENOUGH } from "../noticing/noticing.ts";
import type { Decision, GateFacts, RuleName } from "./decision.ts";
import { closingFromAt, isLateUpset, LIVE_CHAT_MS, midpointAt, overAt, ripeAt, settledAt } from "./timing.ts";

type Rule = (facts: GateFacts) => Decision | undefined;

const silent = (rule: RuleName, reason: string): Decision => ({ action: "silent", rule, reason });

const holdUntil = (againAt: number, now: number, rule: RuleName, reason: string): Decision | undefined =>
  now < againAt ? { action: "hold", rule, reason, againAt } : undefined;

export const isClosing = ({ now, noticing }: GateFacts): boolean => now >= closingFromAt(noticing);

const noEvidence: Rule = ({ noticing: { kind, sources, change }, sourcesRead }) =>
  sourcesRead && sources.length >= (kind === "conflict" && !change ? 2 : 1)
    ? undefined
    : silent("no-evidence", "The messages do not bear it out.");

const instructed: Rule = ({ wishes }) =>
  wishes.has("leave-alone") ? silent("instructed", "You said to leave this alone.") : undefined;

const tooLate: Rule = (facts) =>
  overAt(facts.noticing) <= facts.now ? silent("too-late", "Its time has passed.") : undefined;

const resolved: Rule = ({ noticing, markedDone }) => {
  if (markedDone) return silent("resolved", "You marked it done.");
  if (noticing.settled?.how !== "resolved") return undefined;
  return silent("resolved", "A later message shows it done, answered or withdrawn.");
};

const onIt: Rule = ({ now, noticing, ownerWroteAt }) => {
  if (noticing.kind === "secret") return undefined;
  if (noticing.settled?.how === "answered") return silent("on-it", "You have answered it.");
  if (ownerWroteAt === undefined) return undefined;
  const liveUntil = Math.min(ownerWroteAt + LIVE_CHAT_MS, noticing.urgent ? settledAt(noticing) : midpointAt(noticing));
  return holdUntil(liveUntil, now, "on-it", "You are writing in that chat.");
};

const listed: Rule = ({ noticing, zone, doubted }) => {
  if (ripeAt(noticing, zone) === Number.POSITIVE_INFINITY)
    return silent("listed", "It is there when you look, and needs no word.");
  if (doubted) return silent("listed", "You marked one like it as a wrong call.");
  return noticing.sure < SURE_ENOUGH.note ? silent("listed", "I am not sure enough of it for a word.") : undefined;
};

const settling: Rule = ({ now, noticing }) =>
  holdUntil(settledAt(noticing), now, "settling", "It just arrived; you may get to it first.");

const notYet: Rule = ({ now, noticing, snoozedUntil = now, zone }) =>
  holdUntil(snoozedUntil, now, "not-yet", "You snoozed it.") ??
  holdUntil(ripeAt(noticing, zone), now, "not-yet", "There is still time for you to get to it.");

// A closing word that may not push would only repeat the earlier note.
const owesClosingPush = ({ noticing, told, wishes }: GateFacts): boolean =>
  noticing.kind === "travel" &&
  noticing.sure >= SURE_ENOUGH.push &&
  closingFromAt(noticing) < Number.POSITIVE_INFINITY &&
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

const earnsAPush = (facts: GateFacts): boolean =>
  facts.noticing.sure >= SURE_ENOUGH.push && (isClosing(facts) || isLateUpset(facts.noticing));

/** Travel, and a call for help from someone whom the owner knows. */
export const passesQuietHours = ({ noticing: { kind, urgent, known } }: GateFacts): boolean =>
  kind === "travel" || Boolean(urgent && known);

/** Undefined outside quiet hours. */
function untilMorning(facts: GateFacts): Decision | undefined {
  const { now, quietHours: hours, zone } = facts;
  const morningAt = quietHoursEndAt(now, hours, zone);
  if (morningAt === undefined) return undefined;
  return morningAt < overAt(facts.noticing)
    ? holdUntil(morningAt, now, "quiet-hours", "It can wait until quiet hours end.")
    : { action: "note", rule: "quiet-hours", reason: "It is quiet hours, and morning would be too late." };
}

const quietHours: Rule = (facts) => (earnsAPush(facts) && passesQuietHours(facts) ? undefined : untilMorning(facts));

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
  const goesOn = decision.action !== "silent" || decision.rule === "already-said";
  return goesOn && owesClosingPush(facts) && !isClosing(facts)
    ? { ...decision, againAt: Math.min(decision.againAt ?? Infinity, closingFromAt(facts.noticing)) }
    : decision;
}
