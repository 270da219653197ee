import { UsageError } from "../events/errors.ts";
import type { Event, EventOf, Outcome } from "../events/event.ts";
import { HOUR, MINUTE } from "../events/time.ts";
import { alarm, raiseAlarm } from "./alarms.ts";
import { type BaselineUpdate, watchMessage, watchOutput, watchSpend } from "./baselines/anomalies.ts";
import { watchDrift } from "./baselines/drift.ts";
import { nextReading } from "./baselines/readings.ts";
import { type DriveState, type Pace, type TrackedDrive, trackedDrives } from "./state.ts";
import { DEFAULT_DRIVES, type DriveTable, type DriveWorld, named, rulesOf, type Sense } from "./table.ts";
import { bookPressure } from "./timing/pressure.ts";
import { caughtUp } from "./waking/catch-up.ts";
import { type Noticed, takeNoticed } from "./waking/news.ts";
import { admitWake, endWake, failWake, recordOutcome } from "./waking/outcomes.ts";

interface WakeEnded {
  type: "wake-ended";
  /** `admitted`: the agent took it, and may still be at work. `failed`: it surely never got there. */
  how: "answered" | "admitted" | "failed" | "unconfirmed";
  outcome?: Outcome;
  /** When that wake began. It keeps the late end of one wake from ending the next. */
  startedAt?: number;
}

export type DriveInput =
  | EventOf<"reading" | "outcome" | "boost" | "quiet">
  | { type: "message"; source: string; at?: number; group?: boolean }
  | { type: "spend"; usd: number }
  | { type: "follow-up"; about: string }
  | { type: "paces"; paces: Pace[] }
  | Noticed
  | WakeEnded;

/** The one sensor that belongs to no drive. */
const TALKING = { kind: "level", sensor: "talking", highest: 1 } as const;

const DEFAULT_BOOST = 0.4;
const OUTPUT_CHARACTERS = 4000;
const FOLLOW_UP_CHARACTERS = 500;

const sensesOf = (drives: DriveTable): Sense[] => Object.values(drives).flatMap(({ sense }) => sense ?? []);
const quoted = (name: string): string => JSON.stringify(name.slice(0, 40));

function checkReading({ sensor, value }: EventOf<"reading">, drives: DriveTable): void {
  // The standard sensors stay valid when their drive is removed, since an agent may go on sending them.
  const senses = [...sensesOf(drives), ...sensesOf(DEFAULT_DRIVES), TALKING];
  const sense = senses.find((one) => one.sensor === sensor);
  if (!sense) {
    const known = new Set(senses.map((one) => one.sensor));
    throw new UsageError(`unknown sensor ${quoted(sensor)}; use one of ${[...known].join(", ")}`);
  }
  const highest = sense.kind === "drift" ? null : sense.highest;
  if (Number.isFinite(value) && value >= 0 && value <= (highest ?? Infinity)) return;
  const range = highest === null ? "of 0 or more" : `from 0 to ${highest}`;
  throw new UsageError(`${sensor} is ${value}; give a number ${range}${highest === 1 ? " (80% is 0.8)" : ""}`);
}

/** Throws a UsageError for an unknown signal or sensor, or a value out of range. Other events pass. */
export function checkDriveEvent(event: Event, drives: DriveTable): void {
  if (event.type === "reading") checkReading(event, drives);
  if ((event.type === "boost" || event.type === "outcome") && !named(drives, event.signal))
    throw new UsageError(`unknown signal ${quoted(event.signal)}; use one of ${Object.keys(drives).join(", ")}`);
}

function countItems(
  { track, reading }: TrackedDrive,
  value: number,
  calmUpTo: number,
  now: number,
  stormMs: number,
): void {
  const before = reading?.value ?? 0;
  if (value < before) track.strikes = undefined;
  if (value <= calmUpTo) {
    track.newAt = undefined;
    return;
  }
  if (value > before) {
    if (now - (track.roseAt ?? -Infinity) >= stormMs) track.strikes = undefined;
    track.roseAt = now;
    track.newAt ??= now;
  }
  track.stretches = 0;
  track.stretchesBefore = undefined;
}

function takeFinding(
  tracked: TrackedDrive,
  cause: string,
  output: string | undefined,
  now: number,
  stormMs: number,
): void {
  if (now - (tracked.track.alarmAt ?? now) >= stormMs) tracked.track.strikes = undefined;
  alarm(tracked, cause, now);
  tracked.track.news = { output: output?.slice(0, OUTPUT_CHARACTERS) };
}

