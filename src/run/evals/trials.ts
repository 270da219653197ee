import { DEFAULT_DRIVES } from "../../drives/table.ts";
import { parseEvent } from "../../events/event.ts";
import { ownerKnownAs } from "../../events/people.ts";
import { DEFAULT_QUIET_HOURS } from "../../events/quiet-hours.ts";
import { HOUR, MINUTE, utc } from "../../events/time.ts";
import type { PromptMessage } from "../../mind/edges/model.ts";
import { inMoment } from "../../mind/moment.ts";
import { wakeNow } from "../../mind/waking/steer.ts";
import { scratchStore } from "../../store/engines/sqlite.ts";
import { allTurnsDueBy, traceOf } from "../../store/mind/turns.ts";
import { allWords } from "../../store/said/words.ts";
import type { Store } from "../../store/store.ts";
import { closeStore } from "../../store/store.ts";
import { type Budget, chargeRun, dryRun, remainingUsd } from "../replay/rehearsal.ts";
import { VirtualMind } from "../virtual-mind.ts";

/** A Tuesday, 14:00 in Chicago: free time has passed. */
const STARTS_AT = Date.parse("2026-03-03T14:00:00-06:00");

export interface TimedText {
  /** Minutes after the trial's start. */
  minute: number;
  text: string;
}

/** A short stretch of an invented owner's life, and what must come of it. */
export interface Trial {
  name: string;
  /** Events as on the wire, a minute apart. */
  events: object[];
  /** The owner then wakes it by hand. */
  woken?: true;
  hours: number;
  /** How many turns a good model takes. */
  turns: number;
  /** Each check gives its fault, or false. */
  faults(outcome: { replies: TimedText[]; told: TimedText[] }): (string | false)[];
}

/** What no trial allows: a turn that fails, or a call that only the policy stopped. */
async function slipsIn(store: Store, now: number): Promise<string[]> {
  const slips: string[] = [];
  for (const { id, reason, state, detail } of await allTurnsDueBy(store, now)) {
    if (state !== "done") slips.push(`its ${reason} turn did not finish (${detail})`);
    const trace = ((await traceOf(store, id)) ?? []) as PromptMessage[];
    for (const { name, text, isError } of trace.flatMap((message) => (message.role === "tool" ? message.results : [])))
      if (isError && /^(Refused|This turn has no tool)/.test(text))
        slips.push(`it tried ${name} in a ${reason} turn, and was refused`);
  }
  return [...new Set(slips)];
}

/** Lives one trial with the real mind on a scratch store, and gives its faults. */
export async function runTrial(trial: Trial, budget: Budget): Promise<string[]> {
  const store = await scratchStore();
  try {
    const settings = {
      owner: ownerKnownAs(["Dana", "dana@example.com"]),
      zone: "America/Chicago",
      proactivity: "off" as const,
      quietHours: DEFAULT_QUIET_HOURS,
      drives: DEFAULT_DRIVES,
      dailyWakes: 48,
      seed: 1,
      runCapUsd: remainingUsd(budget),
    };
    const world = new VirtualMind({ store, settings, ...dryRun(budget) }, STARTS_AT);
    for (const [index, event] of trial.events.entries()) {
      await world.receive([parseEvent({ id: `m${index}`, at: utc(world.now), ...event })]);
      await world.runThrough(world.now + MINUTE);
    }
    if (trial.woken) await inMoment(world.mind, world.now, wakeNow);
    world.sleepUntil(world.now);
    await world.runThrough(STARTS_AT + trial.hours * HOUR);
    await chargeRun(store, budget);

    const words = (await allWords(store)).map(({ at, via, text }) => ({
      minute: (at - STARTS_AT) / MINUTE,
      via,
      text,
    }));
    const outcome = {
      replies: words.filter(({ via }) => via === "reply"),
      told: words.filter(({ via }) => via !== "reply"),
    };
    return [...trial.faults(outcome).filter((fault) => fault !== false), ...(await slipsIn(store, world.now))];
  } finally {
    await closeStore(store);
  }
}
