// What counts as saying a thing again: of one noticing at the gate, of a push that has waited, and of a subject at the door.

import { DAY, HOUR } from "../events/time.ts";
import { SURE_ENOUGH } from "../noticing/noticing.ts";
import type { Clearance, GateFacts } from "./decision.ts";
import { changesState, muchTheSame, saysTheSame } from "./same-text.ts";
import { closingFromAt, settledAt } from "./timing.ts";
import { earnsAPush, isClosing, toldFromAt } from "./urgency.ts";

// A closing word that may not push would only repeat the earlier note.
export const owesClosingPush = ({ noticing, cleared, wishes, leadMs }: GateFacts): boolean =>
  // A visit is told before it is closing only where the owner asked.
  (noticing.kind === "travel" || wishes.has("vip") || wishes.has("right-away") || leadMs !== undefined) &&
  noticing.sure >= SURE_ENOUGH.push &&
  closingFromAt(noticing) < Number.POSITIVE_INFINITY &&
  !wishes.has("never-push") &&
  !cleared.some(({ closing }) => closing);

/** For the gate: why a noticing may not go through again. It has one word, one follow-up and one closing push. */
export function whyNotAgain(facts: GateFacts): string | undefined {
  const { cleared, noticing, snoozedUntil = 0 } = facts;
  const last = cleared.at(-1);
  const isNoMore = noticing.kind === "waiting" || toldFromAt(facts) <= settledAt(noticing);
  if (facts.relayed && !last && !snoozedUntil && isNoMore && !earnsAPush(facts))
    return "I pushed the message as it came.";
  if (!last || last.at < snoozedUntil) return undefined;
  if (owesClosingPush(facts) && isClosing(facts)) return undefined;
  if (noticing.news <= last.news) return "You know, and nothing has changed.";
  return last.news > (cleared[0]?.news ?? 0) ? "I have followed this up once already." : undefined;
}

/** For delivery: a push that waited is no repeat of itself, but a later word on its noticing takes its place. */
export const asOfPush = (
  cleared: readonly Clearance[],
  { at, decidedAt = at }: { at: number; decidedAt?: number },
) => ({
  cleared: cleared.filter((one) => one.at < decidedAt),
  isReplaced: cleared.some((one) => one.at > at),
});

/** A word at the door. */
interface Offered {
  origin: string;
  via: string;
  text: string;
  noticing?: string;
  cannotWait?: boolean;
}

/** One that has passed it. */
interface Said {
  at: number;
  origin: string;
  subject: string;
  via: string;
  text: string;
  noticing: string | null;
  status: string | null;
  endedAt: number | null;
  snoozedUntil: number | null;
}

/** A word that names no subject has that of a like word of the last day. */
export function subjectAmong(lastDay: Said[], { origin, text }: Offered): string | undefined {
  const isSame = origin === "agent" ? saysTheSame : muchTheSame;
  // Only its own words count, or an agent could learn from a refusal what else the owner was told.
  return lastDay.find((word) => word.origin === origin && isSame(word.text, text))?.subject;
}

// An agent's subjects are labels like "disk-full", which may rightly come up again.
const SUBJECT_RESTS_AFTER_MS = 7 * DAY;

/** The words since the subject last rested. The week counts from its latest word, not from its first. */
function sinceItRested(words: Said[], now: number): Said[] {
  const restedAfter = words.findLastIndex(
    ({ at }, index) => (words[index + 1]?.at ?? now) - at >= SUBJECT_RESTS_AFTER_MS,
  );
  return words.slice(restedAfter + 1);
}

const TOLD_ALREADY = "The owner has been told this already.";

/** One word a subject, one follow-up, and one that cannot wait. An agent may bring any news since its last word. */
function refusal({ origin, text, noticing, cannotWait }: Offered, earlier: Said[]): string | undefined {
  const last = earlier.at(-1);
  if (origin === "agent") return last && saysTheSame(last.text, text) ? TOLD_ALREADY : undefined;
  if (cannotWait && earlier.length < 3) return undefined;
  if (earlier.length >= 2) return "This subject has had its one follow-up.";
  // The gate knows whether a noticing has news; anyone else shows it by saying something different.
  return noticing === undefined && earlier.some((word) => muchTheSame(word.text, text)) ? TOLD_ALREADY : undefined;
}

const PUSHES_AN_HOUR = 3;

/** Why an agent's urgent word is only a note, if it is. `earlier` is all that it has said on the subject. */
function whyOnlyANote(text: string, earlier: Said[], now: number): string | undefined {
  // A push that waits for morning counts until it has gone, or a night's worth would arrive at once.
  const pushes = earlier.filter(({ via }) => via === "push");
  if (pushes.filter(({ endedAt }) => (endedAt ?? now) > now - HOUR).length >= PUSHES_AN_HOUR)
    return `This subject has had its ${PUSHES_AN_HOUR} pushes of the hour.`;
  const sincePushed = earlier.slice(earlier.findLastIndex(({ via }) => via === "push"));
  const isNag = earlier.length >= 2 && pushes.length > 0 && !sincePushed.some((word) => changesState(word.text, text));
  return isNag ? "This subject has had its follow-up, and its state has not changed." : undefined;
}

/** For the door: why a word is refused, or is only a note, given all that was ever said on its subject. */
export function asARepeat(word: Offered, everSaid: Said[], now: number): { refused?: string; onlyANote?: string } {
  // An owner who snoozes a noticing has asked the gate to say it again.
  const counts = ({ status, noticing, snoozedUntil }: Said) => status !== "withdrawn" && !(noticing && snoozedUntil);
  const earlier = sinceItRested(everSaid.filter(counts), now);
  const refused = refusal(word, earlier);
  if (refused) return { refused };
  return word.origin === "agent" && word.via === "push" ? { onlyANote: whyOnlyANote(word.text, earlier, now) } : {};
}
