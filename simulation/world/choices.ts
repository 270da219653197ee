// The owner's buttons, their list of loose ends, and their second thoughts.
import { CHOICES } from "../../src/door/phone.ts";
import { DAY, HOUR, MINUTE } from "../../src/events/time.ts";
import { changeDate, choose, chooseOnNoticing } from "../../src/mind/choices/choices.ts";
import { undo } from "../../src/mind/choices/undo.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";

function maybeUndo({ timeline, machine, oracle, dice, tempt }: WorldContext, id: string): void {
  if (!dice.chance(0.5)) return;
  timeline.after(dice.span(MINUTE, DAY), () => {
    tempt();
    void machine.change(async (moment) => oracle.choices.undoing(id) && undo(moment, id));
  });
}

function pressButton(stage: WorldContext): void {
  const { machine, oracle, dice, tempt } = stage;
  const word = oracle.words.named(oracle.words.lastPushed);
  if (!word) return;
  const [id, choice] = [word.noticing ?? word.id, dice.pick(CHOICES)];
  tempt();
  void machine.change((moment) => {
    oracle.choices.making(id, choice);
    return choose(moment, { word: word.id, choice });
  });
  maybeUndo(stage, id);
}

/** With `citing`, on one that rests on that message. */
export function chooseOnLooseEnd(stage: WorldContext, citing?: string): void {
  const { machine, oracle, dice, tempt } = stage;
  const choice = dice.pick([...CHOICES, "date", "date"] as const);
  tempt();
  void machine.change(async (moment) => {
    const id: string | undefined = dice.pick(oracle.choices.looseEnds(citing));
    if (id === undefined) return;
    oracle.choices.making(id, choice);
    maybeUndo(stage, id);
    if (choice !== "date") return chooseOnNoticing(moment, id, choice, moment.now + dice.span(HOUR, 3 * DAY));
    const date = new Date(moment.now + dice.between(2, 6) * DAY).toISOString().slice(0, 10);
    return changeDate(moment, id, { date, time: dice.pick([undefined, "15:00"]) });
  });
}

export function makeChoices(stage: WorldContext): void {
  nowAndThen(stage, DAY, () => pressButton(stage));
  nowAndThen(stage, DAY, () => chooseOnLooseEnd(stage));
}
