import { utc } from "../../events/time.ts";
import { type DriveState, type TrackedDrive, trackedDrives } from "../state.ts";
import type { DriveWorld } from "../table.ts";
import { dueAt, wakesToday } from "../timing/due.ts";
import { shownPressure, standingValue } from "../timing/pressure.ts";
import { caughtUp } from "../waking/catch-up.ts";
import { seesForItself } from "../waking/news.ts";

const utcOrNull = (at: number | undefined): string | null => (at === undefined || at === Infinity ? null : utc(at));

function statusOf(tracked: TrackedDrive, state: DriveState, now: number, world: DriveWorld) {
  const { drive, track } = tracked;
  const value = standingValue(tracked, now);
  const counts = drive.sense?.kind === "count";
  return {
    pressure: shownPressure(tracked, now, world.seed),
    /** The items that wait; for a drive that counts none, 1 while it has an alarm or a drift to tell. */
    pending: counts ? (value ?? 0) + (track.news?.words ?? 0) : Number(track.cause !== undefined),
    emissions: track.emissions,
    last_emitted: utcOrNull(track.fired && track.cycleAt),
    last_outcome: track.outcome ?? null,
    /** Null when only a cause can fire it, or it waits for the wake under way. */
    next_firing: utcOrNull(Math.max(now, dueAt(tracked, state, world))),
    sensor: drive.sense?.sensor ?? null,
    reading: value ?? null,
    /** With no count to read, it must wake the agent to look, like a timer. */
    blind: counts && value === undefined && !seesForItself(tracked, world),
  };
}

/** The drives as the wire shows them, highest priority first. Looking changes nothing. */
export function driveStatus(stored: DriveState, now: number, world: DriveWorld) {
  const state = caughtUp(stored, now, world);
  const quiet = now < (state.quietEndsAt ?? -Infinity);
  const drives = trackedDrives(state, world).sort((a, b) => b.drive.priority - a.drive.priority);
  return {
    quiet_mode: quiet,
    quiet_until: utcOrNull(quiet ? state.quietEndsAt : undefined),
    talking_until: utcOrNull(now < (state.talkEndsAt ?? -Infinity) ? state.talkEndsAt : undefined),
    total_emissions: state.emissions,
    last_wake: utcOrNull(state.lastWake?.startedAt),
    last_wake_reason: state.lastWake?.why ?? null,
    wake_under_way: state.wake !== undefined,
    wakes_today: wakesToday(state, now, world.zone),
    daily_wakes: world.dailyWakes,
    failed_deliveries: state.down?.failures ?? 0,
    next_delivery_try: utcOrNull(state.down && Math.max(now, state.down.retryAt)),
    drive_pressures: Object.fromEntries(
      drives.map((tracked) => [tracked.signal, statusOf(tracked, state, now, world)]),
    ),
  };
}
