// `sources` owns the accounts and files that Insula polls, each as a `Listener`. A source may use the network, the
// disk and `readers`. It hands back events and a cursor, and never touches Insula's store. This file has what they
// share.
import { UsageError } from "../events/errors.ts";
import type { Event } from "../events/event.ts";
import { stableId } from "../events/stable-id.ts";
import { HOUR, SECOND } from "../events/time.ts";
import type { Heard } from "../mind/edges/listener.ts";
import type { Finding } from "../readers/finding.ts";

/** What a source needs to know of the owner. */
export interface Reach {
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

export function failed(error: unknown): Heard {
  if (error instanceof SourceFault) return { status: "failed", detail: error.message, ...error.how };
  throw error;
}

/** What others wrote. A file or a server can give no instruction, dose or reading. */
export const eventsIn = (findings: Iterable<Finding>): Event[] =>
  [...findings].flatMap((finding) =>
    "event" in finding && ["message", "calendar"].includes(finding.event.type) ? finding.event : [],
  );

export const splitAt = (at: number, events: Event[]) => ({
  earlier: events.filter((event) => event.at < at),
  events: events.filter((event) => event.at >= at),
});
