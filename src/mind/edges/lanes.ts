/** No lane waits for another, so a slow model never delays a push. */
export const LANES = ["thinking", "answering", "listening", "extracting", "delivery"] as const;
export type Lane = (typeof LANES)[number];

/** One try at an act in the outbox, one poll of a listener, or one go at the unread messages. */
export interface Job {
  lane: Lane;
  kind: string;
  key: string;
  /** The act's count of claims, or the listener's of polls, before this job. */
  tried: number;
  /** In place of its lane's common line. */
  line?: string;
  /** Where owners share a lane, the others' jobs go first. */
  canWait?: boolean;
}

/** Jobs in one line run in order. Each listener has its own, so that one slow server does not keep the others waiting. */
export const lineOf = ({ lane, key, line }: Job): string => line ?? (lane === "listening" ? `${lane} ${key}` : lane);

/** Runs jobs through `runJob`. It may lose one or run it twice: the outbox makes up for both. */
export interface Lanes {
  queue(job: Job): void;
}
