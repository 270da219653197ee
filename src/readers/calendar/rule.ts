import { RRuleTemporal } from "rrule-temporal";
import { DAY } from "../../events/time.ts";
import { basicFormat, type WallMs } from "./times.ts";

/** The library lists a whole period's times before it gives the first, so a rule that names very many is refused. */
const MOST_TIMES_A_DAY = 48;

const SHORTEST_PERIOD_MS: Record<string, number> = {
  YEARLY: 365 * DAY,
  MONTHLY: 28 * DAY,
  WEEKLY: 7 * DAY,
  DAILY: DAY,
};
const TRIES_FOR_EACH_TIME = 10;

/** An RRULE's parts by name. */
export type RecurrenceRule = Map<string, string>;

export const parseRule = (value: string): RecurrenceRule =>
  new Map(
    value
      .toUpperCase()
      .replace(/\s/g, "")
      .split(";")
      .map((part) => part.split("="))
      .flatMap(([name, setting]) => (name && setting && !name.startsWith("X-") ? [[name, setting]] : [])),
  );

/**
 * The first `most` times of a rule from `start`, among those from `from` to `until`. The rule's own COUNT and UNTIL are
 * the caller's to apply. Throws for a rule that is not valid, or that searches too long for its next time.
 */
export function recurrencesOf(
  rule: RecurrenceRule,
  start: WallMs,
  span: { from?: WallMs; until: WallMs; most: number },
): WallMs[] {
  const timesADay = ["BYHOUR", "BYMINUTE", "BYSECOND"].reduce(
    (count, part) => count * (rule.get(part)?.split(",").length ?? 1),
    1,
  );
  if (timesADay > MOST_TIMES_A_DAY || !rule.has("FREQ")) throw new RangeError("not a rule that can be followed");
  if (span.until < start) return [];
  const parts = [...rule].filter(([name]) => name !== "COUNT" && name !== "UNTIL").map((part) => part.join("="));
  const rruleString = `DTSTART:${basicFormat(start)}Z\nRRULE:${parts.join(";")};UNTIL=${basicFormat(span.until)}Z`;
  const times: WallMs[] = [];
  // The library looks at UNTIL only once it has found a time, so a rule like "30 February" is stopped by counting.
  const periods = Math.ceil((span.until - start) / (SHORTEST_PERIOD_MS[rule.get("FREQ") ?? ""] ?? 1)) + 2;
  const mostTries = TRIES_FOR_EACH_TIME * Math.max(span.most, 500);
  const recurrence = new RRuleTemporal({ rruleString, maxIterations: Math.min(periods, mostTries) });
  try {
    recurrence.all(({ epochMilliseconds }) => {
      if (epochMilliseconds >= (span.from ?? start)) times.push(epochMilliseconds);
      return times.length < span.most;
    });
  } catch (error) {
    if (periods > mostTries) throw error;
  }
  return times.slice(0, span.most);
}
