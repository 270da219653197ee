import { wallTime } from "../../events/time.ts";
import type { DriveState } from "../state.ts";
import type { DriveWorld } from "../table.ts";
import { caughtUp } from "../timing/catch-up.ts";
import { wakesToday } from "../timing/due.ts";

export const BY_HAND = {
  signals: [{ signal: "manual", pressure: 1, forced: false, reason: "Your owner asked for this wake." }],
  prompt:
    "Insula woke you because your owner asked it to.\n\nLook over your work, and see to whatever needs you." +
    "\n\nIf nothing needs your owner, tell them nothing.",
};

/** The owner's own wake passes quiet mode and releases no drive. It is counted, and is still one at a time. */
export function wakeByHand(state: DriveState, now: number, world: DriveWorld): DriveState | "under-way" | "spent" {
  const draft = caughtUp(state, now, world);
  const wakes = wakesToday(draft, now, world.zone);
  if (draft.wake) return "under-way";
  if (wakes >= world.dailyWakes) return "spent";
  return {
    ...draft,
    spent: { day: wallTime(now, world.zone).day, wakes: wakes + 1 },
    wake: { startedAt: now, carried: [], followUps: [], before: draft.lastWake },
    lastWake: { startedAt: now, why: "You asked for it." },
  };
}
