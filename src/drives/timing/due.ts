import { quietHoursEndAt } from "../../events/quiet-hours.ts";
import { instantOf, MINUTE, wallTime } from "../../events/time.ts";
import type { DriveState, TrackedDrive } from "../state.ts";
import { type DriveWorld, named } from "../table.ts";
import { fullAt, hasItems } from "./pressure.ts";

/** The wait after so many tries in a row: the first, doubling up to the longest. */
export const backOffMs = (tries: number, [first, longest]: readonly [number, number]): number =>
  Math.min(longest, first * 2 ** (tries - 1)) * MINUTE;

/** When a drive that wakes even when calm has gone a max interval without a wake. */
export const floorAt = ({ drive, track }: TrackedDrive): number =>
  drive.wakesWhenCalm ? track.heardAt + (drive.maxMinutes ?? Infinity) * MINUTE : Infinity;

export function forcedAt(tracked: TrackedDrive): number {
  const { drive, track } = tracked;
  const floor = floorAt(tracked);
  return Math.min(track.cycleAt + (drive.maxMinutes ?? Infinity) * MINUTE, floor > track.cycleAt ? floor : Infinity);
}

/** A new alarm does not wait behind a check that found all calm and woke nobody. */
export function gapEndsAt({ drive, track }: TrackedDrive): number {
  const acted = track.struckAt === track.cycleAt || track.heardAt === track.cycleAt;
  const startled = drive.sense?.kind === "alarm" && track.cause && !acted;
  return track.cycleAt + (track.fired && !startled ? drive.gapMinutes * MINUTE : 0);
}

/** When its pressure or its sensor asks it to fire, once a cause that persists has been backed off from. */
function urgedAt(tracked: TrackedDrive, seed: number): number {
  const { drive, track } = tracked;
  const full = fullAt(tracked, seed);
  const backedOffAt = track.strikes
    ? (track.struckAt ?? 0) + backOffMs(track.strikes, drive.backOffMinutes)
    : -Infinity;
  if (drive.sense?.kind === "alarm" && track.cause)
    return Math.min(full, Math.max(track.alarmAt ?? track.cycleAt, backedOffAt));
  if (drive.sense?.kind !== "count" || !tracked.reading) return full;
  const urged = Math.min(full, (track.newAt ?? Infinity) + drive.sense.newWithinMinutes * MINUTE);
  if (!hasItems(tracked, tracked.reading.takenAt)) return urged;
  // Items are known to persist only for as long as their reading stands.
  return Math.max(urged, Math.min(backedOffAt, tracked.reading.takenAt + drive.sense.standsMinutes * MINUTE));
}

/** Until when the wake under way holds this drive, for a higher one whose outcome is not in. */
function holdEndsAt({ drive }: TrackedDrive, { wake }: DriveState, world: DriveWorld): number {
  let endsAt = -Infinity;
  if (!wake) return endsAt;
  for (const { signal, outcome } of wake.carried) {
    const holder = named(world.drives, signal);
    if (holder && !outcome && holder.priority > drive.priority)
      endsAt = Math.max(endsAt, wake.startedAt + holder.holdMinutes * MINUTE);
  }
  return endsAt;
}

/** Only trouble breaks into the owner's talk with the agent. */
export const talkHoldsUntil = ({ drive }: TrackedDrive, { talkEndsAt }: DriveState, world: DriveWorld): number =>
  world.hasAgent && !drive.urgent ? (talkEndsAt ?? -Infinity) : -Infinity;

/** For what a reflex must not settle at night, since it would then be lost. */
function byDay(at: number, { drive }: TrackedDrive, { changedAt }: DriveState, world: DriveWorld): number {
  if (at === Infinity || drive.wakesInQuietHours) return at;
  return quietHoursEndAt(Math.max(at, changedAt), world.quietHours, world.zone) ?? at;
}

/** The gate has weighed quiet hours for a push already. */
export function newsDueAt(tracked: TrackedDrive, state: DriveState, world: DriveWorld): number {
  const { dueAt = Infinity, pushed } = tracked.track.news ?? {};
  return pushed ? dueAt : byDay(Math.max(dueAt, gapEndsAt(tracked)), tracked, state, world);
}

/** When this drive fires if nothing else happens. It does not depend on when anyone asks. */
export function dueAt(tracked: TrackedDrive, state: DriveState, world: DriveWorld): number {
  const { drive, track } = tracked;
  if (track.waits && state.wake) return Infinity;
  const wantedAt = Math.min(
    urgedAt(tracked, world.seed),
    forcedAt(tracked),
    track.requested || track.waits ? track.cycleAt : Infinity,
    track.owed ? (state.down?.retryAt ?? track.cycleAt) : Infinity,
  );
  const holds = [
    holdEndsAt(tracked, state, world),
    talkHoldsUntil(tracked, state, world),
    state.quietEndsAt ?? -Infinity,
  ];
  const at = Math.ceil(
    Math.max(Math.min(Math.max(wantedAt, gapEndsAt(tracked)), newsDueAt(tracked, state, world)), ...holds),
  );
  return (drive.check || drive.paced) && !track.requested ? byDay(at, tracked, state, world) : at;
}

export const wakesToday = ({ spent }: DriveState, now: number, zone: string): number =>
  spent.wakes > 0 && spent.day === wallTime(now, zone).day ? spent.wakes : 0;

/** What no reflex can settle waits out whatever bars a wake, the day's limit included. */
function nextAllowedAt(state: DriveState, now: number, world: DriveWorld): number {
  if (state.wake || !world.hasAgent || world.dailyWakes === 0) return Infinity;
  const spentOut = wakesToday(state, now, world.zone) >= world.dailyWakes;
  const allowedAt = spentOut ? instantOf({ day: state.spent.day + 1, minute: 0 }, world.zone) : now;
  return Math.max(now, allowedAt, state.down?.retryAt ?? now);
}

export const followUpsDueAt = (state: DriveState, now: number, world: DriveWorld): number =>
  state.followUps?.length
    ? Math.max(nextAllowedAt(state, now, world), state.quietEndsAt ?? now, state.talkEndsAt ?? now)
    : Infinity;

/** Like any wake by hand, these pass quiet mode. */
export const askedDueAt = (state: DriveState, now: number, world: DriveWorld): number =>
  state.asked?.length ? nextAllowedAt(state, now, world) : Infinity;
