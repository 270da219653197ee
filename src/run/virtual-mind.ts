import type { Event } from "../events/event.ts";
import type { IngestCounts } from "../mind/access.ts";
import type { Mind } from "../mind/mind.ts";
import { ingest } from "../mind/pipeline.ts";
import { agendaOf, soonest } from "../store/agenda.ts";
import { extractorHere } from "./extractors.ts";
import { localLanes } from "./lanes.ts";
import { runJob, step } from "./work.ts";

/** Without an extractor, it has the one that ships. */
export type VirtualMindOptions = Omit<Mind, "clock" | "lanes" | "extractor"> & Partial<Pick<Mind, "extractor">>;

/** The real mind on a clock that jumps to the next thing due. Lanes take no time: they drain after each step. */
export class VirtualMind {
  readonly mind: Mind;
  #now: number;
  #dueAt: number;
  #tickMs: number | undefined;
  #failure: unknown;
  #lanes = localLanes(
    (job) => runJob(this.mind, job),
    (error) => {
      this.#failure ??= error;
    },
  );

  /** With `tickMs`, it also steps at the first tick after each thing due, which must change nothing. */
  constructor(parts: VirtualMindOptions, startAt: number, tickMs?: number) {
    this.mind = { extractor: extractorHere(), ...parts, lanes: this.#lanes, clock: () => this.#now };
    this.#now = startAt;
    this.#dueAt = startAt;
    this.#tickMs = tickMs;
  }

  get now(): number {
    return this.#now;
  }

  /** Runs all that falls due before an instant, and stops the clock there. */
  async runUpTo(at: number): Promise<void> {
    while (this.#dueAt < at) {
      await this.#stepAt(this.#dueAt);
      const tickAt = this.#tickMs && (Math.floor(this.#now / this.#tickMs) + 1) * this.#tickMs;
      if (tickAt && tickAt < Math.min(this.#dueAt, at)) await this.#stepAt(tickAt);
    }
    this.#now = Math.max(this.#now, at);
  }

  /** Runs all that falls due up to an instant, and at it. */
  async runThrough(at: number): Promise<void> {
    await this.runUpTo(at);
    while (this.#dueAt <= at) await this.#stepAt(this.#now);
  }

  /** Moves the clock with no step on the way, as when the machine sleeps. */
  sleepUntil(at: number): void {
    this.#now = at;
    this.#dueAt = at;
  }

  /** Sleeps up to an instant, but wakes for whatever falls due other than a drive. */
  async dozeUntil(at: number): Promise<void> {
    for (;;) {
      const dutyAt = soonest(await agendaOf(this.mind.store));
      this.sleepUntil(Math.max(this.#now, Math.min(dutyAt, at)));
      if (dutyAt >= at) return;
      await this.runThrough(this.#now);
    }
  }

  /** Stores events. They are taken in when the clock next runs. */
  receive(events: readonly Event[], options?: { history: boolean }): Promise<IngestCounts> {
    this.#dueAt = this.#now;
    return ingest(this.mind, events, options);
  }

  async #stepAt(at: number): Promise<void> {
    this.#now = Math.max(this.#now, at);
    this.#dueAt = await step(this.mind, this.#now);
    if (!this.#lanes.busy) return;
    await this.#lanes.drained();
    if (this.#failure) throw this.#failure;
    this.#dueAt = this.#now;
  }
}
