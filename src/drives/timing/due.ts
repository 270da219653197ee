import { quietHoursEndAt } from "../../events/quiet-hours.ts";
import { instantOf, MINUTE, wallTime } from "../../events/time.ts";
import type { DriveState, Felt } from "../state.ts";
import { type DriveWorld, named } from "../table.ts";
import { fullAt, hasItems } from "./pressure.ts";

/** The wait after so many tries in a row: the first, doubling up to the longest. */
export const backOffMs = (tries: number, [first, longest]: readonly [number, number]): number =>
  Math.min(longest, first * 2 ** (tries - 1)) * MINUTE;

/** When a drive that wakes even when calm has gone a max interval without a wake. */
export const floorAt = ({ drive, track }: Felt): number =>
  drive.wakesWhenCalm ? track.heardAt + (drive.maxMinutes ?? Infinity) * MINUTE : Infinity;

export function forcedAt(felt: Felt): number {
  const { drive, track } = felt;
  const floor = floorAt(felt);
  return Math.min(track.cycleAt + (drive.maxMinutes ?? Infinity) * MINUTE, floor > track.cycleAt ? floor : Infinity);
}

/** A new alarm does not wait behind a check that found all calm and woke nobody. */
export function gapEndsAt({ drive, track }: Felt): number {
  const acted = track.struckAt === track.cycleAt || track.heardAt === track.cycleAt;
  const startled = drive.sense?.kind === "alarm" && track.cause && !acted;
  return track.cycleAt + (track.fired && !startled ? drive.gapMinutes * MINUTE : 0);
}

/** When its pressure or its sensor asks it to fire, once a cause that persists has been backed off from. */
function urgedAt(felt: Felt, seed: number): number {
  const { drive, track } = felt;
  const full = fullAt(felt, seed);
  const backedOffAt = track.strikes
    ? (track.struckAt ?? 0) + backOffMs(track.strikes, drive.backOffMinutes)
    : -Infinity;
  if (drive.sense?.kind === "alarm" && track.cause)
    return Math.min(full, Math.max(track.alarmAt ?? track.cycleAt, backedOffAt));
  if (drive.sense?.kind !== "count" || !felt.reading) return full;
  const urged = Math.min(full, (track.newAt ?? Infinity) + drive.sense.newWithinMinutes * MINUTE);
  if (!hasItems(felt, felt.reading.takenAt)) return urged;
  // Items are known to persist only for as long as their reading stands.
  return Math.max(urged, Math.min(backedOffAt, felt.reading.takenAt + drive.sense.standsMinutes * MINUTE));
}

/** Until when the wake under way holds this drive, for a higher one whose outcome is not in. */
function holdEndsAt({ drive }: Felt, { wake }: DriveState, world: DriveWorld): number {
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
export const talkHoldsUntil = ({ drive }: Felt, { talkEndsAt }: DriveState, world: DriveWorld): number =>
  world.hasAgent && !drive.urgent ? (talkEndsAt ?? -Infinity) : -Infinity;

/** For what a reflex must not settle at night, since it would then be lost. */
function byDay(at: number, { drive }: Felt, { changedAt }: DriveState, world: DriveWorld): number {
  if (at === Infinity || drive.wakesInQuietHours) return at;
  return quietHoursEndAt(Math.max(at, changedAt), world.quietHours, world.zone) ?? at;
}

/** The gate has weighed quiet hours for a push already. */
export function newsDueAt(felt: Felt, state: DriveState, world: DriveWorld): number {
  const { dueAt = Infinity, pushed } = felt.track.news ?? {};
  return pushed ? dueAt : byDay(Math.max(dueAt, gapEndsAt(felt)), felt, state, world);
}

/** When this drive fires if nothing else happens. It does not depend on when anyone asks. */
export function dueAt(felt: Felt, state: DriveState, world: DriveWorld): number {
  const { drive, track } = felt;
  if (track.waits && state.wake) return Infinity;
  const wantedAt = Math.min(
    urgedAt(felt, world.seed),
    forcedAt(felt),
    track.requested || track.waits ? track.cycleAt : Infinity,
    track.owed ? (state.down?.retryAt ?? track.cycleAt) : Infinity,
  );
  const holds = [holdEndsAt(felt, state, world), talkHoldsUntil(felt, state, world), state.quietEndsAt ?? -Infinity];
  const at = Math.ceil(
    Math.max(Math.min(Math.max(wantedAt, gapEndsAt(felt)), newsDueAt(felt, state, world)), ...holds),
  );
  return (drive.check || drive.paced) && !track.requested ? byDay(at, felt, state, world) : at;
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
