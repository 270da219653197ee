import { z } from "zod";
import { instant, OUTCOMES } from "../../events/event.ts";
import { utc } from "../../events/time.ts";
import { nextReading } from "../baselines/readings.ts";
import { type DriveState, restingTrack, type Track, type TrackedDrive, trackedDrives } from "../state.ts";
import { type DriveWorld, named } from "../table.ts";
import { pressureOf, standingValue } from "../timing/pressure.ts";
import { caughtUp } from "../waking/catch-up.ts";
import { parsedSetting } from "./checked.ts";

const count = z.int().min(0);

const olderDrive = z.object({
  pressure: z.number().min(0),
  emission_count: count.default(0),
  last_emitted: instant.nullish(),
  last_updated: instant.nullish(),
  last_outcomes: z.record(z.string(), z.unknown()).nullish(),
  known_pending: z.object({ actionable_total: count.optional(), total: count.optional() }).nullish(),
});

const olderState = z.object({
  pressures: z.record(z.string(), olderDrive),
  quiet_until: instant.nullish(),
  last_wake: instant.nullish(),
  total_emissions: count.optional(),
});

function trackFrom(signal: string, older: z.output<typeof olderDrive>, now: number): Track {
  const emittedAt = older.last_emitted ?? undefined;
  return {
    ...restingTrack(Math.min(now, emittedAt ?? now)),
    fired: emittedAt === undefined ? undefined : true,
    emissions: older.emission_count,
    pressure: Math.min(1, older.pressure),
    pressureAt: now,
    outcome: OUTCOMES.find((outcome) => outcome === older.last_outcomes?.[signal]),
  };
}

/**
 * Takes the pressures, counts and quiet mode of a parsed interoception.json into the state. Baselines and the day's
 * wakes stay. `skipped` names the file's signals that have no drive here.
 */
export function importOlderState(
  state: DriveState,
  file: unknown,
  now: number,
  world: DriveWorld,
): { state: DriveState; skipped: string[] } {
  const older = parsedSetting(olderState, file, "interoception.json");
  const draft = caughtUp(state, now, world);
  const skipped: string[] = [];
  for (const [key, entry] of Object.entries(older.pressures)) {
    const signal = key.toLowerCase();
    const drive = named(world.drives, signal);
    if (!drive) {
      // The file lists quiet as a drive with a pressure, but only `quiet_until` says whether it is on.
      if (signal !== "quiet") skipped.push(key);
      continue;
    }
    draft.tracks[signal] = { ...trackFrom(signal, entry, now), habits: draft.tracks[signal]?.habits };
    const pending = entry.known_pending?.actionable_total ?? entry.known_pending?.total;
    if (drive.sense?.kind !== "count" || pending === undefined || named(draft.readings, drive.sense.sensor)) continue;
    const reading = nextReading(undefined, pending, false, Math.min(now, entry.last_updated ?? now));
    draft.readings = { ...draft.readings, [drive.sense.sensor]: reading };
  }
  draft.quietEndsAt = older.quiet_until && older.quiet_until > now ? older.quiet_until : undefined;
  draft.emissions = older.total_emissions ?? Object.values(draft.tracks).reduce((sum, one) => sum + one.emissions, 0);
  if (older.last_wake) draft.lastWake = { startedAt: Math.min(now, older.last_wake), why: "Imported." };
  return { state: draft, skipped };
}

// Python reads a "Z" only from 3.11 on.
const stamp = (at: number | undefined): string | null => (at === undefined ? null : utc(at).replace("Z", "+00:00"));

function entryOf(tracked: TrackedDrive, now: number, seed: number) {
  const { signal, drive, track } = tracked;
  const pending = drive.sense?.kind === "count" ? standingValue(tracked, now) : undefined;
  return {
    emission_count: track.emissions,
    known_pending: pending === undefined ? {} : { actionable_total: Math.ceil(pending), total: Math.ceil(pending) },
    last_action: stamp(track.fired && track.cycleAt),
    last_emitted: stamp(track.fired && track.cycleAt),
    last_outcomes: track.outcome ? { [signal]: track.outcome } : {},
    last_updated: stamp(now),
    pressure: pressureOf(tracked, now, seed),
  };
}

/** The state in the shape of interoception.json. */
export function exportOlderState(stored: DriveState, now: number, world: DriveWorld) {
  const state = caughtUp(stored, now, world);
  return {
    anomaly_scores: {},
    last_wake: stamp(state.lastWake?.startedAt),
    output_stats: {},
    pressures: Object.fromEntries(
      trackedDrives(state, world).map((tracked) => [tracked.signal, entryOf(tracked, now, world.seed)]),
    ),
    quiet_until: stamp(now < (state.quietEndsAt ?? -Infinity) ? state.quietEndsAt : undefined),
    total_emissions: state.emissions,
  };
}
