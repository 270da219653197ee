import type { Event } from "../../events/event.ts";

export type Heard =
  | {
      status: "heard";
      events: Event[];
      /** Plain JSON, handed to the next poll. Left out, the last one stands. */
      cursor?: unknown;
      /** Its messages are stored and never noticed. */
      history?: boolean;
      /** More is waiting, so the next poll is due at once. */
      more?: boolean;
    }
  /** The owner may read `detail`, so it holds no token and no message text. */
  | { status: "failed"; detail: string; retryAfterMs?: number };

/** Something that Insula polls: a sensor, a mailbox, a calendar, a chat. */
export interface Listener {
  /** Its key in the store, and what the owner reads after "the": "pending sensor". */
  name: string;
  /** A digest of where and how it listens. When it changes, the cursor and the failures are dropped. */
  fingerprint: string;
  everyMs: number;
  /** After this long `signal` aborts, and the poll has failed. */
  limitMs: number;
  /** Its failures show in its health alone, since something else tells the owner of the same fault. */
  unannounced?: boolean;
  /** May run again from the same cursor, after a crash. A rejection is a failure, and only a UsageError is quoted. */
  poll(from: { cursor: unknown; now: number; signal: AbortSignal }): Promise<Heard>;
}
