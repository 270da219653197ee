/** Each lane runs one job at a time for an owner, so a slow model never delays a dose alert. */
export type Lane = "thinking" | "answering" | "listening" | "delivery";

/** One try at an act in the outbox, or one poll of a listener. */
export interface Job {
  lane: Lane;
  kind: string;
  key: string;
  /** How many tries came before. */
  tried: number;
}

/** Runs jobs through `runJob`. It may lose one or run it twice: the outbox makes up for both. */
export interface Lanes {
  queue(job: Job): void;
}
