// What the owner tells Insula in plain English. The oracle is told what they meant.
import { DAY, HOUR, MINUTE } from "../../src/events/time.ts";
import { instruct, withdrawInstruction } from "../../src/mind/instructions/instructions.ts";
import type { Meaning } from "../oracle/rules.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";
import { addressOf, PEOPLE } from "./stories.ts";

interface Instruction {
  words: string;
  /** Tells the oracle that it stands, and returns what tells it that it has been removed. */
  stands(at: number): () => void;
  /** Without one, it is never removed. */
  removedAfterMs?: number;
}

function give(
  { timeline, machine, oracle, tempt }: WorldContext,
  { words, stands, removedAfterMs }: Instruction,
): void {
  async function remove(id: string, removed: () => void): Promise<void> {
    tempt();
    const answer = await machine.change((moment) => {
      oracle.onCommit(removed);
      return withdrawInstruction(moment, id);
    });
    if (answer === undefined) timeline.after(HOUR, () => remove(id, removed));
  }
  tempt();
  void machine.change(async (moment) => {
    const { id } = await instruct(moment, words);
    oracle.onCommit(() => {
      const removed = stands(moment.now);
      if (removedAfterMs !== undefined) timeline.after(removedAfterMs, () => remove(id, removed));
    });
  });
}

function setReminder(stage: WorldContext, count: number): void {
  const { oracle, dice } = stage;
  const about = `water plant ${count}`;
  if (dice.chance(0.25)) {
    const time = dice.pick(["01:30", "02:15", "06:30", "13:30", "23:45"]);
    const stands = (at: number) => oracle.reminders.everyDay(about, time, at);
    give(stage, { words: `Remind me every day at ${time} to ${about}`, stands, removedAfterMs: 8 * DAY });
  } else {
    const minutes = dice.span(5, 48 * 60);
    const stands = (at: number) => oracle.reminders.once(about, at + minutes * MINUTE);
    const removedAfterMs = dice.chance(0.2) ? dice.span(MINUTE, DAY) : undefined;
    give(stage, { words: `Remind me in ${minutes} minutes to ${about}`, stands, removedAfterMs });
  }
}

function giveRule(stage: WorldContext, count: number): void {
  const { oracle, dice } = stage;
  // Each is over before its sender's turn comes again, so no two clash.
  const who = addressOf(PEOPLE[count % PEOPLE.length] ?? "");
  const from = dice.between(8, 17);
  const [words, meaning] = dice.pick<[string, Meaning]>([
    [`Leave ${who} alone`, { effect: "silent", who }],
    [`Don't push me about ${who}`, { effect: "no push", who }],
    [`Tell me right away if ${who} writes`, { effect: "right away", who }],
    [
      `No notifications between ${from}:00 and ${from + 3}:${10 + (count % 50)}`,
      { effect: "hours", from, to: from + 3 },
    ],
  ]);
  give(stage, { words, stands: () => oracle.rules.given(meaning), removedAfterMs: dice.between(DAY, 8 * DAY) });
}

export function giveInstructions(stage: WorldContext): void {
  let [reminders, rules] = [100, 0];
  nowAndThen(stage, 2 * DAY, () => setReminder(stage, reminders++));
  nowAndThen(stage, 2 * DAY, () => giveRule(stage, rules++));
}
