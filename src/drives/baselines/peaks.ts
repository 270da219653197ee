import { DAY, MINUTE } from "../../events/time.ts";

/**
 * The highest value of each of the last periods. Life is bursty, so a measure is judged against its own busiest
 * moments, never against its average.
 */
export interface Peaks {
  period: number;
  highest: number;
  past: number[];
}

const PERIODS_KEPT = 14;

export function withValue(peaks: Peaks | undefined, period: number, value: number): Peaks {
  if (!peaks) return { period, highest: value, past: [] };
  if (period === peaks.period) return value > peaks.highest ? { ...peaks, highest: value } : peaks;
  return { period, highest: value, past: [...peaks.past, peaks.highest].slice(-PERIODS_KEPT) };
}

/** Infinite while it is still learning. Once full it leaves out the highest peak, so one freak hides no second. */
export function usualPeak({ past }: Peaks, periodsToLearn: number): number {
  if (past.length < periodsToLearn) return Infinity;
  let [highest, second] = [0, 0];
  for (const peak of past) [highest, second] = [Math.max(highest, peak), Math.max(second, Math.min(highest, peak))];
  return past.length < PERIODS_KEPT ? highest : second;
}

/** Each day's longest pause, in minutes. */
export const withPause = (pauses: Peaks | undefined, pauseMs: number, now: number): Peaks =>
  withValue(pauses, Math.floor(now / DAY), Math.round(pauseMs / MINUTE));
