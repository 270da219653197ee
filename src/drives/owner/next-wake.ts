import { DAY } from "../../events/time.ts";
import { fire, nextFiringAt } from "../fire.ts";
import type { DriveState } from "../state.ts";
import type { DriveWorld } from "../table.ts";

const MOST_FIRINGS_AHEAD = 300;

/** When the drives next wake the agent if nothing else happens, or Infinity if not within a day of their resuming. */
export function nextWakeAt(stored: DriveState, now: number, world: DriveWorld): number {
  const untilAt = Math.max(now, stored.quietEndsAt ?? now) + DAY;
  let [state, at] = [stored, now];
  for (let firings = 0; world.hasAgent && at <= untilAt && firings < MOST_FIRINGS_AHEAD; firings += 1) {
    at = nextFiringAt(state, at, world);
    const fired = fire(state, at, world);
    if (fired.wake) return at;
    state = fired.state;
  }
  return Infinity;
}
