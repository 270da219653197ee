import { HOUR, MINUTE } from "../../events/time.ts";
import type { DriveTable } from "../table.ts";
import { type Peaks, usualPeak, withPause } from "./peaks.ts";

/** A sensor's latest reading, and the rhythm of those before it. */
export interface SensorReading {
  value: number;
  takenAt: number;
  /** The usual time between readings, and how many in a row have kept to it. */
  beatMs: number;
  beats: number;
  /** Each day's longest wait for it, which for a sensor that keeps working hours is a night or a weekend. */
  pauses?: Peaks;
  /** When Insula came back from downtime, and began to wait for it afresh. */
  awaitedAt?: number;
  missed?: true;
}

const LEAST_BEATS = 6;
// A burst of changes can look regular for some minutes, but hardly for an hour.
const LEAST_RHYTHM_MS = HOUR;
const BEATS_MISSED = 3;
const LEARNED_PATIENCE_MS = 90 * MINUTE;
// Half as long again as a weekend takes in a holiday on the Monday.
const PAUSE_TIMES = 1.5;

const hasRhythm = ({ beats, beatMs }: SensorReading): boolean =>
  beats >= LEAST_BEATS && beats * beatMs >= LEAST_RHYTHM_MS;

/** `polled` is false for a reading that something else prompted, which says nothing of when the next will come. */
export function nextReading(
  last: SensorReading | undefined,
  value: number,
  polled: boolean,
  now: number,
): SensorReading {
  if (!last) return { value, takenAt: now, beatMs: 0, beats: 0 };
  const sinceMs = now - last.takenAt;
  const pauses = withPause(last.pauses, sinceMs, now);
  const kept = { value, takenAt: now, beatMs: last.beatMs, beats: last.beats, pauses };
  // An extra reading between two beats leaves a known rhythm as it is.
  if (sinceMs < last.beatMs / 2 && hasRhythm(last)) return kept;
  if (sinceMs < last.beatMs / 2 || sinceMs > last.beatMs * 2.5) return { ...kept, beatMs: sinceMs, beats: 0 };
  return polled ? { ...kept, beatMs: Math.round((last.beatMs * 7 + sinceMs) / 8), beats: last.beats + 1 } : kept;
}

/** A first night off cannot be told from a stop, and is missed. Once the sensor is back, so long a pause is its own. */
function learnedPatienceMs({ beatMs, pauses }: SensorReading): number {
  const longestMs = pauses ? Math.max(pauses.highest, usualPeak(pauses, 0)) * MINUTE : 0;
  return Math.max(LEARNED_PATIENCE_MS, BEATS_MISSED * beatMs, PAUSE_TIMES * longestMs);
}

/** When a reading that was promised, or that has kept a rhythm, is missed. It is missed once. */
export function missedAt(sensor: string, reading: SensorReading, drives: DriveTable): number {
  if (reading.missed) return Infinity;
  let patienceMs = Infinity;
  for (const { sense } of Object.values(drives)) {
    if (sense?.sensor !== sensor || sense.kind === "drift") continue;
    if (sense.everyMinutes !== null) patienceMs = Math.min(patienceMs, BEATS_MISSED * sense.everyMinutes * MINUTE);
    else if (hasRhythm(reading)) patienceMs = Math.min(patienceMs, learnedPatienceMs(reading));
  }
  return Math.ceil((reading.awaitedAt ?? reading.takenAt) + patienceMs);
}
