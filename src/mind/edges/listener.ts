import type { Chosen } from "../../door/phone.ts";
import type { Event } from "../../events/event.ts";
import type { Contact } from "../../events/people.ts";

/** The owner pressed a button. `chosen` is missing when it had expired. `answer` shows them what came of it. */
export interface Press {
  chosen?: Chosen;
  answer(text: string): Promise<void>;
}

export type PollResult =
  | (Batch & {
      status: "heard";
      /** Plain JSON, handed to the next poll. Left out, the last one stands. */
      cursor?: unknown;
      /** Its messages are stored and never noticed. */
      history?: boolean;
      /** More is waiting, so the next poll is due at once. */
      more?: boolean;
      /** The next poll is due this soon, and not at the usual pace. */
      againInMs?: number;
      /** They take the place of all that were known. */
      contacts?: Contact[];
      /** The agent's checklist, as it now reads. */
      checklist?: string;
      /** Something that was passed over, which the owner should hear of. */
      problem?: string;
      presses?: Press[];
      /** The ids of mail that has been put in the trash or in junk, and of mail that was seen outside them. */
      moved?: { binned: string[]; filed: string[] };
    })
  /** The owner may read `detail`, so it holds no token and no message text. */
  | {
      status: "failed";
      detail: string;
      retryAfterMs?: number;
      /** No retry will mend it, so the owner is told at once. */
      needsOwner?: boolean;
    };

/** Something that Insula polls: a sensor, a mailbox, a calendar, a chat. */
export interface Listener {
  /** Its key in the store, and what the owner reads after "the": "pending sensor". */
  name: string;
  /** A digest of where and how it listens. When it changes, the cursor and the failures are dropped. */
  fingerprint: string;
  /** Changes with the password. The failures are then dropped, and the cursor is kept. */
  login?: string;
  /** The `source` of its messages, or a word for what else it gives. Insula is deaf without such a listener. */
  gives?: string;
  everyMs: number;
  /** The waits after its first failures, which are too common to count. */
  retriesMs?: readonly number[];
  /** For what is on this machine, and costs nothing to try. */
  longestBackOffMs?: number;
  /** After this long `signal` aborts, and the poll has failed. */
  limitMs: number;
  /** Its failures show in its health alone, since something else tells the owner of the same fault. */
  unannounced?: boolean;
  /** Calls `prompt` when a poll may find something, until `signal` aborts. Polls must work without it. */
  watch?(prompt: () => void, signal: AbortSignal): void;
  /** May run again from the same cursor, after a crash. A rejection is a failure, and only a UsageError is quoted. */
  poll(from: { cursor: unknown; now: number; signal: AbortSignal }): Promise<PollResult>;
}

export interface Batch {
  events: Event[];
  /** From before Insula listened: worth a word only where it is still open and closes in the future. */
  earlier?: Event[];
  /** About how many more are to come. Until none are, only what has just arrived is noticed. */
  remaining?: number;
}

/** All of a listener but its own code. */
export type ListenerInfo = Omit<Listener, "poll" | "watch">;
