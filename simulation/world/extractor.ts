import { EventEmitter } from "node:events";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/events/time.ts";
import type { Envelope } from "../../src/extraction/encoding/envelope.ts";
import type { ChildRequest, ChildResponse } from "../../src/models/encoder/in-child.ts";
import { chooseOnLooseEnd } from "./choices.ts";
import { modelOf } from "./encoder.ts";
import type { Caller } from "./machine.ts";
import { nowAndThen, type WorldContext } from "./stage.ts";

const TAKES_MS = 50;
const MESSAGES_TO_A_FAULT = 200;

/** The installed extractor. An upgrade takes its files away for a while, and brings a model with faults of its own. */
export class InstalledExtractor {
  readonly #stage: WorldContext;
  #release = 0;
  #isMissing = false;
  #shortOfMemoryUntil = 0;

  constructor(stage: WorldContext) {
    const { timeline, machine, oracle, dice } = stage;
    this.#stage = stage;
    nowAndThen(stage, 5 * DAY, () => {
      this.#shortOfMemoryUntil = timeline.now + dice.span(10 * MINUTE, 4 * HOUR);
    });
    nowAndThen(stage, 12 * DAY, () => {
      this.#isMissing = true;
      timeline.after(dice.span(10 * SECOND, HOUR), () => {
        this.#isMissing = false;
        this.#release += 1;
        oracle.count("upgrades");
        oracle.kept.modelWasUpgraded();
        machine.crash();
      });
    });
  }

  #mishapOn({ method, args: [envelope] }: ChildRequest) {
    const { timeline, oracle, dice, endAt } = this.#stage;
    const message = method === "read" ? (envelope as Envelope).message : undefined;
    if (message && Number(message.id.slice(1)) % MESSAGES_TO_A_FAULT === 10 + this.#release) {
      oracle.kept.modelCannotRead(message);
      return "killed";
    }
    if (timeline.now >= endAt) return undefined;
    // A short line still fits in what memory there is.
    if (timeline.now < this.#shortOfMemoryUntil && method !== "privacyOf" && dice.chance(0.7)) return "killed";
    return dice.chance(0.08) ? dice.pick(["slow", "slow", "slow", "hangs", "killed"] as const) : undefined;
  }

  async #answer({ id, method, args }: ChildRequest): Promise<ChildResponse> {
    if (this.#isMissing) return { id, error: "A file is missing.", isUsage: true };
    return { id, result: await (modelOf(this.#release)[method] as (...args: unknown[]) => unknown)(...args) };
  }

  /** What `fork` gives. */
  child({ wait }: Caller) {
    const { timeline, oracle, dice, tempt } = this.#stage;
    const child = new EventEmitter();
    const send = async (call: ChildRequest) => {
      const mishap = this.#mishapOn(call);
      if (mishap) oracle.count(mishap === "killed" ? "extractors killed" : "slow extractions");
      if (mishap === "hangs") return;
      // What crosses to another process is JSON.
      const answer = mishap === "killed" ? undefined : this.#answer(JSON.parse(JSON.stringify(call)));
      if (answer) timeline.standStillFor(answer);
      // The owner may well look at the very matter that a new message is about.
      if (mishap === "slow" && call.method === "compare")
        timeline.after(SECOND, () => chooseOnLooseEnd(this.#stage, (call.args[0] as Envelope).message.id));
      await wait(mishap === "slow" ? dice.between(5 * SECOND, 50 * SECOND) : TAKES_MS);
      tempt();
      if (answer) child.emit("message", await answer);
      else child.emit("exit", null, "SIGKILL");
    };
    return Object.assign(child, { send, kill() {} });
  }
}
