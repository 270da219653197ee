import { DAY, HOUR, MINUTE, SECOND } from "../../src/events/time.ts";
import type { MindAccess } from "../../src/mind/access.ts";
import type { Moment } from "../../src/mind/moment.ts";
import { type Daemon, openDaemon } from "../../src/run/daemon/daemon.ts";
import type { Edges } from "../../src/run/daemon/edges.ts";
import type { World } from "../../src/run/real-world.ts";
import type { Config } from "../../src/settings/all.ts";
import type { Oracle } from "../oracle/oracle.ts";
import type { Dice } from "./dice.ts";
import type { Disk, Process } from "./disk.ts";
import type { Timeline } from "./timeline.ts";

/** What an edge knows of the process that calls it. */
export interface Caller {
  /** Resolves after so long, or never if the process has died by then. */
  wait(ms: number): Promise<void>;
}

interface Parts {
  timeline: Timeline;
  disk: Disk;
  oracle: Oracle;
  dice: Dice;
  config: Config;
  edgesFor(caller: Caller, world: World): Edges;
}

/** A computer that runs the real daemon, and starts it again some time after each crash. */
export class Machine {
  readonly #parts: Parts;
  #config: Config;
  #process: Process | undefined;
  #daemon: Daemon | undefined;
  #skewMs = 0;
  #sleptMs = 0;
  #wakesAt = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#config = parts.config;
  }

  /** What its clock shows. */
  now = (): number => this.#parts.timeline.now + this.#skewMs;

  get asleep(): boolean {
    return this.#parts.timeline.now < this.#wakesAt;
  }

  get working(): boolean {
    return this.#daemon !== undefined && !this.asleep && !this.#parts.disk.full;
  }

  /** Undefined when the request got no good answer, though it may still have been carried out. */
  async request<Result>(work: (mind: MindAccess) => Promise<Result>): Promise<Result | undefined> {
    if (!this.#daemon || this.asleep) return undefined;
    return work(this.#daemon.mind).catch(this.#parts.oracle.threw);
  }

  change = <Result>(work: (moment: Moment) => Promise<Result>) => this.request((mind) => mind.change(work));

  /** Has it read its settings again. True if it did. */
  async reconfigure(): Promise<boolean> {
    const done = this.#daemon?.reconfigure(this.#config).then(() => true, this.#parts.oracle.threw);
    return (await done) ?? false;
  }

  get zone(): string {
    return this.#config.tz;
  }

  start(): void {
    const { timeline, disk, oracle, edgesFor } = this.#parts;
    if (this.asleep) return void timeline.after(this.#wakesAt - timeline.now, () => this.start());
    const process: Process = { alive: true, die: () => void (process.alive && this.crash()) };
    this.#process = process;
    const after = (ms: number, work: () => void) => (process.alive ? timeline.after(ms, work, true) : () => {});
    const world: World = { now: this.now, elapsedMs: () => timeline.now - this.#sleptMs, after, newSecret: () => "x" };
    // The one timer that the daemon does not take from its world.
    AbortSignal.timeout = (ms) => {
      const timeout = new AbortController();
      after(ms, () => timeout.abort());
      return timeout.signal;
    };
    const edges = edgesFor({ wait: (ms) => new Promise((resolve) => after(ms, resolve)) }, world);
    const openStore = async () => ({ store: disk.openFor(process), close: async () => {} });
    openDaemon(this.#config, { world, log: oracle.log, openStore }, edges)
      .then(async (daemon) => {
        await daemon.begin();
        if (process.alive) this.#daemon = daemon;
      })
      .catch((error) => {
        oracle.threw(error);
        process.die();
      });
  }

  crash(): void {
    const { timeline, disk, oracle, dice } = this.#parts;
    if (!this.#process?.alive) return;
    this.#process.alive = false;
    this.#daemon = undefined;
    disk.rollBack();
    timeline.dropInside();
    oracle.count("crashes");
    timeline.after(dice.chance(0.02) ? dice.span(HOUR, 2 * DAY) : dice.span(SECOND, 10 * MINUTE), () => this.start());
  }

  sleep(ms: number): void {
    const { timeline, oracle } = this.#parts;
    if (this.asleep) return;
    oracle.count("sleeps");
    this.#wakesAt = timeline.now + ms;
    this.#sleptMs += ms;
    timeline.delayInside(ms);
  }

  /** Sets the clock this far from true time. */
  setClock(skewMs: number): void {
    const shownAt = this.now();
    this.#skewMs = skewMs;
    this.#parts.oracle.clockWasSet(shownAt);
  }

  moveTo(tz: string): void {
    const { oracle } = this.#parts;
    if (this.asleep) return;
    this.#config = { ...this.#config, tz };
    oracle.movedTo(tz);
    void this.reconfigure();
  }
}
