// A rule in words. What is said back is made from the rule alone, so it shows what will really be done.
import { civil, DAY, wallTime } from "../../events/time.ts";
import { dateAndTime, shortDate } from "../../events/time-in-words.ts";
import { nextAfter } from "./hours.ts";
import type { Rule, Target, WrittenAt } from "./rule.ts";

const inTurn = (words: readonly string[], last = "and") =>
  words.length < 2 ? (words[0] ?? "") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
const after = (lead: string, words: string | false | undefined) => (words ? lead + words : "");
const counted = (count: number, unit: string) => `${count} ${unit}${count === 1 ? "" : "s"}`;

function targetInWords({ who, chat, topic, via, sum }: Target): string {
  if (chat && !(who ?? topic ?? via ?? sum)) return `the chat “${chat}”`;
  return [
    via ? { mail: "mail", chat: "chat messages", group: "group chats" }[via] : "anything",
    who && `from “${who}”`,
    chat && `in the chat “${chat}”`,
    topic && `about “${topic}”`,
    sum && `for ${sum.is} ${sum.currency ?? ""}${sum.amount}`,
  ]
    .filter(Boolean)
    .join(" ");
}

const targetsInWords = (targets: readonly Target[]): string => inTurn(targets.map(targetInWords), "or");
export const namesOf = (targets: readonly Target[], last = "and"): string =>
  inTurn(
    targets.map(({ who, chat, topic }) => who ?? (chat ? `the chat “${chat}”` : (topic ?? ""))),
    last,
  );

function daysInWords({ days = [] }: Rule): string {
  const named = [...days].sort().join();
  if (named === "sat,sun") return "weekends";
  if (named === "fri,mon,thu,tue,wed") return "weekdays";
  return inTurn(days.map((day) => day.charAt(0).toUpperCase() + day.slice(1)));
}

export function timeInWords(time: string | number, { at, zone }: WrittenAt, ends = false): string {
  const instant = new Date(time).getTime();
  const { day, minute } = wallTime(instant, zone);
  const year = after(" ", Math.abs(instant - at) > 180 * DAY && String(civil(day).year));
  return (ends && minute === 0 ? `the end of ${shortDate(day - 1)}` : dateAndTime(instant, zone)) + year;
}

function whenInWords(rule: Rule, writing: WrittenAt): string {
  const { hours, outside, from, until } = rule;
  const weekly = [hours && `from ${hours.from} to ${hours.to}`, rule.days && `on ${daysInWords(rule)}`]
    .filter(Boolean)
    .join(" ");
  return (
    after(outside ? ", at all times but " : ", ", weekly) +
    after(", from ", from && timeInWords(from, writing)) +
    after(", until ", until && timeInWords(until, writing, true))
  );
}

const NTH = ["first", "second", "third", "fourth", "last"];

function scheduleInWords(rule: Rule, writing: WrittenAt): string {
  const { at = "", repeat, until } = rule;
  if (!repeat) return `on ${timeInWords(at, writing)}`;
  const { unit, every, times, date, nth } = repeat;
  const days = rule.days && `${nth ? `the ${NTH[nth - 1]} ` : ""}${daysInWords(rule)}`;
  const next = nextAfter(rule, writing.at, writing.zone);
  return (
    `every ${every === 1 ? unit : counted(every, unit)}` +
    after(" on ", days || (date ? (date === 31 ? "its last day" : `day ${date}`) : "")) +
    ` at ${inTurn(times)}` +
    after(", until ", until && timeInWords(until, writing, true)) +
    after(", next on ", next !== null && timeInWords(next, writing))
  );
}

const leadInWords = (minutes = 0) =>
  minutes % 1440 === 0
    ? counted(minutes / 1440, "day")
    : minutes % 60 === 0
      ? counted(minutes / 60, "hour")
      : counted(minutes, "minute");

export function sayBack(rule: Rule, writing: WrittenAt): string {
  const { effect, about, except, text, anyHour, at = "" } = rule;
  const what = (targetsInWords(about) || "anything") + after(", except ", targetsInWords(except));
  const when = whenInWords(rule, writing);
  const atNight = anyHour ? "at any hour" : "outside quiet hours";
  switch (effect) {
    case "leave-alone":
      return `I will say nothing of ${what}${when}.`;
    case "never-push":
      return `I will leave a note, and never push, for ${what}${when}.`;
    case "wait":
      return `I will hold back ${about.length > 0 ? what : what.replace("anything", "everything")}${when}.`;
    case "always-push":
      return `Where I would have left a note I will push, ${atNight}, for ${what}${when}.`;
    case "vip":
      return `I will push what I notice once it has settled, ${atNight}, for ${what}${when}.`;
    case "right-away":
      return `I will push ${rule.once ? "once, " : ""}right away, ${atNight}, for ${what}${when}.`;
    case "lead":
      return `I will tell you ${leadInWords(rule.leadMinutes)} before it is due, for ${what}${when}.`;
    case "remind":
      return `I will remind you ${scheduleInWords(rule, writing)}${after(": ", text && `“${text}”`)}.`;
    case "loose-ends":
      return `I will send your loose ends, if there are any, ${scheduleInWords(rule, writing)}.`;
    case "group":
      return `“${text}” takes in ${namesOf(about)}.`;
    case "await": {
      const morning = wallTime(Date.parse(at), writing.zone).minute === 0 ? " the next morning" : " then";
      const silence = `If nothing has come from ${namesOf(about, "or")}${after(" about ", about[0]?.topic && `“${about[0].topic}”`)}`;
      return `${silence} by ${timeInWords(at, writing, true)}, I will ${rule.push ? "push" : "leave a note"}${morning}${after(": ", text && `“${text}”`)}.`;
    }
  }
}
