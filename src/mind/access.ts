import type { Event } from "../events/event.ts";
import type { MindEvent } from "./mind.ts";
import type { Moment } from "./moment.ts";

/** One owner's mind as the port and the agent's tools reach it, wherever its steps are run. */
export interface MindAccess {
  now(): number;
  /** Resolves once the events are on disk, and makes a step due. On a UsageError, none was stored. */
  receive(events: readonly Event[], options?: { history: boolean }): Promise<IngestCounts>;
  /** Reads, in one transaction, after the step that earlier calls made due. */
  look<Result>(work: (moment: Moment) => Promise<Result> | Result): Promise<Result>;
  /** The same for work that writes. It makes a step due, and on an error changes nothing. */
  change<Result>(work: (moment: Moment) => Promise<Result> | Result): Promise<Result>;
  /** Returns a function that ends the watch. */
  watch(watcher: (mindEvent: MindEvent) => void): () => void;
}

/** As much of it as a tool needs. */
export type ToolMind = Pick<MindAccess, "look" | "change" | "watch">;

export interface IngestCounts {
  accepted: number;
  duplicates: number;
}
