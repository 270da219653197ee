import { DEFAULT_DRIVES } from "../src/drives/table.ts";
import { ownerKnownAs } from "../src/events/people.ts";
import { DEFAULT_QUIET_HOURS } from "../src/events/quiet-hours.ts";
import { MINUTE } from "../src/events/time.ts";
import type { Settings } from "../src/mind/mind.ts";
import type { Agent } from "../src/mind/waking/agent.ts";
import { VirtualMind } from "../src/run/virtual-mind.ts";
import { scratchStore } from "../src/store/engines/sqlite.ts";
import {
  blindWeek,
  busyWeek,
  calmWeek,
  delaysMinutes,
  percentile,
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
  ["no sensors", blindWeek, [daily(31), delay("95% of items", "item", 0.95, 30)]],
];

/** Prints Insula's wakes and delays beside a 30-minute timer's, over four simulated weeks. */
export async function benchDrives(): Promise<void> {
  const rounded = (figure: number) => Number(figure.toFixed(1));
  const rows = [];
  for (const [name, weekOf, measures] of WEEKS) {
    const week = weekOf(SEED);
    const wakes = await wakesOf(week);
    for (const { name: measure, aim, of } of measures) {
      const [insula, timer] = [of(week, wakes), of(week, timerWakes())];
      rows.push({ week: name, measure, Insula: rounded(insula), timer: rounded(timer), aim, met: insula <= aim });
    }
  }
  console.log("Drives beside a 30-minute timer");
  console.table(rows);
}
