import { instantOf, wallTime } from "./time.ts";

/** Minutes since local midnight. The start is quiet and the end is not; the range may cross midnight. */
export interface QuietHours {
  start: number;
  end: number;
}

export const DEFAULT_QUIET_HOURS: QuietHours = { start: 22 * 60, end: 7 * 60 };

/** When the quiet hours that cover `now` end, or undefined when it is not quiet. */
export function quietHoursEndAt(now: number, hours: QuietHours | null, zone: string): number | undefined {
  if (!hours) return undefined;
  const { day, minute } = wallTime(now, zone);
  const { start, end } = hours;
  const quiet = start <= end ? minute >= start && minute < end : minute >= start || minute < end;
  if (!quiet) return undefined;
  const endsAt = instantOf({ day: minute < end ? day : day + 1, minute: end }, zone);
  // An end inside the repeated hour of a clock change has already come once.
  return endsAt > now ? endsAt : undefined;
}
