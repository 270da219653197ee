import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import type { DriveRules } from "../table.ts";
import { type Peaks, usualPeak, withPause, withValue } from "./peaks.ts";

/** An amount by the hour, with each day's busiest hour. */
interface Hourly {
  hour: number;
  sum: number;
  peaks: Peaks;
}

/** A source of messages, with each day's longest pause in minutes. */
interface Source {
  name: string;
  heardAt: number;
  pauses: Peaks;
  /** Its messages of about the last fortnight, each counting less as it ages. */
  recent: number;
  missed?: true;
}

export interface Baselines {
  messages?: Hourly;
  spend?: Hourly;
  outputs?: { count: number; peaks: Peaks };
  sources?: Source[];
}

/** The baselines with one more measure in them, and in words what was strange about it, if anything. */
export interface BaselineUpdate {
  baselines: Baselines;
  anomaly?: string;
}

const DAYS_TO_LEARN = 3;
// A source's pauses are known only once they have taken in a weekend.
const DAYS_TO_LEARN_PAUSES = 8;
const STEADY_PAUSE_MS = 2 * HOUR;
// A source that gives under ten messages a day, or rests for longer than a long weekend, has no rhythm to break.
const RECENT_MS = 14 * DAY;
const LEAST_RECENT = 140;
const LONGEST_USUAL_PAUSE_MS = 4 * DAY;
const SOURCES_KEPT = 8;
const OUTPUTS_A_PERIOD = 10;
const OUTPUT_PERIODS_TO_LEARN = 3;

/** `usual` is given only by the amount that takes its hour over the limit. */
function added(last: Hourly | undefined, amount: number, now: number, times: number, least: number) {
  const hour = Math.floor(now / HOUR);
  const before = last?.hour === hour ? last.sum : 0;
  const sum = Math.round((before + amount) * 1e6) / 1e6;
  const peaks = withValue(last?.peaks, Math.floor(now / DAY), sum);
  const usual = usualPeak(peaks, DAYS_TO_LEARN);
  const limit = Math.max(least, usual * times);
  return { hourly: { hour, sum, peaks }, usual: before < limit && sum >= limit ? usual : undefined };
}

/** A source's name comes from outside and ends up in a prompt, so only a plain word is kept. */
const plainName = (source: string): string => (/^[\w-]{1,24}$/.test(source) ? source : "other");

function heardFrom(sources: Source[], name: string, now: number): Source[] {
  const last = sources.find((source) => source.name === name);
  const pauseMs = now - (last?.heardAt ?? now);
  const heard = {
    name,
    heardAt: now,
    pauses: withPause(last?.pauses, pauseMs, now),
    recent: Math.round(((last?.recent ?? 0) * Math.exp(-pauseMs / RECENT_MS) + 1) * 1000) / 1000,
  };
  return [heard, ...sources.filter((source) => source !== last)].slice(0, SOURCES_KEPT);
}

export function watchMessage(
  baselines: Baselines,
  message: { source: string; at?: number; group?: boolean },
  now: number,
  rules: DriveRules,
): BaselineUpdate {
  const sources = heardFrom(baselines.sources ?? [], plainName(message.source), now);
  // Neither a lively group nor a backlog that is fetched at once is a flood.
  if (message.group || now - (message.at ?? now) > HOUR) return { baselines: { ...baselines, sources } };
  const { hourly, usual } = added(baselines.messages, 1, now, rules.floodTimes, rules.floodLeastPerHour);
  return {
    baselines: { ...baselines, sources, messages: hourly },
    anomaly: usual === undefined ? undefined : `${hourly.sum} messages came within an hour; a busy hour has ${usual}.`,
  };
}

export function watchSpend(baselines: Baselines, usd: number, now: number, rules: DriveRules): BaselineUpdate {
  const { hourly, usual } = added(baselines.spend, usd, now, rules.spendTimes, rules.spendLeastUsdPerHour);
  return {
    baselines: { ...baselines, spend: hourly },
    anomaly:
      usual === undefined
        ? undefined
        : `$${hourly.sum.toFixed(2)} was spent within an hour; a busy hour costs $${usual.toFixed(2)}.`,
  };
}

export function watchOutput(baselines: Baselines, length: number, rules: DriveRules): BaselineUpdate {
  const count = baselines.outputs?.count ?? 0;
  const peaks = withValue(baselines.outputs?.peaks, Math.floor(count / OUTPUTS_A_PERIOD), Math.round(length));
  const usual = usualPeak(peaks, OUTPUT_PERIODS_TO_LEARN);
  const strange = length >= Math.max(rules.outputLeastLength, usual * rules.outputTimes);
  return {
    baselines: { ...baselines, outputs: { count: count + 1, peaks } },
    anomaly: strange ? `One reply had a length of ${Math.round(length)}; a long one has ${usual}.` : undefined,
  };
}

/** When a source's silence becomes strange. It does so once, until the source is heard again. */
export function silenceAt(source: Source, rules: DriveRules): number {
  const usualMs = usualPeak(source.pauses, DAYS_TO_LEARN_PAUSES) * MINUTE;
  if (source.missed || source.recent < LEAST_RECENT || usualMs > LONGEST_USUAL_PAUSE_MS) return Infinity;
  const leastHours = usualMs <= STEADY_PAUSE_MS ? rules.steadySilenceLeastHours : rules.silenceLeastHours;
  return Math.ceil(source.heardAt + Math.max(leastHours * HOUR, usualMs * rules.silenceTimes));
}

export const silenceInWords = ({ name, heardAt }: Source, now: number): string =>
  `Nothing has come from the source "${name}" for ${Math.round((now - heardAt) / HOUR)} hours, far longer than it ever pauses.`;
