import type { QuietHours } from "../events/quiet-hours.ts";
import type { Noticing } from "../noticing/noticing.ts";

export type Action = "silent" | "hold" | "note" | "push" | "reply";

export type RuleName =
  | "no-evidence"
  | "instructed"
  | "too-late"
  | "resolved"
  | "on-it"
  | "listed"
  | "settling"
  | "not-yet"
  | "already-said"
  | "quiet-hours"
  | "closing"
  | "reminder"
  | "worth-a-note";

export interface Decision {
  action: Action;
  rule: RuleName;
  /** In the owner's words. */
  reason: string;
  /** When time alone may change the answer. Without it, only news can. */
  againAt?: number;
}

/**
 * One time that the gate let a noticing through. It need not have been told: shadow, the speaker and the door each
 * come after. What was told is in the store's words.
 */
export interface Clearance {
  at: number;
  /** The noticing's count of news at the time. */
  news: number;
  /** It was within the last hours before its close. */
  closing: boolean;
}

/** What the owner's standing instructions ask about one noticing. */
export type Wish = "leave-alone" | "never-push" | "always-push" | "vip" | "right-away" | "any-hour";

export interface Wishes {
  wishes: ReadonlySet<Wish>;
  /** The end of the hours in which they asked for no word of it. */
  waitUntil?: number;
  /** How long before its close they asked to be told. */
  leadMs?: number;
  /** When time alone may change these. */
  changesAt?: number;
}

export interface GateFacts extends Wishes {
  now: number;
  zone: string;
  quietHours: QuietHours | null;
  noticing: Noticing;
  /** Every source that it cites is in the store. */
  sourcesRead: boolean;
  /** Its newest message was pushed by itself, as the owner asked. */
  relayed?: boolean;
  /** It would be sure enough for a word, but for a wrong call on one like it. */
  doubted?: boolean;
  markedDone: boolean;
  snoozedUntil?: number;
  /** When the owner last wrote in the chat where it arose. */
  ownerWroteAt?: number;
  cleared: readonly Clearance[];
}
