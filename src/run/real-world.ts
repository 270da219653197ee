import { randomBytes } from "node:crypto";

/** The clock, the timers and the dice. A test passes in its own. */
export interface World {
  /** Epoch milliseconds. It may jump either way. */
  now(): number;
  /** Milliseconds from some start. It never jumps, and stands still while the machine sleeps. */
  elapsedMs(): number;
  /** Runs `work` once so much time has elapsed. Returns a function that calls it off. */
  after(ms: number, work: () => void): () => void;
  /** 256 random bits, safe in a URL, a header and a command line. */
  newSecret(): string;
}

export const realWorld: World = {
  now: () => Date.now(),
  elapsedMs: () => performance.now(),
  after(ms, work) {
    const timer = setTimeout(work, ms);
    return () => clearTimeout(timer);
  },
  newSecret: () => randomBytes(32).toString("hex"),
};
