// Instructions that come with nobody waiting for the answer: as events, or from a store that held only their words.

import { UsageError } from "../../events/errors.ts";
import type { EventOf } from "../../events/event.ts";
import { TIMED } from "../../gate/instructions/rule.ts";
import { shortened } from "../../noticing/wording.ts";
import { dueInstructions, type Instruction, instructionWithId } from "../../store/noticed/instructions.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { say } from "../say.ts";
import { meaningOf } from "./answers.ts";
import { parseInstruction, storeInstruction, withdrawInstruction } from "./instructions.ts";
import { type Judge, raiseReminders, saveWithReminders } from "./reminders.ts";

async function show(moment: SpeakingContext, { id, at }: Pick<Instruction, "id" | "at">, text: string): Promise<void> {
  if (moment.settings.showsAnswers) return;
  await say(moment, {
    origin: "health",
    via: "note",
    text,
    subject: `instruction:${id}:${at}`,
    discreet: "An instruction of yours needs a look.",
    entry: {
      wake: "instruction",
      whyILooked: "I read an instruction of yours.",
      whatINoticed: text,
      why: "You may be relying on it.",
    },
  });
}

/** It stays listed with its refusal, so that the owner can mend it. */
const refused = (moment: StoreContext, { id, at, text }: Pick<Instruction, "id" | "at" | "text">, answer: string) =>
  saveWithReminders(moment, {
    id,
    at,
    text,
    rules: [],
    answer,
    keptAt: at,
    zone: null,
    dueAt: null,
    endsAt: Number.POSITIVE_INFINITY,
  });

export async function takeInstruction(moment: SpeakingContext, event: EventOf<"instruction">): Promise<void> {
  const known = await instructionWithId(moment.store, event.id);
  if (known?.text === event.text && known.at === event.at) return;
  try {
    const { understood, known } = await parseInstruction(moment, event);
    await storeInstruction(moment, event, understood, known);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    await withdrawInstruction(moment, event.id);
    await refused(moment, event, error.message);
    await show(moment, event, `I am not keeping to “${shortened(event.text, 200)}”. ${error.message}`);
  }
}

/** Names and clashes are not asked about, since it has been binding as it is. Its reminders start from now. */
async function readAgain(moment: SpeakingContext, instruction: Instruction): Promise<void> {
  const { meansTheSame } = await import("../../gate/instructions/earlier.ts");
  const quoted = `“${shortened(instruction.text, 200)}”`;
  try {
    const { rules } = (await parseInstruction(moment, instruction)).understood;
    if (rules.length === 0) throw new UsageError("It only takes back another instruction. Remove that one.");
    const answer = meaningOf(moment, rules);
    await saveWithReminders(moment, { ...instruction, rules, answer, keptAt: moment.now });
    const isOver = rules.every(
      ({ effect, at, until }) => Date.parse((TIMED.includes(effect) ? (at ?? until) : until) ?? "") <= moment.now,
    );
    if (!isOver && !meansTheSame(instruction.text, rules))
      await show(moment, instruction, `Since the upgrade I read your instruction ${quoted} differently. ${answer}`);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    await refused(moment, instruction, error.message);
    await show(moment, instruction, `Since the upgrade your instruction ${quoted} binds nothing. ${error.message}`);
  }
}

/** The step's duty. */
export async function keepInstructions(moment: SpeakingContext, judge: Judge): Promise<void> {
  for (const instruction of await dueInstructions(moment.store, moment.now))
    await (instruction.answer === null ? readAgain(moment, instruction) : raiseReminders(moment, instruction, judge));
}
