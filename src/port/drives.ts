import { exportOlderState, importOlderState } from "../drives/owner/older-state.ts";
import { driveStatus } from "../drives/owner/status.ts";
import type { Moment } from "../mind/moment.ts";
import { worldOf } from "../mind/sense.ts";

/** The drives' own part of the status, which reads no table. */
export const pressures = (moment: Moment) => driveStatus(moment.drives, moment.now, worldOf(moment));

export const exportDrives = (moment: Moment) => exportOlderState(moment.drives, moment.now, worldOf(moment));

/** Returns the file's signals that have no drive here. */
export function importDrives(moment: Moment, file: unknown): string[] {
  const { state, skipped } = importOlderState(moment.drives, file, moment.now, worldOf(moment));
  moment.drives = state;
  return skipped;
}
