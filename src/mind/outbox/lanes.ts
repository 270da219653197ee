/** Each lane runs one job at a time for an owner, so a slow model never delays a dose alert. */
export const LANES = ["thinking", "answering", "listening", "delivery"] as const;
export type Lane = (typeof LANES)[number];

/** One try at an act in the outbox, or one poll of a listener. */
export interface Job {
  lane: Lane;
  kind: string;
  key: string;
  /** How many tries came before. */
  tried: number;
}

/** Jobs in one line run in order. Each listener has its own, so that one slow server does not keep the others waiting. */
export const lineOf = ({ lane, key }: Job): string => (lane === "listening" ? `${lane} ${key}` : lane);

/** Runs jobs through `runJob`. It may lose one or run it twice: the outbox makes up for both. */
export interface Lanes {
  queue(job: Job): void;
}
