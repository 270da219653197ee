import { type Cause, feel } from "../drives/feel.ts";
import { fire, nextFiringAt } from "../drives/fire.ts";
import type { DriveWorld } from "../drives/table.ts";
import { stableId } from "../events/stable-id.ts";
import { writeDown } from "../store/outbox.ts";
import { addSignal } from "../store/signals.ts";
import type { Wake } from "./agent.ts";
import type { Moment } from "./moment.ts";
import { REFLEXES } from "./reflexes.ts";

export function worldOf({ settings, mind }: Moment): DriveWorld {
  const { drives, driveRules: rules, seed, zone, quietHours, dailyWakes } = settings;
  return { drives, rules, seed, zone, quietHours, dailyWakes, hasAgent: mind.agent !== undefined };
}

export function sense(moment: Moment, cause: Cause): void {
  moment.drives = feel(moment.drives, cause, moment.now, worldOf(moment));
}

export const nextSignalAt = (moment: Moment): number => nextFiringAt(moment.drives, moment.now, worldOf(moment));

/** Records each due signal, runs its reflex and begins any wake. True when that wrote down something more to do. */
export async function fireDrives(moment: Moment): Promise<boolean> {
  const { store, now } = moment;
  const { state, signals, wake } = fire(moment.drives, now, worldOf(moment));
  moment.drives = state;
  for (const { signal, forced, woke, reason } of signals) {
    await addSignal(store, { at: now, signal, forced, woke, reason });
    moment.happenings.push({ type: "signal", at: now, signal, forced, woke });
    await REFLEXES.get(signal)?.(moment);
  }
  if (!wake) return false;
  const payload: Wake = { id: stableId("wake", store.owner, now, state.spent.wakes), at: now, ...wake };
  await writeDown(store, { key: payload.id, at: now, kind: "wake", payload });
  return true;
}
