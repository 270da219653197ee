// `sources` owns the accounts and files that Insula polls, each as a `Listener`. A source may use the network, the
// disk and `readers`. It hands back events and a cursor, and never touches Insula's store. This file has what they
// share.
import { UsageError } from "../events/errors.ts";
import type { Event } from "../events/event.ts";
import { stableId } from "../events/stable-id.ts";
import { HOUR, SECOND } from "../events/time.ts";
import type { PollResult } from "../mind/edges/listener.ts";
import type { ReadResult } from "../readers/result.ts";

/** What a source needs to know of the owner. */
export interface SourceSettings {
  zone: string;
  /** Nothing older is fetched. */
  keepDays: number;
}

/** Why a source cannot be read, in words for the owner: no password, no secret address and no message text. */
export class SourceFault extends UsageError {
  readonly how: { needsOwner?: boolean; retryAfterMs?: number };

  constructor(message: string, how: SourceFault["how"] = {}) {
    super(message);
    this.how = how;
  }
}

/** Providers lock an account after a few wrong tries, so a refused login is left for an hour. */
export const REFUSED_LOGIN = { needsOwner: true, retryAfterMs: HOUR };

/** Enough to ride out a server's restart, or a laptop that wakes before its network does. */
export const QUICK_RETRIES_MS = [2, 4, 8, 15, 30].map((seconds) => seconds * SECOND);

/** Enough of a digest to see that a password has changed, and too little to find it by. */
export const loginMark = (password = ""): string => stableId(password).slice(0, 4);

export function failed(error: unknown): PollResult {
  if (error instanceof SourceFault) return { status: "failed", detail: error.message, ...error.how };
  throw error;
}

/** What others wrote. A file or a server can give no instruction, dose or reading. */
export const eventsIn = (results: Iterable<ReadResult>): Event[] =>
  [...results].flatMap((result) =>
    "event" in result && ["message", "calendar"].includes(result.event.type) ? result.event : [],
  );

export const splitAt = (at: number, events: Event[]) => ({
  earlier: events.filter((event) => event.at < at),
  events: events.filter((event) => event.at >= at),
});
