import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR } from "../../events/time.ts";
import { inHundredths, type Relations } from "../../extraction/findings.ts";
import { whenOf } from "../analysed-message.ts";
import { type Citation, type Evidence, type Noticing, sameSource, sameThread } from "../noticing.ts";
import type { Plan, StatedPlan } from "./plan.ts";

/** Another plan, and whether the encoder takes it for the same event. */
export interface Rival extends StatedPlan {
  relations: Relations;
  /** Where one of the two is a calendar entry, how many of its words the other has. */
  titleWords: number;
}

const HALF_DAY_MINUTES = 12 * 60;
const USUAL_MINUTES = 60;
// A whole working day in the calendar holds that day's meetings.
const LONGEST_MINUTES = 5 * 60;
/** How sure it must be that two plans are one event. On two days it takes more. */
const ONE_EVENT = { sameDay: 0.6, otherDay: 0.8, never: 0.4 };

const endOf = ({ minute = 0, endMinute = minute + USUAL_MINUTES }: Plan) => endMinute;
const isLong = (plan: Plan) => endOf(plan) - (plan.minute ?? 0) >= LONGEST_MINUTES;

export const overlaps = (a: Plan, b: Plan): boolean =>
  a.day === b.day && a.minute !== undefined && b.minute !== undefined && a.minute < endOf(b) && b.minute < endOf(a);

export function agree(a: Plan, b: Plan): boolean {
  if (a.minute === undefined || b.minute === undefined) {
    // An entry of several days holds each of them.
    const [first, second] = a.day <= b.day ? [a, b] : [b, a];
    return a.day === b.day || second.at <= first.at;
  }
  const period = a.halfGuessed || b.halfGuessed ? HALF_DAY_MINUTES : 2 * HALF_DAY_MINUTES;
  const others = [b.minute, ...b.alsoAt];
  const sameTime = [a.minute, ...a.alsoAt].some((x) => others.some((y) => (x - y) % period === 0));
  return a.day === b.day && (sameTime || (overlaps(a, b) && (isLong(a) || isLong(b))));
}

/** The encoder is poor at seeing that a name is the same, so the words of an entry's title that recur count as well. */
const sameness = ({ relations: { other }, titleWords }: Rival) => inHundredths(1 - other * (titleWords >= 2 ? 0.4 : 1));

/** People in one thread who name different times within the hour are working it out, and the last word stands. */
const inDiscussion = (earlier: StatedPlan, later: StatedPlan) =>
  earlier.place &&
  later.place &&
  sameThread(earlier.place, later.place) &&
  !later.fromOwner &&
  later.saidAt - earlier.saidAt < HOUR;

function evidenceOf({ source, plan }: StatedPlan): Evidence[] {
  const own = { ...source, quote: plan.quote, says: whenOf(plan) };
  return plan.offer ? [plan.offer, own] : [own];
}

function conflictOf(earlier: StatedPlan, later: StatedPlan, sure: number, doubleBooked?: true): Noticing | undefined {
  const place = later.place ?? earlier.place;
  const id = stableId("conflict", earlier.source.id, later.source.id, earlier.plan.at, later.plan.at);
  const cited = [...evidenceOf(earlier), ...evidenceOf(later)];
  return (
    place && {
      id,
      kind: "conflict",
      subject: id,
      sources: cited.filter((one, index) => one.says || cited.findIndex((other) => sameSource(other, one)) === index),
      place,
      arrivedAt: later.saidAt,
      newestAt: later.saidAt,
      closesAt: Math.min(earlier.plan.at, later.plan.at),
      // Two accounts of one event bear each other out.
      sure: Math.min(sure, (doubleBooked ? Math.min : Math.max)(earlier.plan.sure, later.plan.sure)),
      news: 0,
      change: !doubleBooked && later.plan.moved ? "moved" : undefined,
      doubleBooked,
    }
  );
}

function clashOf(said: StatedPlan, rivals: readonly Rival[]): Noticing | undefined {
  const clash = rivals.find((rival) => {
    const stances = [rival.plan.stance, said.plan.stance];
    const isBound = stances.includes("accepted") && !stances.includes("proposed") && !stances.includes("stated");
    const isApart = !rival.place || !said.place || !sameThread(rival.place, said.place);
    return (
      isBound && isApart && overlaps(rival.plan, said.plan) && !isLong(rival.plan) && sameness(rival) < ONE_EVENT.never
    );
  });
  return clash && conflictOf(clash, said, 1 - sameness(clash), true);
}