function watch(draft: DriveState, { baselines, anomaly }: BaselineUpdate, now: number, world: DriveWorld): void {
  draft.baselines = baselines;
  if (anomaly) raiseAlarm(draft, { sensor: "anomaly", cause: anomaly }, now, world);
}

function read(draft: DriveState, event: EventOf<"reading">, now: number, world: DriveWorld): void {
  const { sensor, value } = event;
  // What an agent reports in a wake, and an alarm, come when they come: neither promises another.
  let polled = !draft.wake;
  const stormMs = rulesOf(world).stormMinutes * MINUTE;
  for (const tracked of trackedDrives(draft, world)) {
    const { track, drive } = tracked;
    if (drive.sense?.sensor !== sensor) continue;
    bookPressure(tracked, now, world.seed);
    if (track.lowest !== undefined) track.lowest = Math.min(track.lowest, value);
    if (drive.sense.kind === "count") countItems(tracked, value, drive.sense.calmUpTo, now, stormMs);
    if (drive.sense.kind === "alarm") {
      polled &&= value === 0;
      if (value < drive.sense.atLeast) continue;
      if (drive.check) takeFinding(tracked, drive.check, event.text, now, stormMs);
      else alarm(tracked, `The ${sensor} sensor reported ${value}.`, now);
    }
    if (drive.sense.kind === "drift")
      ({ habits: track.habits, drift: track.cause } = watchDrift(track.habits, event, rulesOf(world).driftEvidence));
  }
  draft.readings = { ...draft.readings, [sensor]: nextReading(named(draft.readings, sensor), value, polled, now) };
  if (sensor === TALKING.sensor)
    draft.talkEndsAt = value > 0 ? Math.ceil(now + rulesOf(world).talkingMinutes * MINUTE) : undefined;
  if (sensor === "output") watch(draft, watchOutput(draft.baselines, value, rulesOf(world)), now, world);
}

function boost(draft: DriveState, { signal, amount }: EventOf<"boost">, now: number, world: DriveWorld): void {
  const tracked = trackedDrives(draft, world).find((one) => one.signal === signal);
  if (!tracked) return;
  bookPressure(tracked, now, world.seed);
  const pressure = tracked.track.pressure + (amount ?? DEFAULT_BOOST);
  // Ten boosts of 0.1 add up to a hair under 1.
  if (pressure >= 1 - 1e-9) tracked.track.requested = true;
  tracked.track.pressure = Math.min(1, pressure);
}

function wakeEnded(draft: DriveState, ended: WakeEnded, now: number, world: DriveWorld): void {
  const reached = ended.how === "answered" || ended.how === "admitted";
  if (reached) draft.down = undefined;
  if (ended.startedAt !== undefined && ended.startedAt < (draft.wake?.startedAt ?? Infinity)) return;
  if (!reached) failWake(draft, ended.how === "unconfirmed", now, world);
  else if (ended.how === "admitted") admitWake(draft, now, world);
  else endWake(draft, ended.outcome ?? "acknowledged", now, world);
}

/** The state after one input, which counts from `now`. An input that names a drive no longer in the table does nothing. */
export function applyInput(state: DriveState, input: DriveInput, now: number, world: DriveWorld): DriveState {
  const draft = caughtUp(state, now, world);
  switch (input.type) {
    case "reading":
      read(draft, input, now, world);
      break;
    case "boost":
      boost(draft, input, now, world);
      break;
    case "outcome":
      recordOutcome(draft, input.signal, input.outcome, now, world);
      break;
    case "quiet":
      draft.quietEndsAt = input.hours > 0 ? Math.ceil(now + input.hours * HOUR) : undefined;
      break;
    case "message":
      watch(draft, watchMessage(draft.baselines, input, now, rulesOf(world)), now, world);
      break;
    case "spend":
      watch(draft, watchSpend(draft.baselines, input.usd, now, rulesOf(world)), now, world);
      break;
    case "follow-up":
      if (world.hasAgent)
        draft.followUps = [...new Set([...(draft.followUps ?? []), input.about.slice(0, FOLLOW_UP_CHARACTERS)])];
      break;
    case "paces":
      draft.paces = input.paces;
      break;
    case "told":
    case "meetings":
      takeNoticed(draft, input, now, world);
      break;
    case "wake-ended":
      wakeEnded(draft, input, now, world);
      break;
  }
  return draft;
}
