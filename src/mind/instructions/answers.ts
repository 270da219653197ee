// What the owner is told of an instruction that binds.

import { isNamed, membersOf } from "../../gate/instructions/fitting.ts";
import { groupsToAsk, isMany, type KnownSender, whoIn } from "../../gate/instructions/names.ts";
import { LOUDER, type Rule } from "../../gate/instructions/rule.ts";
import { sayBack } from "../../gate/instructions/say-back.ts";
import { keyOf, wordsOfName } from "../../gate/instructions/vocabulary.ts";
import { isAboutTime } from "../../gate/instructions/wishes.ts";
import { sendersLike } from "../../store/heard/known.ts";
import type { StoreContext, TimeContext } from "../moment.ts";
import { lastWeekUnder } from "./last-week.ts";

export const meaningOf = ({ now, settings }: TimeContext, rules: readonly Rule[]): string =>
  rules.map((rule) => sayBack(rule, { at: now, zone: settings.zone })).join(" ");

async function yetToWrite(
  { store }: StoreContext,
  rules: readonly Rule[],
  all: readonly Rule[],
  known: readonly KnownSender[],
): Promise<string[]> {
  const names = [];
  for (const name of new Set(rules.flatMap(whoIn))) {
    if (isMany(name) || membersOf(name, all).length > 0) continue;
    if (known.some((one) => one.wrote && isNamed(name, one))) continue;
    const [word = ""] = wordsOfName(name).sort((a, b) => b.length - a.length);
    if (!(await sendersLike(store, /^\d+$/.test(word) ? word.slice(-4) : word)).some((one) => isNamed(name, one)))
      names.push(name);
  }
  return names;
}

export async function answerToInstruction(
  moment: StoreContext,
  rules: Rule[],
  standing: Rule[],
  known: readonly KnownSender[],
): Promise<string> {
  const all = [...standing, ...rules];
  const askedBefore = standing.flatMap(whoIn).map(keyOf);
  const groups = [...new Set(rules.flatMap((rule) => groupsToAsk(rule, known, all)))];
  const needsNoticing = rules.some(
    ({ effect }) => effect === "lead" || (LOUDER.includes(effect) && effect !== "right-away"),
  );
  const { proactivity } = moment.settings;
  return [
    meaningOf(moment, rules),
    rules.some(isAboutTime) &&
      "Doses and reminders still come, and so do closing travel and a call for help, unless it names them.",
    ...(await yetToWrite(moment, rules, all, known)).map(
      (name) => `“${name}” has not written yet, and it will hold when they do.`,
    ),
    await lastWeekUnder(moment, rules, standing),
    needsNoticing && proactivity !== "notice" && `Proactivity is ${proactivity}, so this waits until it is notice.`,
    ...groups.map((name) =>
      askedBefore.includes(keyOf(name))
        ? `For now “${name}” is whoever has that in their name.`
        : `Who is “${name}”? For now it is whoever has that in their name. Say “${name.toLowerCase()} is” and then names, addresses or chats.`,
    ),
  ]
    .filter(Boolean)
    .join(" ");
}
