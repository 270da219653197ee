import { fire, nextFiringAt } from "../../drives/fire.ts";
import { caughtUp } from "../../drives/waking/catch-up.ts";
import { NO_AGENT } from "../../drives/waking/reflexes.ts";
import { stableId } from "../../events/stable-id.ts";
import { addSignal, closeSignal } from "../../store/drives/signals.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import type { Wake } from "../edges/agent.ts";
import type { SpeakingContext, StateContext } from "../moment.ts";
import { worldOf } from "../sense.ts";
import { wakeOnDemand } from "../turns/on-demand.ts";
import { checklistFor } from "./checklist.ts";
import { REFLEXES } from "./reflexes.ts";

export const nextSignalAt = (moment: StateContext): number => nextFiringAt(moment.drives, moment.now, worldOf(moment));

/** The id of the drives' latest wake. */
export const wakeIdOf = ({ store, drives }: StateContext): string =>
  stableId("wake", store.owner, drives.lastWake?.startedAt ?? 0, drives.spent.wakes);

/** The drives forget a wake that has timed out, so the outbox keeps its follow-ups too. */
export type WakeAct = Wake & { followUps?: string[] };

/** Writes down the wake that the drives have just begun, and returns its id. */
export async function beginWake(moment: StateContext, wake: Pick<Wake, "signals" | "prompt">): Promise<string> {
  const { signals, prompt } = wake;
  const checklist = await checklistFor(
    moment,
    signals.map(({ signal }) => signal),
    worldOf(moment).drives,
  );
  const { followUps } = moment.drives.wake ?? {};
  const payload: WakeAct = { id: wakeIdOf(moment), at: moment.now, signals, prompt: prompt + checklist, followUps };
  await addToOutbox(moment.store, { key: payload.id, at: moment.now, kind: "wake", payload });
  return payload.id;
}

/** Records each due signal, runs its reflex and begins any wake. True when that wrote down something more to do. */
export async function fireDrives(moment: SpeakingContext): Promise<boolean> {
  const { store, now } = moment;
  const { state, signals, wake } = fire(moment.drives, now, worldOf(moment));
  const ending = signals.length > 0 ? caughtUp(moment.drives, now, worldOf(moment)).tracks : {};
  moment.drives = state;
  // With no outside agent to wake, an anomaly is a turn of Insula's own.
  const anomaly =
    moment.mind.model && !moment.mind.agent ? signals.find(({ signal }) => signal === "uncanny") : undefined;
  if (anomaly) {
    Object.assign(anomaly, { woke: true, reason: anomaly.reason.replace(NO_AGENT, "").trim() });
    await wakeOnDemand(moment, "uncanny", anomaly.reason);
  }
  for (const { signal, forced, woke, reason } of signals) {
    const outcome = ending[signal]?.outcome;
    if (outcome) await closeSignal(store, signal, outcome);
    await addSignal(store, { at: now, signal, forced, woke, reason });
    moment.mindEvents.push({ type: "signal", at: now, signal, forced, woke });
    await REFLEXES.get(signal)?.(moment);
  }
  if (!wake) return anomaly !== undefined;
  await beginWake(moment, wake);
  return true;
}
