import { checkDriveEvent } from "../../drives/inputs.ts";
import { nextWakeAt } from "../../drives/owner/next-wake.ts";
import { driveStatus } from "../../drives/owner/status.ts";
import { utc, wallTime } from "../../events/time.ts";
import { waitingFollowUps } from "../../store/drives/follow-ups.ts";
import { lastSignals } from "../../store/drives/signals.ts";
import { lastOwnWake } from "../../store/mind/turns.ts";
import { openActs } from "../../store/said/outbox.ts";
import type { StateContext } from "../moment.ts";
import { worldOf } from "../sense.ts";
import { wakeIdOf } from "./signals.ts";

export const TIMER_MINUTES = 30;
const FOLLOW_UPS_SHOWN = 20;

/** What an agent may know of its own state. It holds no message's text. */
export async function statusOf(moment: StateContext) {
  const { drives, store, settings, now } = moment;
  const world = worldOf(moment);
  const followUps = await waitingFollowUps(store);
  const wakeAt = nextWakeAt(drives, now, world);
  const heldUntil = Math.max(drives.quietEndsAt ?? now, drives.talkEndsAt ?? now);
  const followUpAt = world.hasAgent ? Math.max(followUps[0]?.dueAt ?? Infinity, heldUntil) : Infinity;
  const nextAt = Math.min(wakeAt, followUpAt);
  const own = !world.hasAgent && moment.mind.model && (await lastOwnWake(store, now));
  return {
    now: utc(now),
    time_zone: settings.zone,
    has_agent: world.hasAgent,
    ...driveStatus(drives, now, world),
    ...(own && { last_wake: utc(own.startsAt), last_wake_reason: `A wake of Insula's own: ${own.reason}.` }),
    /** If nothing else happens. */
    next_wake: nextAt === Infinity ? null : utc(nextAt),
    /** How often a 30-minute timer has gone off since local midnight. */
    timer_wakes_today: Math.floor(wallTime(now, settings.zone).minute / TIMER_MINUTES) + 1,
    follow_ups_waiting: followUps.length + (drives.followUps?.length ?? 0),
    follow_ups: followUps.slice(0, FOLLOW_UPS_SHOWN).map(({ dueAt, about }) => ({ at: utc(dueAt), about })),
  };
}

export type DriveStatus = Awaited<ReturnType<typeof statusOf>>;

/** Throws a UsageError for a signal that has no drive. */
export function driveNamed(moment: StateContext, typed: string) {
  const signal = typed.toLowerCase();
  checkDriveEvent({ type: "boost", at: moment.now, signal }, worldOf(moment).drives);
  const drive = driveStatus(moment.drives, moment.now, worldOf(moment)).drive_pressures[signal];
  if (!drive) throw new Error(`The status leaves out the drive "${signal}".`);
  return { signal, ...drive };
}

/** A signal's last firings, newest first. */
export async function historyOf(moment: StateContext, typed: string, most: number) {
  const { signal, pressure, emissions, last_emitted, last_outcome } = driveNamed(moment, typed);
  const rows = await lastSignals(moment.store, signal, most);
  return {
    signal,
    current_pressure: pressure,
    emission_count: emissions,
    last_emitted,
    last_outcome,
    emissions: rows.map(({ at, outcome, ...row }) => ({
      at: utc(at),
      ...row,
      // The latest firing's outcome may still be replaced, so the drive holds it until it next fires.
      outcome: utc(at) === last_emitted ? last_outcome : outcome,
    })),
  };
}

export type History = Awaited<ReturnType<typeof historyOf>>;

/** The wake that is queued or under way. One that the agent only admitted is under way until its outcome is in. */
export async function runningWake(moment: StateContext) {
  const { wake, lastWake } = moment.drives;
  if (!wake) return null;
  const id = wakeIdOf(moment);
  const act = (await openActs(moment.store)).find(({ key }) => key === id);
  const state = act?.status === "waiting" ? "queued" : wake.admittedAt === undefined ? "running" : "admitted";
  return { id, at: utc(wake.startedAt), state, why: lastWake?.why ?? "" };
}

/** Each drive's pressure, which tells nothing of the owner's life. */
export function pressures(moment: StateContext): Record<string, number> {
  const drives = Object.entries(driveStatus(moment.drives, moment.now, worldOf(moment)).drive_pressures);
  return Object.fromEntries(drives.map(([signal, { pressure }]) => [signal, Number(pressure.toFixed(2))]));
}
