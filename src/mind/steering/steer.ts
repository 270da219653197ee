import { checkCause } from "../../drives/feel.ts";
import { BY_HAND, wakeByHand } from "../../drives/waking/by-hand.ts";
import { type DriveEvent, isDriveEvent, parseEvent } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { utc } from "../../events/time.ts";
import { addEntry } from "../../store/said/journal.ts";
import { takeCause } from "../intake/arrivals.ts";
import type { Moment } from "../moment.ts";
import type { ToolMind } from "../port.ts";
import { wakeOnDemand } from "../reasons/on-demand.ts";
import { beginWake, worldOf } from "../waking/signals.ts";
import { driveNamed, runningWake, statusOf } from "./views.ts";

/** The same as posting the event, but it counts at once, however many messages wait in the inbox. */
export function steer(mind: ToolMind, fields: { type: DriveEvent["type"]; [field: string]: unknown }) {
  return mind.change(async (moment) => {
    const event = parseEvent({ ...fields, at: utc(moment.now) });
    checkCause(event, moment.settings.drives);
    if (isDriveEvent(event)) await takeCause(moment, event);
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

export async function wakeNow(moment: Moment): Promise<WakeAnswer> {
  const { mind, store, now } = moment;
  if (!mind.agent && mind.model) return wakeOnDemand(moment, "manual");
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
  const next = wakeByHand(moment.drives, now, worldOf(moment));
  if (next === "spent") return { status: "spent" };
  const running = next === "under-way" ? await runningWake(moment) : null;
  if (running) return { id: running.id, status: "already-running" };
  if (next !== "under-way") moment.drives = next;
  return { id: await beginWake(moment, BY_HAND), status: "queued" };
}
