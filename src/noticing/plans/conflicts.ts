import { stableId } from "../../events/stable-id.ts";
import { clockFace, HOUR } from "../../events/time.ts";
import { shortDate } from "../../events/time-in-words.ts";
import { clipped, nameAt, quoted, timeInWords } from "../claims.ts";
import { type Conflict, closeOf, type Plan, sameThread, settled } from "../facts.ts";
import { shared } from "../language/terms.ts";
import { CALENDAR, type Noticing, sameSource } from "../noticing.ts";
import { does, LIKELY, type Reading } from "../reading/reading.ts";
import { ALIKE, agree, type Difference, difference, doubleBooked, likeness, sameAccount, sameFace } from "./compare.ts";

/** With fewer terms than this, each kind of line has no subject of its own. */
const BRIEF_TERMS = { change: 4, correction: 5 };

const inCalendar = (plan: Plan) => plan.source.source === CALENDAR;
const teller = (plan: Plan) =>
  inCalendar(plan) ? "your calendar has" : plan.fromOwner && !plan.offer ? "you said" : `${nameAt(plan.place)} says`;
const label = (plan: Plan) =>
  inCalendar(plan)
    ? `“${clipped(plan.line, 50)}”`
    : plan.place.source === "mail" && plan.place.title
      ? `“${clipped(plan.place.title, 50)}”`
      : undefined;

function version(plan: Plan, how: Difference): string {
  const { when, venue } = plan;
  if (how === "place") return venue ?? "";
  if (how === "time" && when.minute !== undefined) return clockFace(when.minute);
  return when.otherDay === undefined
    ? timeInWords(when)
    : `a weekday that is ${shortDate(when.otherDay)} with the date of ${shortDate(when.day)}`;
}

function claimOf(earlier: Plan, later: Plan, how: Difference | "both"): string {
  if (how === "both") {
    const what = (plan: Plan) => (inCalendar(plan) ? label(plan) : nameAt(plan.place));
    const time = ({ when }: Plan) => clockFace(when.minute ?? 0);
    return `You are double-booked on ${shortDate(later.when.day)}: ${what(earlier)} at ${time(earlier)}, and ${what(later)} at ${time(later)}.`;
  }
  const event = label(earlier) ?? label(later) ?? quoted(clipped(earlier.line, 50));
  const day = how === "day" ? "" : ` on ${shortDate(later.when.day)}`;
  return `Two ${how}s for ${event}${day}: ${teller(later)} ${version(later, how)}, but ${teller(earlier)} ${version(earlier, how)}.`;
}

function conflictOf(earlier: Plan, later: Plan, how: Difference | "both", at: number): Conflict {
  const id = stableId("conflict", earlier.id, later.id);
  const spoken = inCalendar(later) ? earlier : later;
  const closesAt = Math.min(closeOf(earlier.when), closeOf(later.when));
  const cited = [earlier.offer, earlier.source, ...(earlier.echoes ?? []), later.offer, later.source].filter(
    (source) => source !== undefined,
  );
  const sources = cited.filter((source, index) => cited.findIndex((other) => sameSource(other, source)) === index);
  const noticing: Noticing = {
    id,
    kind: "conflict",
    subject: id,
    claim: claimOf(earlier, later, how),
    line: spoken.line,
    sources,
    place: spoken.place,
    arrivedAt: at,
    newestAt: at,
    closesAt,
    news: 0,
    changed: how !== "both" && later.change && !later.place.group,
  };
  return {
    type: "conflict",
    id,
    at,
    expiresAt: closesAt + HOUR,
    people: later.people,
    terms: [...earlier.terms, ...later.terms],
    noticing,
    earlier,
    later,
    doubleBooked: how === "both",
  };
}

/** People in one thread who name different times within the hour are working it out, and the last word stands. */
const inDiscussion = (earlier: Plan, later: Plan) =>
  sameThread(earlier.place, later.place) &&
  (later.at - earlier.at < HOUR ? !later.fromOwner || earlier.fromOwner : earlier.stance === "proposed");

