import { checkDriveEvent } from "../../drives/inputs.ts";
import { BY_HAND, promptByHand, wakeByHand } from "../../drives/waking/by-hand.ts";
import { type DriveEvent, isDriveEvent, parseEvent } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { utc } from "../../events/time.ts";
import { addEntry } from "../../store/said/journal.ts";
import type { ToolMind } from "../access.ts";
import type { StateContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";
import { sense, worldOf } from "../sense.ts";
import { wakeOnDemand } from "../turns/on-demand.ts";
import { beginWake, wakeIdOf } from "./signals.ts";
import { completeAdmittedWake } from "./unanswered.ts";
import { driveNamed, statusOf } from "./views.ts";

/** The same as posting the event, but it counts at once, however many messages wait in the inbox. */
export function steer(mind: ToolMind, fields: { type: DriveEvent["type"]; [field: string]: unknown }) {
  return mind.change(async (moment) => {
    const event = parseEvent({ ...fields, at: utc(moment.now) });
    checkDriveEvent(event, worldOf(moment).drives);
    if (isDriveEvent(event)) await takeDriveEvent(moment, event);
  });
}

export async function setQuiet(mind: ToolMind, hours: number) {
  await steer(mind, { type: "quiet", hours });
  const { quiet_mode, quiet_until } = await mind.look(statusOf);
  return { quiet_mode, quiet_until };
}

/** `fired` is false when the pressure is short of 1, or quiet mode, the least gap or a running wake holds it. */
export async function boost(mind: ToolMind, name: string, amount?: number) {
  const before = await mind.look((moment) => driveNamed(moment, name));
  await steer(mind, { type: "boost", signal: name, amount });
  const { signal, pressure, emissions, next_firing } = await mind.look((moment) => driveNamed(moment, name));
  return { signal, pressure, fired: emissions > before.emissions, next_firing };
}

export type WakeAnswer = { id: string; status: "queued" | "already-running" | "nobody-to-wake" } | { status: "spent" };

export async function wakeNow(moment: StateContext, words?: string): Promise<WakeAnswer> {
  const { mind, store, now } = moment;
  const about = cleaned(words ?? "").trim() || undefined;
  if (!mind.agent && mind.model) return wakeOnDemand(moment, "manual", about);
  if (!mind.agent) {
    const id = stableId("manual", store.owner, now);
    await addEntry(store, {
      id,
      at: now,
      wake: "manual",
      whyILooked: "You asked for a wake.",
      whatINoticed: "No agent is connected.",
      why: "There was nobody to wake.",
    });
    return { id, status: "nobody-to-wake" };
  }
  const next = wakeByHand(moment.drives, about, now, worldOf(moment));
  moment.drives = next.state;
  if (next.status === "spent") return { status: "spent" };
  if (next.status === "under-way") return { id: wakeIdOf(moment), status: "already-running" };
  const id = await beginWake(moment, { signals: [BY_HAND], prompt: promptByHand(next.state.wake?.asked) });
  return { id, status: "queued" };
}

export async function takeDriveEvent(moment: StateContext, event: DriveEvent) {
  if (event.type === "outcome") await completeAdmittedWake(moment);
  sense(moment, event);
}
