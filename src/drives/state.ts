import type { Outcome } from "../events/event.ts";
import type { Baselines } from "./baselines/anomalies.ts";
import type { Habits } from "./baselines/drift.ts";
import type { SensorReading } from "./baselines/readings.ts";
import { type Drive, type DriveWorld, named } from "./table.ts";

/** What a drive has to tell the agent. It is kept until a wake has carried it. */
export interface News {
  dueAt?: number;
  /** How many words the gate has let through, and whether one was a push. */
  words?: number;
  pushed?: boolean;
  /** When calendar entries start. */
  meetings?: number[];
  /** What a check printed. */
  output?: string;
}

/** The lines of the checklist that ask to be seen every so many minutes. */
export interface Pace {
  minutes: number;
  items: string[];
}

/** One drive's part of the state. It holds no number from the table, so the settings may change under it. */
export interface Track {
  /** When it last fired, or was first known. */
  cycleAt: number;
  fired?: true;
  emissions: number;
  /** The pressure as it stood at `pressureAt`. Any later one follows from it in closed form. */
  pressure: number;
  pressureAt: number;
  putOffAt?: number;
  /** When it last woke the agent, or was first known. */
  heardAt: number;
  /** Its sensor's lowest value since it last woke the agent. */
  lowest?: number;
  /** When the oldest item that it has not fired for arrived. */
  newAt?: number;
  /** When its count last rose. */
  roseAt?: number;
  news?: News;
  /** An alarm or a drift that it has not fired for, in words. */
  cause?: string;
  /** When its latest alarm came. */
  alarmAt?: number;
  /** How often in a row it acted on a cause that persisted, and when it last did. */
  strikes?: number;
  struckAt?: number;
  /** How many dull outcomes stretch its wait, and how many did before this cycle's outcome. */
  stretches?: number;
  stretchesBefore?: number;
  outcome?: Outcome;
  /** A requested boost took it to 1. */
  requested?: true;
  /** It came due while a wake was under way, and waits for that to end. */
  waits?: true;
  /** The reason for a wake that the agent could not be given. */
  owed?: string;
  habits?: Habits;
}

export interface WakeUnderWay {
  startedAt: number;
  admittedAt?: number;
  /** The signals that it carries, highest priority first. A rider has no reason to be tried again. */
  carried: { signal: string; reason?: string; outcome?: Outcome; news?: News }[];
  followUps: string[];
  asked?: string[];
  /** The last wake again, should this one never arrive. */
  before?: DriveState["lastWake"];
}

/**
 * Plain JSON. Only a cause, a firing or a deadline changes it, never the mere passing of time.
 * Every instant in it has a name that ends in `At`, by which a clock that was set back finds them.
 */
export interface DriveState {
  changedAt: number;
  tracks: Record<string, Track>;
  readings: Record<string, SensorReading>;
  baselines: Baselines;
  emissions: number;
  quietEndsAt?: number;
  /** Until when the owner is taken to be talking with the agent. */
  talkEndsAt?: number;
  wake?: WakeUnderWay;
  lastWake?: { startedAt: number; why: string };
  /** The wakes spent on one local day. */
  spent: { day: number; wakes: number };
  /** Deliveries that failed in a row. */
  down?: { failures: number; retryAt: number };
  followUps?: string[];
  /** The words of wakes by hand that no wake has carried yet. */
  asked?: string[];
  /** When a message or a calendar entry last came in. */
  arrivalAt?: number;
  /** The starts of the calendar entries that the drives have taken in. */
  meetings?: number[];
  paces?: Pace[];
}

export const restingDrives = (now: number): DriveState => ({
  changedAt: now,
  tracks: {},
  readings: {},
  baselines: {},
  emissions: 0,
  spent: { day: 0, wakes: 0 },
});

export const restingTrack = (now: number): Track => ({
  cycleAt: now,
  emissions: 0,
  pressure: 0,
  pressureAt: now,
  heardAt: now,
});

/** A drive with all that the state knows of it. */
export interface TrackedDrive {
  signal: string;
  drive: Drive;
  track: Track;
  reading: SensorReading | undefined;
}

export const trackedDrives = (state: DriveState, world: DriveWorld): TrackedDrive[] =>
  Object.entries(world.drives).map(([signal, drive]) => ({
    signal,
    drive,
    track: named(state.tracks, signal) ?? restingTrack(state.changedAt),
    reading: drive.sense ? named(state.readings, drive.sense.sensor) : undefined,
  }));

/**
 * A copy with one track for each drive in the table. Its own fields and its tracks' may be assigned to;
 * anything deeper is shared with the original, and must be replaced whole.
 */
export function draftOf(state: DriveState, world: DriveWorld): DriveState {
  const tracks: Record<string, Track> = {};
  for (const { signal, track } of trackedDrives(state, world)) tracks[signal] = { ...track };
  return { ...state, tracks };
}
