import { fire, nextFiringAt } from "../src/drives/fire.ts";
import { applyInput } from "../src/drives/inputs.ts";
import { driveStatus } from "../src/drives/owner/status.ts";
import { restingDrives } from "../src/drives/state.ts";
import { DEFAULT_DRIVES } from "../src/drives/table.ts";
import { MINUTE, SECOND } from "../src/events/time.ts";

export const MONDAY = Date.UTC(2026, 0, 5);
export const gaps = (firings) => firings.slice(1).map(({ minute }, index) => minute - firings[index].minute);
export const minutes = (firings) => firings.map(({ minute }) => minute);

/**
 * The drives on a virtual clock, in minutes since `startAt`. The agent ends each wake at once as `life.answer` says,
 * or never when that is null.
 */
export function driveLife({ startAt = MONDAY, tickS = 0, answer = { how: "answered" }, ...settings } = {}) {
  const world = { drives: DEFAULT_DRIVES, seed: 1, zone: "UTC", quietHours: null, hasAgent: true, dailyWakes: 48 };
  const life = {
    world: { ...world, ...settings },
    state: restingDrives(startAt),
    now: startAt,
    answer,
    signals: [],
    wakes: [],
    onWake: undefined,

    /** Steps at each due time, and at each tick if there is one. */
    until(minute) {
      const endAt = startAt + Math.round(minute * MINUTE);
      while (life.now < endAt) {
        const tickAt = tickS ? (Math.floor(life.now / (tickS * SECOND)) + 1) * tickS * SECOND : endAt;
        life.now = Math.min(endAt, tickAt, nextFiringAt(life.state, life.now, life.world));
        step();
      }
      return life;
    },
    /** Downtime, or a jump of the clock. */
    jumpTo(minute) {
      life.now = startAt + minute * MINUTE;
      step();
      return life;
    },
    feel(...causes) {
      for (const cause of causes) life.state = applyInput(life.state, { at: life.now, ...cause }, life.now, life.world);
      step();
      return life;
    },
    read: (sensor, value, text) => life.feel({ type: "reading", sensor, value, text }),
    boost: (signal, amount) => life.feel({ type: "boost", signal, amount }),
    outcome: (signal, outcome) => life.feel({ type: "outcome", signal, outcome }),
    quiet: (hours) => life.feel({ type: "quiet", hours }),
    /** Reads a sensor now, and every so many minutes until the given one. */
    poll(sensor, value, every, until) {
      for (let minute = (life.now - startAt) / MINUTE; minute < until; minute += every)
        life.until(minute).read(sensor, typeof value === "function" ? value(minute) : value);
      return life.until(until);
    },
    fired: (name) => life.signals.filter(({ signal }) => signal === name),
    woke: (name) => life.fired(name).filter(({ woke }) => woke),
    status: () => driveStatus(life.state, life.now, life.world),
  };

  function step() {
    const { now } = life;
    const minute = (now - startAt) / MINUTE;
    const { state, signals, wake } = fire(life.state, now, life.world);
    if (nextFiringAt(state, now, life.world) <= now) throw new Error(`still due after firing, at minute ${minute}`);
    life.state = state;
    life.signals.push(...signals.map((signal) => ({ ...signal, minute })));
    if (!wake) return;
    life.wakes.push({ at: now, minute, signals: wake.signals.map(({ signal }) => signal), prompt: wake.prompt });
    life.onWake?.(life.wakes.at(-1));
    if (life.answer) life.state = applyInput(state, { type: "wake-ended", ...life.answer }, now, life.world);
  }
  return life;
}
