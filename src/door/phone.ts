import type { Subscription } from "../store/app/subscriptions.ts";

export type { Subscription };

/** How one try at an outward act went. */
export type Attempt =
  | { status: "sent" }
  /** It surely never left (no connection, a 429), so it may be tried again. */
  | { status: "not-sent"; detail: string; retryAfterMs?: number }
  /** The receiver said no, and would again. */
  | { status: "refused"; detail: string }
  /** It may have arrived, so it must not be repeated. */
  | { status: "unconfirmed"; detail: string };

/** What the owner can do about a word. */
export const CHOICES = ["done", "snooze", "wrong_call"] as const;
export type Choice = (typeof CHOICES)[number];

export interface Push {
  /** The same for every try, for receivers that drop duplicates. */
  key: string;
  /** Fit for a lock screen. */
  text: string;
  /** The word that its buttons act on. Without one, it has none. */
  word?: string;
  /** It must not buzz. Only a channel that can keep to this is given one. */
  silent?: boolean;
}

/** The owner's browsers. A channel that has an address of its own for them has no use for this. */
export interface Subscribers {
  all(): Promise<Subscription[]>;
  /** For one that its service says has ended. */
  drop(subscription: Subscription): Promise<void>;
  /** The number for the app's icon, once this push has arrived. */
  badge(): Promise<number>;
}

/** The owner's channel. */
export interface Phone {
  /** Gives up within a minute and a half. A rejection counts as "unconfirmed". */
  push(push: Push, subscribers?: Subscribers): Promise<Attempt>;
  /** Only Web Push has this: the public key to subscribe with, and whether it would post to an endpoint. */
  subscribing?: { key(): string; takes(endpoint: string): boolean };
}

export interface Chosen {
  word: string;
  choice: Choice;
  /** For a snooze. */
  untilAt?: number;
}
