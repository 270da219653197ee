import { MINUTE } from "../../events/time.ts";
import type { World } from "../../run/real-world.ts";
import type { Work } from "../../set-up/steps.ts";
import { Refusal } from "../refusals.ts";
import type { InApp } from "./in-app.ts";

// Long enough to make an app password, or to register an app with Microsoft.
const KEPT_MS = 30 * MINUTE;
// A step that was left may still wait for a server that never answers.
const MOST_UNENDED = 4;

/** Each owner's one step under way. It is in this process's memory alone, since it holds passwords not yet checked. */
export class Runs {
  readonly #world: World;
  readonly #failed: (error: unknown) => void;
  readonly #current = new Map<string, { run: InApp; callOff(): void }>();
  readonly #unended = new Set<{ owner: string }>();

  constructor(world: World, failed: (error: unknown) => void) {
    this.#world = world;
    this.#failed = failed;
  }

  start(owner: string, run: InApp, works: Work[]): void {
    if ([...this.#unended].filter((one) => one.owner === owner).length >= MOST_UNENDED)
      throw new Refusal("busy", "Earlier tries are still waiting for their servers. Try again in a minute.");
    this.end(owner);
    const ticket = { owner };
    this.#unended.add(ticket);
    this.#keep(owner, run);
    run
      .do(works)
      .catch(this.#failed)
      .finally(() => this.#unended.delete(ticket));
  }

  #keep(owner: string, run: InApp): void {
    this.#current.get(owner)?.callOff();
    this.#current.set(owner, { run, callOff: this.#world.after(KEPT_MS, () => this.end(owner)) });
  }

  find(owner: string, id: string): InApp {
    const run = this.#current.get(owner)?.run;
    if (run?.id !== id)
      throw new Refusal("not_found", "That step was cut short, by a restart, a long wait or another page. Try again.");
    this.#keep(owner, run);
    return run;
  }

  end(owner: string): void {
    const current = this.#current.get(owner);
    current?.callOff();
    current?.run.leave();
    this.#current.delete(owner);
  }

  endAll(): void {
    for (const owner of this.#current.keys()) this.end(owner);
  }
}
