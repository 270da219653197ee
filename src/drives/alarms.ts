import { MINUTE } from "../events/time.ts";
import { type DriveState, type TrackedDrive, trackedDrives } from "./state.ts";
import type { DriveWorld } from "./table.ts";

/** A cause that stayed away for the longest back-off is a new one, unless it came of acting on the last. */
export function alarm({ drive, track }: TrackedDrive, cause: string, now: number, persists = false): void {
  const awayMs = now - (track.alarmAt ?? now);
  if (!persists && awayMs > drive.backOffMinutes[1] * MINUTE) track.strikes = undefined;
  track.cause = cause;
  track.alarmAt = now;
}

interface InnerAlarm {
  sensor: "errors" | "anomaly";
  cause: string;
  /** The signals whose wake gave rise to it. */
  cameOf?: string[];
}

/** Trouble that Insula found by itself reaches whichever drives listen to that sensor. */
export function raiseAlarm(draft: DriveState, found: InnerAlarm, now: number, world: DriveWorld): void {
  for (const tracked of trackedDrives(draft, world)) {
    const { sense } = tracked.drive;
    if (sense?.kind === "alarm" && sense.sensor === found.sensor)
      alarm(tracked, found.cause, now, found.cameOf?.includes(tracked.signal));
  }
}
