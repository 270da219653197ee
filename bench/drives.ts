import { DEFAULT_DRIVES } from "../src/drives/table.ts";
import { ownerKnownAs } from "../src/events/people.ts";
import { DEFAULT_QUIET_HOURS } from "../src/events/quiet-hours.ts";
import { DAY, MINUTE, wallTime } from "../src/events/time.ts";
import type { Agent } from "../src/mind/edges/agent.ts";
import type { Settings } from "../src/mind/mind.ts";
import { readPaths } from "../src/readers/read-paths.ts";
import { EXAMPLE } from "../src/run/example/owner.ts";
import { replay } from "../src/run/replay/replay.ts";
import { VirtualMind } from "../src/run/virtual-mind.ts";
import { scratchStore } from "../src/store/engines/sqlite.ts";
import {
  blindWeek,
  busyWeek,
  calmWeek,
  delaysMinutes,
  percentile,
  risingWeek,
  STORM_DAY,
  stormWeek,
  timerWakes,
  WEEK_ENDS_AT,
  WEEK_STARTS_AT,
  type Week,
  type WeekWake,
  wakesOnDay,
} from "./weeks.ts";

const SEED = 1;

const settings: Settings = {
  owner: ownerKnownAs([]),
  zone: "UTC",
  proactivity: "off",
  quietHours: DEFAULT_QUIET_HOURS,
  drives: DEFAULT_DRIVES,
  dailyWakes: 48,
  seed: SEED,
};

/** Lives a week through the real ingest, store, step and outbox, with an agent that answers at once. */
async function wakesOf(week: Week): Promise<WeekWake[]> {
  const wakes: WeekWake[] = [];
  const agent: Agent = {
    async wake({ at, signals }) {
      const wake = { at, signals: signals.map(({ signal }) => signal) };
      wakes.push(wake);
      week.woken(wake);
      return { status: "sent", outcome: "acknowledged" };
    },
  };
  const store = await scratchStore();
  try {
    const world = new VirtualMind({ store, settings, agent }, WEEK_STARTS_AT);
    for (let now = WEEK_STARTS_AT; now <= WEEK_ENDS_AT; now += MINUTE) {
      await world.runUpTo(now);
      const readings = week.readings(now);
      if (readings.length > 0) await world.receive(readings);
    }
    await world.runThrough(WEEK_ENDS_AT);
    return wakes;
  } finally {
    await store.db.destroy();
  }
}

interface Measure {
  name: string;
  aim: number;
  of(week: Week, wakes: WeekWake[]): number;
}

const daily = (aim: number): Measure => ({
  name: "wakes a day",
  aim,
  of: (_, wakes) => wakes.filter(({ at }) => at < WEEK_ENDS_AT).length / 7,
});

const delay = (name: string, kind: Week["causes"][number]["kind"], share: number, aim: number): Measure => ({
  name: `minutes to ${name}`,
  aim,
  of: (week, wakes) => percentile(delaysMinutes(week, kind, wakes), share),
});

const stormDay: Measure = { name: "wakes that day", aim: 16, of: (_, wakes) => wakesOnDay(wakes, STORM_DAY) };

const WEEKS: [string, (seed: number) => Week, Measure[]][] = [
  ["calm", calmWeek, [daily(5)]],
  ["busy", busyWeek, [daily(18), delay("95% of items", "item", 0.95, 12), delay("the slowest error", "error", 1, 1)]],
  ["storm", stormWeek, [stormDay, delay("a later anomaly", "anomaly", 1, 1)]],
  ["rising every 37 min", () => risingWeek(37), [daily(36), delay("95% of items", "item", 0.95, 12)]],
  ["rising every 2 min", () => risingWeek(2), [daily(16)]],
  ["no sensors", blindWeek, [daily(31), delay("95% of items", "item", 0.95, 30)]],
];

const rounded = (figure: number) => Number(figure.toFixed(1));

const row = (week: string, measure: string, insula: number, timer: number, aim: number) => ({
  week,
  measure,
  Insula: rounded(insula),
  timer: rounded(timer),
  aim,
  met: insula <= aim,
});

/** As `insula replay examples/week --agent`: the trained extractor and the gate, and no sensor. */
export async function benchExampleWeek(): Promise<void> {
  const { folder, owner, zone } = EXAMPLE;
  const { signals, words, wakes, from, until } = await replay(readPaths([folder], { zone }), {
    zone,
    owner,
    agent: true,
  });
  const wakesAt = [...new Set(signals.filter(({ woke }) => woke).map(({ at }) => at))];
  const days = wakesAt.map((at) => wallTime(at, zone).day);
  const busiest = Math.max(...days.map((day) => days.filter((other) => other === day).length));
  const pushes = words.filter(({ via }) => via === "push");
  if (pushes.length === 0) throw new Error("The example week gave no push to measure.");
  const slowest = (nextAt: (at: number) => number) => Math.max(...pushes.map(({ at }) => nextAt(at) - at)) / MINUTE;
  const woken = (at: number) =>
    signals.find((one) => one.woke && one.signal === "social" && one.at >= at)?.at ?? Infinity;
  const timed = (at: number) => from + Math.ceil((at - from) / (30 * MINUTE)) * 30 * MINUTE;
  console.table([
    row("example", "wakes a day", (wakes * DAY) / (until - from), 48, 8),
    row("example", `minutes to the slowest of ${pushes.length} pushes`, slowest(woken), slowest(timed), 1),
  ]);
  console.log(`Its busiest day took ${busiest} wakes.`);
}

/** Prints Insula's wakes and delays beside a 30-minute timer's, over simulated weeks. */
export async function benchDrives(): Promise<void> {
  const rows = [];
  for (const [name, weekOf, measures] of WEEKS) {
    const week = weekOf(SEED);
    const wakes = await wakesOf(week);
    for (const { name: measure, aim, of } of measures)
      rows.push(row(name, measure, of(week, wakes), of(week, timerWakes()), aim));
  }
  console.log("Drives beside a 30-minute timer");
  console.table(rows);
}
