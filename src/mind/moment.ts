import { type DriveState, restingDrives } from "../drives/state.ts";
import { saveDrives, storedDrives } from "../store/drives/minds.ts";
import { inTransaction, type Store } from "../store/store.ts";
import type { Job } from "./edges/lanes.ts";
import type { Happening, Mind, Settings } from "./mind.ts";

/** The mind at one instant, inside one transaction. */
export interface Moment {
  /** Its own store is out of reach: a query on that would wait for this transaction, for ever. */
  readonly mind: Omit<Mind, "store">;
  readonly store: Store;
  readonly settings: Settings;
  readonly now: number;
  /** Saved at the end, if replaced. */
  drives: DriveState;
  /** Announced and queued only after the commit. */
  readonly happenings: Happening[];
  readonly jobs: Job[];
}

export async function inMoment<Result>(
  mind: Mind,
  now: number,
  work: (moment: Moment) => Promise<Result>,
): Promise<Result> {
  const happenings: Happening[] = [];
  const jobs: Job[] = [];
  const result = await inTransaction(mind.store, async (store) => {
    const stored = await storedDrives(store);
    const drives = stored ?? restingDrives(now);
    const moment: Moment = { mind, store, settings: mind.settings, now, drives, happenings, jobs };
    const result = await work(moment);
    if (moment.drives !== stored) await saveDrives(store, moment.drives);
    return result;
  });
  for (const happening of happenings) mind.watch?.(happening);
  for (const job of jobs) mind.lanes.queue(job);
  return result;
}
