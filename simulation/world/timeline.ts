import { setImmediate as settled } from "node:timers/promises";

interface Timer {
  at: number;
  work: () => void;
  /** It belongs to the daemon: it stands still while the machine sleeps, and dies with the process. */
  inside: boolean;
}

/** True time, which jumps from one timer to the next. All that a timer sets going settles before the next one. */
export class Timeline {
  now: number;
  /** Latest first. */
  #timers: Timer[] = [];
  #real: Promise<unknown>[] = [];

  constructor(startAt: number) {
    this.now = startAt;
  }

  /** Returns a function that calls it off. */
  after(ms: number, work: () => void, inside = false): () => void {
    const timer = { at: this.now + ms, work, inside };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return () => {
      const index = this.#timers.lastIndexOf(timer);
      if (index >= 0) this.#timers.splice(index, 1);
    };
  }

  /** No timer fires until this work, which takes real time, is done. */
  standStillFor(work: Promise<unknown>): void {
    this.#real.push(work);
  }

  dropInside(): void {
    this.#timers = this.#timers.filter(({ inside }) => !inside);
  }

  delayInside(ms: number): void {
    for (const timer of this.#timers) if (timer.inside) timer.at += ms;
    this.#timers.sort((a, b) => b.at - a.at);
  }

  /** `check` runs after each timer, and ends the run by throwing. */
  async runUntil(endAt: number, check: () => void): Promise<void> {
    for (;;) {
      await settled();
      if (this.#real.length > 0) await Promise.allSettled(this.#real.splice(0));
      check();
      const next = this.#timers.at(-1);
      if (!next || next.at > endAt) break;
      this.#timers.pop();
      this.now = next.at;
      next.work();
    }
    this.now = endAt;
  }
}
