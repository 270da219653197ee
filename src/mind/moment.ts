import { type DriveState, restingDrives } from "../drives/state.ts";
import { saveDrives, storedDrives } from "../store/drives/minds.ts";
import { inTransaction, type Store } from "../store/store.ts";
import type { Job } from "./edges/lanes.ts";
import type { ConnectedEdges, MindEvent, MindWith, Settings } from "./mind.ts";

// A function asks for the least of these that it needs, so its signature says how much it can do. Each adds to the last.

export interface TimeContext {
  readonly settings: Settings;
  readonly now: number;
}

/** Reads and writes the owner's rows, inside one transaction. */
export interface StoreContext extends TimeContext {
  readonly store: Store;
}

/** Also knows what is connected, and can move the drives. */
export interface StateContext extends StoreContext {
  readonly mind: ConnectedEdges;
  /** Saved at the end, if replaced. */
  drives: DriveState;
}

/** Can also say something to the owner. */
export interface SpeakingContext extends StateContext {
  /** Announced only after the commit. */
  readonly mindEvents: MindEvent[];
}

/** The mind at one instant, inside one transaction. Only this can hand a job to a lane. */
export interface Moment extends SpeakingContext {
  /** Queued only after the commit. */
  readonly jobs: Job[];
}

export async function inMoment<Result>(
  mind: MindWith,
  now: number,
  work: (moment: Moment) => Promise<Result>,
): Promise<Result> {
  const mindEvents: MindEvent[] = [];
  const jobs: Job[] = [];
  const result = await inTransaction(mind.store, async (store) => {
    const stored = await storedDrives(store);
    const drives = stored ?? restingDrives(now);
    const moment: Moment = { mind, store, settings: mind.settings, now, drives, mindEvents, jobs };
    const result = await work(moment);
    if (moment.drives !== stored) await saveDrives(store, moment.drives);
    return result;
  });
  for (const mindEvent of mindEvents) mind.watch?.(mindEvent);
  for (const job of jobs) mind.lanes.queue(job);
  return result;
}
