// Giving, listing and removing instructions. Every way in ends at `storeInstruction`.

import { Conflict, UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, utc } from "../../events/time.ts";
import { checkedRule, clash, isSameTarget } from "../../gate/instructions/checks.ts";
import type { RuleRemoval } from "../../gate/instructions/english/clauses.ts";
import type { ParsedInstruction } from "../../gate/instructions/english/understand.ts";
import { checkNames, groupsToAsk, isCalled, type KnownSender } from "../../gate/instructions/names.ts";
import { type Rule, ruleOf } from "../../gate/instructions/rule.ts";
import { isGroup, keyOf, phraseStems, surelyIn } from "../../gate/instructions/vocabulary.ts";
import { knownPeople } from "../../store/heard/known.ts";
import {
  type Instruction,
  instructionWithId,
  openedBy,
  reconsider,
  removeInstruction,
  standingInstructions,
} from "../../store/noticed/instructions.ts";
import { noticingRecord } from "../../store/noticed/noticings.ts";
import { markWord, wordWithId } from "../../store/said/words.ts";
import type { StoreContext, TimeContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";
import { answerToInstruction, meaningOf } from "./answers.ts";
import { askedId, dropUntold, saveWithReminders } from "./reminders.ts";

// Anything silenced before this would come back as old news.
const RECONSIDERS_MS = 7 * DAY;
const MOST_STANDING = 500;

export interface ShownInstruction {
  id: string;
  at: string;
  text: string;
  understood: string;
  rules: Rule[];
  /** The groups in it that the owner has yet to explain. */
  asks: string[];
}

/** The owner's instructions, oldest first. A reminder for one time is among them only until it is told or done. */
export async function instructions(moment: StoreContext): Promise<ShownInstruction[]> {
  const { store, now } = moment;
  const standing = await standingInstructions(store, now);
  const all = standing.flatMap(({ rules }) => rules);
  const known = all.some((rule) => groupsToAsk(rule, [], all).length > 0) ? await knownPeople(store) : [];
  const shown = [];
  for (const { id, at, text, rules, answer } of standing) {
    const isForOneTime = rules.length > 0 && rules.every(({ at, effect }) => at && effect !== "loose-ends");
    if (
      isForOneTime &&
      !(await openedBy(store, id)).some(({ cleared, markedDone }) => cleared.length === 0 && !markedDone)
    )
      continue;
    const asks = [...new Set(rules.flatMap((rule) => groupsToAsk(rule, known, all)))];
    const understood = meaningOf(moment, rules) || (answer ?? "");
    // The words of one from the form are its meaning, in which a repeat names its next time.
    const isItsMeaning = text === meaningOf({ ...moment, now: at }, rules);
    shown.push({ id, at: utc(at), text: isItsMeaning ? understood : text, understood, rules, asks });
  }
  return shown;
}

/** False when there is none such. What it has silenced lately goes before the gate again. */
export async function withdrawInstruction(moment: StoreContext, id: string): Promise<boolean> {
  const { store, now } = moment;
  if (!(await instructionWithId(store, id))) return false;
  await removeInstruction(store, id);
  await dropUntold(moment, id);
  await reconsider(store, now - RECONSIDERS_MS, now);
  return true;
}

/** An instruction with some of its rules changed or gone. Its words no longer say what it means, so its meaning stands in. */
async function cutDown(moment: StoreContext, instruction: Instruction, rules: Rule[]): Promise<void> {
  if (rules.length === 0) return void (await withdrawInstruction(moment, instruction.id));
  const gone = instruction.rules.filter((rule) => !rules.includes(rule));
  const opened = await openedBy(moment.store, instruction.id);
  const isOfGone = (id: string) =>
    opened.some(({ noticing }) => gone.some((rule) => askedId(instruction.id, rule, noticing.closesAt ?? 0) === id));
  await dropUntold(moment, instruction.id, isOfGone);
  await saveWithReminders(moment, { ...instruction, rules, text: meaningOf(moment, rules) });
}

/** What is left of a rule. It is the same object where nothing of it is lifted. */
function lifted(rule: Rule, { effects, about, text }: RuleRemoval): Rule[] {
  if (!effects.includes(rule.effect)) return [rule];
  const words = phraseStems(rule.text, ...rule.about.map(({ who }) => who));
  if (text !== undefined)
    return phraseStems(text.replace(/\b(?:the|my)\b/gi, "")).every((stem) => words.includes(stem)) ? [] : [rule];
  // "I'm back" ends the absence, and not the weekends.
  if (about.length === 0)
    return rule.about.length > 0 || (rule.effect !== "loose-ends" && (rule.days ?? rule.hours)) ? [rule] : [];
  const left = rule.about.filter((target) => !about.some((one) => isSameTarget(one, target)));
  return left.length === rule.about.length ? [rule] : left.length > 0 ? [{ ...rule, about: left }] : [];
}

/** Each standing instruction that loses something, with the rules that it is left. */
function losses(
  standing: Instruction[],
  { rules: given, removals, instead }: ParsedInstruction,
): Map<Instruction, Rule[]> {
  const cuts = new Map<Instruction, Rule[]>();
  for (const instruction of standing) {
    let rules = removals.reduce((rules, removal) => rules.flatMap((rule) => lifted(rule, removal)), instruction.rules);
    for (const one of given) {
      if (!instead && rules.some((rule) => clash(rule, one)))
        throw new Conflict(
          `That clashes with “${instruction.text}”, so nothing changes. Remove that one, or say this again with “instead” at its end.`,
        );
      rules = rules.flatMap((rule) =>
        clash(rule, one) ? lifted(rule, { effects: [rule.effect], about: one.about }) : rule,
      );
    }
    if (rules.length !== instruction.rules.length || rules.some((rule, index) => rule !== instruction.rules[index]))
      cuts.set(instruction, rules);
  }
  return cuts;
}

export interface InstructionInput {
  id?: string;
  at: number;
  text: string;
  /** The id of an instruction that it takes the place of. */
  replaces?: string;
}

/** Stores what was understood, and says it back. On a UsageError nothing has been written. */
export async function storeInstruction(
  moment: StoreContext,
  given: InstructionInput,
  understood: ParsedInstruction,
  known: readonly KnownSender[],
): Promise<ShownInstruction> {
  const { store, now } = moment;
  const { rules, remarks } = understood;
  const { at, text, replaces, id = stableId(JSON.stringify(rules)) } = given;
  const standing = (await standingInstructions(store, now)).filter((one) => one.id !== id && one.id !== replaces);
  if (standing.length >= MOST_STANDING)
    throw new UsageError(`There may be ${MOST_STANDING} instructions and reminders at most. Remove some first.`);
  for (const rule of rules) checkNames(rule, known, [...standing.flatMap(({ rules }) => rules), ...rules]);
  if (rules.some((rule, index) => rules.slice(0, index).some((other) => clash(rule, other))))
    throw new Conflict("Its two parts clash, since one silences what the other asks for. Which do you mean?");
  const cuts = losses(standing, understood);
  if (rules.length + cuts.size === 0)
    throw new UsageError("No instruction of yours says that, so there is nothing to take back.");

  const before = await instructionWithId(store, id);
  const isSame = JSON.stringify(before?.rules) === JSON.stringify(rules);
  for (const old of [replaces, isSame ? undefined : id])
    if (old !== undefined && old !== (isSame && id)) await withdrawInstruction(moment, old);
  for (const [instruction, left] of cuts) await cutDown(moment, instruction, left);
  // One that was marked done before its time is wanted again.
  if (isSame) await dropUntold(moment, id);
  const others = standing.flatMap((one) => cuts.get(one) ?? one.rules);
  const answer = [
    ...[...cuts].map(([{ text }, left]) =>
      left.length === 0 ? `I have removed “${text}”.` : `I have taken that out of “${text}”.`,
    ),
    rules.length > 0 && (await answerToInstruction(moment, rules, others, known)),
    ...remarks.map((words) => `I take “${words}” as your reason, which changes nothing.`),
  ]
    .filter(Boolean)
    .join(" ");
  await saveWithReminders(moment, { id, at, text, rules, answer, keptAt: at, zone: null, dueAt: null, endsAt: at });
  await reconsider(store, now - RECONSIDERS_MS, now);
  const asks = [...new Set(rules.flatMap((rule) => groupsToAsk(rule, known, [...others, ...rules])))];
  return { id, at: utc(at), text, understood: answer, rules, asks };
}

/** Throws `Unclear` for words that cannot be kept whole. */
export async function parseInstruction({ store, settings }: StoreContext, { text, at }: InstructionInput) {
  const { understand } = await import("../../gate/instructions/english/understand.ts");
  const known = await knownPeople(store);
  const isKnown = (name: string) => known.some((one) => isCalled(name, one));
  return { understood: understand(text, { at, zone: settings.zone, isKnown }), known };
}

/** An instruction in plain words. One that is not understood is a UsageError, and is not stored. */
export async function instruct(moment: StoreContext, words: string, replaces?: string): Promise<ShownInstruction> {
  const given = { text: cleaned(words).trim(), at: moment.now, replaces };
  const { understood, known } = await parseInstruction(moment, given);
  return storeInstruction(moment, given, understood, known);
}

/** Rules as the form gives them, with no secret left in their words. */
export const checkedRules = ({ now, settings }: TimeContext, rules: readonly Rule[]): Rule[] =>
  rules.map((rule) => {
    const clean = JSON.parse(JSON.stringify(rule), (_, value) => (typeof value === "string" ? cleaned(value) : value));
    return checkedRule(clean, { at: now, zone: settings.zone });
  });

export async function giveRules(
  moment: StoreContext,
  given: readonly Rule[],
  replaces?: string,
): Promise<ShownInstruction> {
  const rules = checkedRules(moment, given);
  const understood = { rules, removals: [], remarks: [], instead: false };
  return storeInstruction(
    moment,
    { text: meaningOf(moment, rules), at: moment.now, replaces },
    understood,
    await knownPeople(moment.store),
  );
}

/** Takes a note off Today, and makes an instruction of where it came from. Undefined for no such word. */
export async function leaveAlone(
  moment: StoreContext,
  id: string,
  what: "sender" | "chat",
): Promise<ShownInstruction | undefined> {
  const { store, now } = moment;
  const word = await wordWithId(store, id);
  if (!word) return undefined;
  const kept = word.noticing && (await noticingRecord(store, word.noticing));
  if (!kept || kept.noticing.sources.length === 0)
    throw new UsageError("That note is not about anyone's message, so there is nobody to leave alone.");
  const { person, title } = kept.noticing.place;
  const name = (what === "chat" && title ? title : person).slice(0, 200);
  // A name is other people's text, and one like "Family" would take in others.
  if (name === person && isGroup(name) && !surelyIn("family").includes(keyOf(name)))
    throw new UsageError("That sender's name would match too much. Give an instruction in your own words.");
  const rules = checkedRules(moment, [
    ruleOf("leave-alone", { about: [what === "chat" && title ? { chat: name } : { who: name }] }),
  ]);
  await markWord(store, word, { done_at: now }, now);
  return storeInstruction(
    moment,
    { text: meaningOf(moment, rules), at: now },
    { rules, removals: [], remarks: [], instead: true },
    [],
  );
}
