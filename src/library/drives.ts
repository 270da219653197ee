import { fire, nextFiringAt } from "../drives/fire.ts";
import { applyInput, checkDriveEvent } from "../drives/inputs.ts";
import { driveStatus } from "../drives/owner/status.ts";
import { type DriveState, restingDrives } from "../drives/state.ts";
import type { DriveWorld } from "../drives/table.ts";
import { UsageError } from "../events/errors.ts";
import { isDriveEvent, parseEvent } from "../events/event.ts";
import { utc } from "../events/time.ts";
import { settingsFrom } from "../settings/load.ts";
import type * as Api from "./api.ts";

export const createDrives: typeof Api.createDrives = ({ now, settings = {}, saved }) => {
  const { drives, driveRules: rules, seed, tz: zone, quietHours, dailyWakes } = settingsFrom(settings);
  const world: DriveWorld = { drives, rules, seed, zone, quietHours, dailyWakes, hasAgent: true };
  let state: DriveState = saved === undefined ? restingDrives(now) : JSON.parse(saved);
  return {
    feel(given, now) {
      const event = parseEvent({ ...given, at: utc(now) });
      if (!isDriveEvent(event)) throw new UsageError("The drives feel a reading, an outcome, a boost or quiet.");
      checkDriveEvent(event, drives);
      state = applyInput(state, event, now, world);
    },
    nextAt: (now) => nextFiringAt(state, now, world),
    fire(now) {
      const fired = fire(state, now, world);
      state = fired.state;
      return fired.wake;
    },
    done(now, outcome) {
      state = applyInput(state, { type: "wake-ended", how: "answered", outcome }, now, world);
    },
    status: (now) => driveStatus(state, now, world),
    save: () => JSON.stringify(state),
  };
};