/** The later plan replaces the earlier, and nobody is left with the wrong one. */
export function supersedes(later: Plan, earlier: Plan): boolean {
  if (inCalendar(earlier) || inCalendar(later) || agree(earlier, later) || sameSource(earlier.source, later.source))
    return false;
  const together = sameThread(earlier.place, later.place);
  const same =
    likeness(earlier, later) >= (together && later.change ? ALIKE.perhaps : ALIKE.surely) ||
    (together && later.change === true && later.terms.length < BRIEF_TERMS.change);
  return same && (later.change === true || inDiscussion(earlier, later));
}

/** The conflict that a new plan makes with what is known, if it makes one that is not already open. */
export function conflictFor(
  plan: Plan,
  known: readonly Plan[],
  open: readonly Conflict[],
  at: number,
): Conflict | undefined {
  if (plan.stance === "proposed") return undefined;
  const others = known.filter(
    (other) => !sameSource(other.source, plan.source) && other.stance !== "proposed" && other.when.at > at,
  );
  const isOpen = (other: Plan) =>
    open.some(({ earlier, later }) =>
      [
        [earlier, later],
        [later, earlier],
      ].some(([a, b]) => a && b && (a.id === other.id || sameAccount(a, other)) && agree(b, plan)),
    );

  const clash = others.find((other) => doubleBooked(other, plan) && !isOpen(other));
  if (clash) return conflictOf(clash, plan, "both", at);
  if (plan.offer && plan.when.otherDay !== undefined)
    return conflictOf({ ...plan, when: { ...plan.when, otherDay: undefined } }, plan, "day", at);

  // Where the calendar has it just so, another entry like it is another occurrence.
  const hasItSo = (other: Plan) => inCalendar(other) && agree(other, plan) && likeness(other, plan) >= ALIKE.perhaps;
  if (plan.when.otherDay === undefined && others.some(hasItSo)) return undefined;
  const rivals = others
    .filter(
      (other) =>
        !(supersedes(plan, other) && (plan.fromOwner || other.stance !== "accepted")) &&
        !(plan.change && plan.fromOwner),
    )
    .flatMap((other) => {
      const how = difference(other, plan);
      const rank = likeness(other, plan) + Number(inCalendar(other)) - Math.abs(other.when.day - plan.when.day) / 4;
      return how ? { other, how, rank } : [];
    })
    .sort((a, b) => b.rank - a.rank);
  const [rival] = rivals;
  return rival && !rivals.some(({ other }) => isOpen(other)) ? conflictOf(rival.other, plan, rival.how, at) : undefined;
}

const SEES_IT =
  /\b(?:clash\w*|double booked|conflict\w*|wrong|mixed up|mix up|mistake|thought it was|i have it|(?:calendar|diary|letter|email|ticket|invite) (?:says|said|has)|which is (?:it|right)|not (?:DAY|TIME|N)|oops|ignore me|my bad|updated|fixed|do you mean|did you mean)\b/;

/** Someone has put it right, or the owner has seen it. A reply that misses it leaves it standing. */
export function conflictsSettledBy(reading: Reading, plans: readonly Plan[], open: readonly Conflict[]): Conflict[] {
  const byOwner = reading.sender === "owner";
  return open.flatMap((conflict) => {
    const { earlier, later, noticing } = conflict;
    const inLater = sameThread(later.place, reading.place);
    const inEither = inLater || sameThread(earlier.place, reading.place);
    const common = shared(conflict.terms, reading.terms).length;
    if (noticing.settled || !(inEither || common >= 2)) return [];
    const timed = reading.sentences.some(({ whens }) => whens.length > 0);
    const corrects =
      (Math.max(does(reading, "change"), does(reading, "withdraw")) > LIKELY || SEES_IT.test(reading.plain)) &&
      (timed || common > 0 || reading.terms.length < BRIEF_TERMS.correction);
    const minutes = reading.sentences.flatMap(({ whens }) => whens.flatMap((when) => when.minute ?? []));
    const sidesWithEarlier =
      plans.some((plan) => agree(plan, earlier) && !agree(plan, later)) ||
      minutes.some((minute) => sameFace(minute, earlier.when.minute) && !sameFace(minute, later.when.minute));
    const restates = !conflict.doubleBooked && inLater && sidesWithEarlier;
    if (corrects || restates) return settled(conflict, byOwner ? "answered" : "resolved", reading.source);
    const answers =
      byOwner && ((inLater && later.change) || (inEither && conflict.doubleBooked && does(reading, "no") > LIKELY));
    return answers ? settled(conflict, "answered", reading.source) : [];
  });
}
