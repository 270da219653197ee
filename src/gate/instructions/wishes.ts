// What the owner's rules ask about one noticing, for the gate.
import { MINUTE } from "../../events/time.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import type { Wish, Wishes } from "../decision.ts";
import { closingFromAt, isLateUpset } from "../timing.ts";
import { isRuledBy, type RuleInput } from "./fitting.ts";
import { freeAt, holdsAt, ruleEndAt } from "./hours.ts";
import { LOUDER, type Rule, type WrittenAt } from "./rule.ts";
import { namesKind } from "./vocabulary.ts";

const NEVER = Number.POSITIVE_INFINITY;

/** From when it is closing travel, or a call for help. */
function pressingFromAt(noticing: Noticing): number {
  if (isLateUpset(noticing)) return noticing.arrivedAt;
  return noticing.kind === "travel" || noticing.urgent ? closingFromAt(noticing) : NEVER;
}

/** A rule about hours, or about being away. */
export const isAboutTime = (rule: Rule): boolean =>
  rule.effect === "wait" ||
  (rule.effect === "leave-alone" && Boolean(rule.days ?? rule.hours ?? (rule.about.length === 0 && rule.until)));

const names = ({ about }: Rule, { kind }: Noticing) =>
  about.some(({ topic }) => topic && namesKind(topic, kind === "travel" ? kind : "household"));

export function wishesAbout(
  noticing: Noticing,
  input: RuleInput,
  rules: readonly Rule[],
  { at: now, zone }: WrittenAt,
): Wishes {
  const holding = rules.filter((rule) => holdsAt(rule, now, zone) && isRuledBy(rule, input, rules));
  const anyHour = holding.some((rule) => rule.anyHour && LOUDER.includes(rule.effect));
  const pressingAt = pressingFromAt(noticing);
  const isPassed = (rule: Rule) =>
    (isAboutTime(rule) && now >= pressingAt && !names(rule, noticing)) ||
    (anyHour && rule.effect === "wait") ||
    // The owner asked for this one by itself.
    (noticing.asked !== undefined && noticing.asked !== "relay" && rule.effect !== "wait");
  const binding = holding.filter((rule) => !isPassed(rule));
  const having = (effect: Rule["effect"], among: readonly Rule[] = binding) =>
    among.filter((rule) => rule.effect === effect);

  const wishes = new Set<Wish>(anyHour ? ["any-hour"] : []);
  for (const wish of ["leave-alone", "never-push", "always-push", "vip", "right-away"] as const)
    if (having(wish).length > 0) wishes.add(wish);
  // One window may run into the next.
  const waits = having("wait", rules).filter((rule) => isRuledBy(rule, input, rules) && !isPassed(rule));
  const waitUntil = freeAt(waits, now, zone);
  const leads = having("lead").map(({ leadMinutes = 0 }) => leadMinutes * MINUTE);
  const silencedUntil = wishes.has("leave-alone") ? freeAt(having("leave-alone"), now, zone) : NEVER;
  const passesAt = pressingAt > now && binding.some(isAboutTime) ? pressingAt : NEVER;
  return {
    wishes,
    waitUntil: waitUntil > now ? waitUntil : undefined,
    leadMs: leads.length > 0 ? Math.max(...leads) : undefined,
    changesAt: Math.min(silencedUntil, passesAt, ...having("lead").map(ruleEndAt)),
  };
}

/** For a push that is about no message, such as an agent's: the rules that are about everything. */
export function heldByRules(
  rules: readonly Rule[],
  { at: now, zone }: WrittenAt,
): { untilAt: number } | "as a note" | undefined {
  const general = rules.filter(({ about, except }) => about.length === 0 && !except.some(({ sum }) => sum));
  if (general.some((rule) => rule.effect === "leave-alone" && isAboutTime(rule) && holdsAt(rule, now, zone)))
    return "as a note";
  const untilAt = freeAt(
    general.filter(({ effect }) => effect === "wait"),
    now,
    zone,
  );
  return untilAt === NEVER ? "as a note" : untilAt > now ? { untilAt } : undefined;
}
