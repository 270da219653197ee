// What any rule must pass, whether it came from the form, from English or from a model.
import { DAY, instantOf, minuteOf, utc } from "../../events/time.ts";
import { RULE_FIELDS } from "./fields.ts";
import { freeAt, nextAfter, ruleEndAt, ruleStartAt } from "./hours.ts";
import { LOUDER, QUIETER, type Rule, rule as schema, type Target, Unclear, type WrittenAt } from "./rule.ts";
import { timeInWords } from "./say-back.ts";
import { termsOf } from "./terms.ts";
import { keyOf } from "./vocabulary.ts";

function inUtc(time: string | undefined, zone: string): string | undefined {
  if (time === undefined || /Z$|[+-]\d\d:\d\d$/.test(time)) return time && utc(Date.parse(time));
  return utc(instantOf({ day: Date.parse(time.slice(0, 10)) / DAY, minute: minuteOf(time.slice(11, 16)) ?? 0 }, zone));
}

const isGiven = (value: unknown) => value !== undefined && value !== false && (value as unknown[]).length !== 0;

function problemIn(rule: Rule, { at: now, zone }: WrittenAt): string | undefined {
  const { effect, about, except, at, repeat, days, hours, outside, until } = rule;
  const { takes, needs } = RULE_FIELDS[effect];
  const stray = (Object.keys(rule) as (keyof Rule)[]).find(
    (field) => field !== "effect" && isGiven(rule[field]) && !takes.includes(field),
  );
  if (stray) return `A rule to ${effect} cannot hold “${stray}”.`;
  if (needs && !isGiven(rule[needs[0]])) return needs[1];
  if (about.length === 0 && (effect === "await" || effect === "group")) return "Who is it about?";
  const isEmpty = ({ who, chat, topic, via, sum }: Target) => {
    const names = [who, chat, topic].filter((name) => name !== undefined);
    return names.length === 0 ? !(via ?? sum) : names.some((name) => termsOf(name).length === 0);
  };
  if ([...about, ...except].some(isEmpty)) return "Each name must hold a letter or a figure.";
  const past = [at, until].find((time) => time && Date.parse(time) <= now);
  if (past && Date.parse(past) < now - 366 * DAY) return "That time is in the past. Give one that is still to come.";
  if (past)
    return `That is in the past: ${timeInWords(past, { at: now, zone }, past === until)}. Give a time that is still to come.`;
  if (ruleEndAt(rule) <= ruleStartAt(rule)) return "It would end before it begins.";
  if (hours && hours.from === hours.to) return "Its hours begin and end at the same time.";
  if (outside && !(days ?? hours)) return "Outside which days or hours?";
  if (effect === "wait" && freeAt([rule], Math.max(now, ruleStartAt(rule)), zone) === Infinity)
    return "Until when should it wait?";
  if (!takes.includes("repeat")) return undefined;
  if (Boolean(at) === Boolean(repeat) || (at && (days ?? rule.from ?? until)))
    return "Give either one time, or how it repeats.";
  if ((repeat?.unit === "week" || repeat?.nth) && !days) return "On which days of the week?";
  return nextAfter(rule, now, zone) === null ? "It would end before it first falls." : undefined;
}

/** The rule with its times in UTC, and a repeat's first day fixed. Throws `Unclear` for one that cannot be kept. */
export function checkedRule(given: Rule, writing: WrittenAt): Rule {
  const { at: now, zone } = writing;
  if (!schema.safeParse(given).success) throw new Unclear("That is more than one rule can hold. Give it in parts.");
  const rule = { ...given, at: inUtc(given.at, zone), from: inUtc(given.from, zone), until: inUtc(given.until, zone) };
  const problem = problemIn(rule, writing);
  if (problem) throw new Unclear(problem, rule);
  const { repeat } = rule;
  const counts =
    repeat && (repeat.every > 1 || repeat.unit === "year" || (repeat.unit === "month" && !(repeat.date ?? repeat.nth)));
  const firstAt = counts && !rule.from && nextAfter({ ...rule, repeat: { ...repeat, every: 1 } }, now, zone);
  return JSON.parse(JSON.stringify(schema.parse(firstAt ? { ...rule, from: utc(firstAt) } : rule)));
}

/** A name counts the same as a person, a chat or a topic. */
const nameOf = ({ who, chat, topic }: Target) => [who, chat, topic].flatMap((name) => (name ? keyOf(name) : [])).join();

export const isSameTarget = (one: Target, other: Target): boolean =>
  nameOf(one) === nameOf(other) &&
  JSON.stringify(one.sum) === JSON.stringify(other.sum) &&
  (one.via ?? other.via) === (other.via ?? one.via);

const hoursOf = ({ days, hours, outside }: Rule) => JSON.stringify([days, hours, outside]);

/** Both are about the same, and one would never let the other act. A quieter rule that is only for a while is no clash. */
export function clash(one: Rule, other: Rule): boolean {
  const isShared = one.about.some((its) => other.about.some((target) => isSameTarget(its, target)));
  if (!isShared && one.about.length + other.about.length > 0) return false;
  if (one.effect === "lead" && other.effect === "lead") return one.leadMinutes !== other.leadMinutes;
  const [quiet, loud] = QUIETER.includes(one.effect) ? [one, other] : [other, one];
  const isOpposed = LOUDER.includes(loud.effect) || (loud.effect === "lead" && quiet.effect === "leave-alone");
  if (!QUIETER.includes(quiet.effect) || !isOpposed) return false;
  const covers = !(quiet.days ?? quiet.hours) || hoursOf(quiet) === hoursOf(loud);
  return covers && ruleStartAt(quiet) <= ruleStartAt(loud) && ruleEndAt(quiet) >= ruleEndAt(loud);
}
