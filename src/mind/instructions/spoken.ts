// An instruction among the owner's lines, in Chat or on their channel.

import { UsageError } from "../../events/errors.ts";
import { HOUR } from "../../events/time.ts";
import { isNamed } from "../../gate/instructions/fitting.ts";
import { TIMED, Unclear } from "../../gate/instructions/rule.ts";
import { isAddress } from "../../gate/instructions/vocabulary.ts";
import { knownPeople } from "../../store/heard/known.ts";
import type { StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";
import { instruct, instructions, parseInstruction, storeInstruction } from "./instructions.ts";

/** A bare list of people that the owner knows, soon after "Who is work?", is its answer. */
async function answersQuestion(moment: StoreContext, text: string): Promise<string | undefined> {
  const last = (await instructions(moment)).at(-1);
  const [group, other] = last && Date.parse(last.at) > moment.now - HOUR ? last.asks : [];
  if (!group || other) return undefined;
  const { membersIn } = await import("../../gate/instructions/english/statements.ts");
  const known = await knownPeople(moment.store);
  const members = membersIn(text.trim().replace(/\.$/, ""));
  const areKnown = members?.every(({ who }) => !who || isAddress(who) || known.some((one) => isNamed(who, one)));
  return areKnown ? (await instruct(moment, `${group} is ${text}`)).understood : undefined;
}

export type InstructionResult = { bound: boolean; answer: string; isOther?: boolean };

/** With no model, any line may be an instruction. */
export async function tryAsInstruction(moment: StoreContext, text: string): Promise<InstructionResult> {
  try {
    const given = await instruct(moment, text).catch(async (error: unknown) => {
      const understood =
        error instanceof Unclear && !error.draft && text.length < 600 && (await answersQuestion(moment, text));
      if (!understood) throw error;
      return { understood };
    });
    return { bound: true, answer: given.understood };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { bound: false, answer: error.message, isOther: error instanceof Unclear && error.isOther };
  }
}

/** With a model, only a reminder is taken before it: that must be on time, and needs no context. */
export async function tryAsReminder(moment: StoreContext, words: string): Promise<string | undefined> {
  const given = { text: cleaned(words).trim(), at: moment.now };
  try {
    const { understood, known } = await parseInstruction(moment, given);
    const isTimed = understood.rules.length > 0 && understood.rules.every(({ effect }) => TIMED.includes(effect));
    return isTimed ? (await storeInstruction(moment, given, understood, known)).understood : undefined;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
