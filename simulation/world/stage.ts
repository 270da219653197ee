import type { Oracle } from "../oracle/oracle.ts";
import type { Dice } from "./dice.ts";
import type { Machine } from "./machine.ts";
import type { Timeline } from "./timeline.ts";

/** What each part of the world is given. */
export interface WorldContext {
  timeline: Timeline;
  machine: Machine;
  oracle: Oracle;
  dice: Dice;
  /** When life stops and the troubles end. */
  endAt: number;
  /** May crash the process within its next few writes. */
  tempt(): void;
}

/** Does something at uneven times, about so far apart, until the end. */
export function nowAndThen(stage: WorldContext, everyMs: number, work: () => unknown): void {
  const { timeline, dice, endAt } = stage;
  timeline.after(dice.between(0, 2 * everyMs), () => {
    if (timeline.now >= endAt) return;
    work();
    nowAndThen(stage, everyMs, work);
  });
}
