import type { CalendarEntry } from "../../events/event.ts";
import { type Fact, type Plan, sameThread, settled, type Talk } from "../facts.ts";
import { shared } from "../language/terms.ts";
import { sameSource } from "../noticing.ts";
import { does, LIKELY, type Reading } from "../reading/reading.ts";
import { agree, doubleBooked, sameAccount } from "./compare.ts";
import { conflictFor, conflictsSettledBy, supersedes } from "./conflicts.ts";
import { acceptedPlan, planOfEntry, plansIn } from "./plans.ts";

const MOST_ECHOES = 4;
const STILL_PLANS = 0.8;

const dropped = (plan: Plan, at: number): Plan => ({ ...plan, expiresAt: at });

/** A plan that is called off, or that the owner backs out of, contradicts nothing. */
function calledOff(reading: Reading, plans: readonly Plan[]): Plan[] {
  const days = reading.sentences.flatMap(({ whens }) => whens.map((when) => when.day));
  const concerned = plans.filter((plan) => {
    const common = shared(plan.terms, reading.terms).length;
    return (
      common >= 2 ||
      (sameThread(plan.place, reading.place) &&
        (!plan.place.group || common > 0) &&
        (days.length === 0 || days.includes(plan.when.day)))
    );
  });
  const backsOut = () =>
    does(reading, "withdraw") > LIKELY || (reading.sender === "owner" && does(reading, "no") > LIKELY);
  return concerned.length > 0 && backsOut() && does(reading, "plan") < STILL_PLANS ? concerned : [];
}

/** The plans that a message makes, replaces or ends, and the conflicts that it opens or settles. */
export function plansAfter(
  reading: Reading,
  open: readonly Fact[],
  calendar: readonly CalendarEntry[],
  talk: Talk | undefined,
  zone: string,
): Fact[] {
  const { at } = reading.message;
  const conflicts = open.filter((fact) => fact.type === "conflict");
  const kept = open.filter((fact) => fact.type === "plan");
  const stated = plansIn(reading, talk);
  const accepted = acceptedPlan(reading, stated[0], kept);
  const plans = accepted ? [accepted, ...stated.slice(1)] : stated;

  const off = calledOff(reading, kept);
  const mended = conflictsSettledBy(reading, plans, conflicts);
  const changed: Fact[] = [...mended, ...off.map((plan) => dropped(plan, at))];
  const entries = calendar.filter((entry) => !entry.cancelled).map((entry) => planOfEntry(entry, zone));
  const known = [...entries, ...kept.filter((plan) => !off.includes(plan))];
  let opened = mended.length > 0;
  for (const plan of plans) {
    const offered = known.filter((other) => !plan.offer || !sameSource(other.source, plan.offer));
    const conflict = opened ? undefined : conflictFor(plan, offered, conflicts, at);
    opened ||= conflict !== undefined;
    const echoed = kept.filter((other) => other.stance !== "proposed" && sameAccount(other, plan));
    const echoes = echoed.map(({ source }) => source).slice(-MOST_ECHOES);
    changed.push(
      ...kept.filter((other) => supersedes(plan, other)).map((other) => dropped(other, at)),
      { ...plan, echoes },
      ...(conflict ? [conflict] : []),
    );
  }
  return changed;
}

/** The conflicts that a new or changed calendar entry opens or settles. */
export function plansAfterEntry(entry: CalendarEntry, open: readonly Fact[], zone: string): Fact[] {
  const plan = planOfEntry(entry, zone);
  const conflicts = open.filter((fact) => fact.type === "conflict");
  const mended = conflicts.flatMap((conflict) => {
    const sides = [conflict.earlier, conflict.later];
    const other = sides.find(({ id }) => id !== plan.id);
    if (conflict.noticing.settled || !other || !sides.some(({ id }) => id === plan.id)) return [];
    const holds = !entry.cancelled && (conflict.doubleBooked ? doubleBooked(plan, other) : !agree(plan, other));
    return holds ? [] : settled(conflict, "resolved", plan.source);
  });
  if (entry.cancelled || plan.when.at <= entry.at) return mended;
  // A calendar gives each occurrence alone, so only a plan for the same day is surely about this one.
  const sameDay = open.filter((fact) => fact.type === "plan").filter((other) => other.when.day === plan.when.day);
  const conflict = conflictFor(plan, sameDay, conflicts, entry.at);
  return conflict ? [...mended, conflict] : mended;
}
