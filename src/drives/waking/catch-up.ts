import { MINUTE, wallTime } from "../../events/time.ts";
import { raiseAlarm } from "../alarms.ts";
import { silenceAt, silenceInWords } from "../baselines/anomalies.ts";
import { missedAt } from "../baselines/readings.ts";
import { type DriveState, draftOf } from "../state.ts";
import { type DriveWorld, rulesOf } from "../table.ts";
import { endWake } from "./outcomes.ts";

// The loop steps at each deadline. One found this much later passed while Insula was not there to listen.
const ASLEEP_MS = 5 * MINUTE;

interface Deadline {
  at: number;
  pass(draft: DriveState, now: number): void;
}

/** What happens when something does not come: the end of a wake, an expected reading, a message from a steady source. */
export function deadlinesOf(state: DriveState, world: DriveWorld): Deadline[] {
  const rules = rulesOf(world);
  const deadlines: Deadline[] = [];

  if (state.wake) {
    const { startedAt, admittedAt } = state.wake;
    const at =
      admittedAt === undefined
        ? startedAt + rules.timeOutMinutes * MINUTE
        : admittedAt + rules.admittedMinutes * MINUTE;
    deadlines.push({ at: Math.ceil(at), pass: (draft, now) => endWake(draft, "acknowledged", now, world) });
  }

  for (const [sensor, reading] of Object.entries(state.readings)) {
    const at = missedAt(sensor, reading, world.drives);
    if (at === Infinity) continue;
    deadlines.push({
      at,
      pass(draft, now) {
        const asleep = now - at > ASLEEP_MS;
        const awaited = asleep ? { ...reading, awaitedAt: now } : { ...reading, missed: true as const };
        draft.readings = { ...draft.readings, [sensor]: awaited };
        if (!asleep)
          raiseAlarm(draft, { sensor: "errors", cause: `The ${sensor} sensor stopped reporting.` }, now, world);
      },
    });
  }

  for (const source of state.baselines.sources ?? []) {
    const at = silenceAt(source, rules);
    if (at === Infinity) continue;
    deadlines.push({
      at,
      pass(draft, now) {
        const asleep = now - at > ASLEEP_MS;
        const awaited = asleep ? { ...source, heardAt: now } : { ...source, missed: true as const };
        const sources = draft.baselines.sources?.map((other) => (other === source ? awaited : other));
        draft.baselines = { ...draft.baselines, sources };
        if (!asleep) raiseAlarm(draft, { sensor: "anomaly", cause: silenceInWords(source, now) }, now, world);
      },
    });
  }
  return deadlines;
}

/** Moves every instant back with the clock, so that each wait keeps the length it had and the day keeps its count. */
function setBack(state: DriveState, now: number, zone: string): DriveState {
  const byMs = state.changedAt - now;
  const moved: DriveState = JSON.parse(JSON.stringify(state), (key, value) =>
    key.endsWith("At") && typeof value === "number" ? value - byMs : value,
  );
  // An earlier day's count stays where it is, since the clock may have gone back into that very day.
  if (state.spent.day === wallTime(state.changedAt, zone).day) moved.spent.day = wallTime(now, zone).day;
  return moved;
}

/** A draft of the state that fits the table and the clock, with every deadline up to now passed. */
export function caughtUp(state: DriveState, now: number, world: DriveWorld): DriveState {
  const draft = draftOf(now < state.changedAt ? setBack(state, now, world.zone) : state, world);
  for (const deadline of deadlinesOf(draft, world)) if (deadline.at <= now) deadline.pass(draft, now);
  draft.changedAt = now;
  return draft;
}