/** "Thursday 6 March", where the 6th is a Friday, matters once the owner has agreed to it or is booked for it. */
function twoDaysIn(said: StatedPlan): Noticing | undefined {
  const { otherDay, ...plan } = said.plan;
  if (otherDay === undefined || (plan.stance !== "accepted" && plan.stance !== "booked")) return undefined;
  const other = { ...plan, day: otherDay, at: plan.at + (otherDay - plan.day) * DAY };
  const conflict = conflictOf({ ...said, plan }, { ...said, plan: other }, 1);
  return conflict && { ...conflict, change: undefined };
}

/** Those that are the same event, the calendar's first. */
const sameEventAs = ({ plan }: StatedPlan, rivals: readonly Rival[]): Rival[] =>
  rivals
    .filter((rival) => sameness(rival) >= (rival.plan.day === plan.day ? ONE_EVENT.sameDay : ONE_EVENT.otherDay))
    .sort((a, b) => Number(Boolean(a.place)) - Number(Boolean(b.place)) || sameness(b) - sameness(a));

// The same thing a week apart is most likely weekly.
const differs = (plan: Plan, other: Plan) =>
  !agree(other, plan) && (plan.moved || Math.abs(other.day - plan.day) !== 7);

/** What a new plan makes of those near it: a conflict, and the plans that no longer hold. */
export function conflictAmong(said: StatedPlan, rivals: readonly Rival[]) {
  const { plan } = said;
  const same = plan.stance === "proposed" ? [] : sameEventAs(said, rivals);
  const differing = same.filter((one) => differs(plan, one.plan));
  const isReplaced = (one: Rival) =>
    one.place && (plan.moved || one.plan.stance === "proposed" || inDiscussion(one, said));
  const replaced = differing.filter(isReplaced);
  // Where the calendar has it just so, the owner has it right.
  const inCalendar = same.some((one) => !one.place && agree(one.plan, plan));
  const rival = differing.find((one) =>
    plan.moved ? !said.fromOwner && one.plan.stance !== "proposed" : !isReplaced(one),
  );
  const conflict =
    clashOf(said, rivals) ??
    (inCalendar ? undefined : rival ? conflictOf(rival, said, sameness(rival)) : twoDaysIn(said));
  return { conflict, replaced, inCalendar };
}

/** The same for a new calendar entry. Where any message agrees with it, the owner has it right. */
export function conflictWithEntry(entry: StatedPlan, rivals: readonly Rival[]): Noticing | undefined {
  const same = sameEventAs(entry, rivals).filter(({ plan }) => plan.stance !== "proposed");
  const rival = same.some(({ plan }) => agree(plan, entry.plan))
    ? undefined
    : same.find(({ plan }) => differs(entry.plan, plan));
  return clashOf(entry, rivals) ?? (rival && conflictOf(rival, entry, sameness(rival)));
}

/** A conflict is over once its entry is gone, has moved out of the way, or says what the message does. */
export function settledByEntry(
  noticing: Noticing,
  entry: StatedPlan,
  holds: boolean,
  rivals: readonly Rival[],
): Noticing | undefined {
  if (noticing.kind !== "conflict" || noticing.settled) return undefined;
  const own = noticing.sources.find((source) => sameSource(source, entry.source));
  const isChanged = own && (!holds || own.says?.at !== entry.plan.at);
  const newest = noticing.sources.findLast((source) => source !== own);
  const isPutRight =
    !noticing.doubleBooked &&
    sameEventAs(entry, rivals).some(
      ({ source, plan }) => newest && sameSource(source, newest) && agree(plan, entry.plan),
    );
  return isChanged || isPutRight ? { ...noticing, settled: { how: "resolved", by: entry.source } } : undefined;
}

/** A third source that repeats one side is nothing new. */
export function isSaidAlready(conflict: Noticing, known: readonly Noticing[]): boolean {
  const timesOf = ({ sources }: Noticing) =>
    sources
      .flatMap(({ says }) => says?.at ?? [])
      .sort()
      .join();
  return known.some((one) => one.kind === "conflict" && timesOf(one) === timesOf(conflict));
}

/** A change that a message states is one subject with the conflict that it makes, and none if the calendar has it. */
export function withConflict(
  linked: Noticing[],
  message: Citation,
  conflict: Noticing | undefined,
  inCalendar: boolean,
) {
  const isOwnChange = ({ kind, sources }: Noticing) =>
    kind === "conflict" && sources.every((one) => sameSource(one, message));
  const isPresence = ({ kind, settled }: Noticing) => !settled && (kind === "travel" || kind === "household");
  if (linked.some(isPresence) && !conflict?.doubleBooked) return linked;
  const others = conflict || inCalendar ? linked.filter((one) => !isOwnChange(one)) : linked;
  return conflict ? [...others, conflict] : others;
}
