import { SECOND } from "../../events/time.ts";
import type { World } from "../real-world.ts";
import { causeInWords } from "./log.ts";

const TICKS_MISSED = 3;
// Storing a message is several times quicker than noticing it, so a backlog waits for a gap in the arrivals.
const MAKE_WAY = { gapMs: 30, atMostMs: SECOND };

export type Health = { ok: true } | { ok: false; problem: string };

interface Work {
  /** Does all that is due, and returns when something is next due. */
  step(now: number): Promise<number>;
  failed(error: unknown, retryMs: number): void;
  tickMs(): number;
}

/**
 * Steps when something is due, when it is stirred, and at every tick, one step at a time.
 * No wait is longer than a tick, so a machine that slept or a clock that jumped is caught up with in one.
 */
export class Loop {
  readonly #work: Work;
  readonly #world: World;
  #last: Promise<void> = Promise.resolve();
  #queued = false;
  #stopped = false;
  #callOff = () => {};
  #failures = 0;
  #cause = "";
  #provedMs: number;
  #tickedMs = Number.NEGATIVE_INFINITY;
  /** When the last step ended, if it left a backlog and no other has begun. */
  #behindMs = Number.NEGATIVE_INFINITY;
  /** Events have come since the last step began. */
  #arrived = false;

  constructor(work: Work, world: World) {
    this.#work = work;
    this.#world = world;
    this.#provedMs = world.elapsedMs();
  }

  /** Makes a step due at once. */
  stir(): void {
    if (this.#queued || this.#stopped) return;
    this.#queued = true;
    this.#last = this.#last.then(() => this.#turn());
  }

  /** Makes a step due for events that were just stored: at once or, behind a backlog, within a second. */
  stirForArrivals(): void {
    this.#arrived = true;
    if (this.#stopped || this.#world.elapsedMs() - this.#behindMs >= MAKE_WAY.atMostMs) this.stir();
    else this.#stirAfter(MAKE_WAY.gapMs);
  }

  /** Resolves once the step that is under way or due has ended, however it ended. */
  settled(): Promise<void> {
    if (this.#arrived) this.stir();
    return this.#last;
  }

  health(): Health {
    if (this.#failures > 0) return { ok: false, problem: `The last step failed. ${this.#cause}` };
    if (this.#world.elapsedMs() - this.#provedMs <= TICKS_MISSED * this.#work.tickMs()) return { ok: true };
    return { ok: false, problem: `No step has ended for ${TICKS_MISSED} ticks.` };
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#last;
    this.#callOff();
  }

  #stirAfter(ms: number): void {
    this.#callOff();
    this.#callOff = this.#world.after(ms, () => this.stir());
  }

  async #turn(): Promise<void> {
    const moreMayArrive = this.#arrived;
    this.#queued = this.#arrived = false;
    this.#behindMs = Number.NEGATIVE_INFINITY;
    this.#callOff();
    if (this.#stopped) return;
    const world = this.#world;
    const tickMs = this.#work.tickMs();
    if (world.elapsedMs() >= this.#tickedMs + tickMs) this.#tickedMs = world.elapsedMs();
    const dueInMs = await this.#step();
    if (dueInMs <= 0) this.#behindMs = world.elapsedMs();
    const waitMs = Math.min(dueInMs, this.#tickedMs + tickMs - world.elapsedMs());
    // Even a backlog goes by the timer, so that requests are answered between its steps.
    this.#stirAfter(dueInMs <= 0 && moreMayArrive ? MAKE_WAY.gapMs : Math.max(0, Math.ceil(waitMs)));
  }

  async #step(): Promise<number> {
    try {
      const dueAt = await this.#work.step(this.#world.now());
      this.#failures = 0;
      this.#provedMs = this.#world.elapsedMs();
      return dueAt - this.#world.now();
    } catch (error) {
      const retryMs = Math.min(this.#work.tickMs(), SECOND * 2 ** this.#failures);
      this.#failures += 1;
      this.#cause = causeInWords(error);
      this.#work.failed(error, retryMs);
      return retryMs;
    }
  }
}
