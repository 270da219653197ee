import type { EventOf } from "../src/events/event.ts";
import { DAY, HOUR, MINUTE } from "../src/events/time.ts";

/** A Monday's midnight. The weeks are lived in UTC. */
export const WEEK_STARTS_AT = Date.UTC(2026, 0, 5);
export const WEEK_ENDS_AT = WEEK_STARTS_AT + 7 * DAY;
export const STORM_DAY = 3;

const SIGNAL_FOR = { item: "social", error: "anxiety", anomaly: "uncanny" };

/** Something that an agent should be woken for. */
interface WeekCause {
  kind: keyof typeof SIGNAL_FOR;
  at: number;
}

export interface WeekWake {
  at: number;
  signals: string[];
}

/** A small world around an agent. It is lived once, forwards. */
export interface Week {
  /** The causes whose delay is measured, in order. */
  causes: WeekCause[];
  /** What the sensors read. They are asked once a minute, so a delay includes the wait for that. */
  readings(now: number): EventOf<"reading">[];
  /** The agent does what the signals ask, and no more. */
  woken(wake: WeekWake): void;
}

/** Park and Miller's generator, past its first draws, which follow a small seed closely. */
export function dice(seed: number): () => number {
  let last = seed;
  const roll = () => {
    last = (last * 48271) % 2147483647;
    return last / 2147483647;
  };
  for (let draw = 0; draw < 4; draw++) roll();
  return roll;
}

const DAYS = [0, 1, 2, 3, 4, 5, 6].map((day) => WEEK_STARTS_AT + day * DAY);
const inOrder = (causes: WeekCause[]): WeekCause[] => causes.sort((a, b) => a.at - b.at);

const readingsOf = (at: number, values: Record<string, number>): EventOf<"reading">[] =>
  Object.entries(values).map(([sensor, value]) => ({ type: "reading", at, sensor, value }));

const between = (causes: WeekCause[], kind: WeekCause["kind"], afterAt: number, untilAt: number): number =>
  causes.filter((cause) => cause.kind === kind && cause.at > afterAt && cause.at <= untilAt).length;

/** Thirty items a day, in six bursts of a quarter of an hour that begin between 07:00 and 21:15. */
const items = (roll: () => number): WeekCause[] =>
  DAYS.flatMap((dayAt) => {
    const bursts = Array.from({ length: 6 }, () => dayAt + (7 + 14.25 * roll()) * HOUR);
    return Array.from({ length: 30 }, () => ({
      kind: "item" as const,
      at: Math.round((bursts[Math.floor(roll() * bursts.length)] ?? dayAt) + 15 * MINUTE * roll()),
    }));
  });

export const calmWeek = (): Week => ({
  causes: [],
  readings: (now) => readingsOf(now, { pending: 0, errors: 0, context: 0.3 }),
  woken() {},
});

/** Context grows by 1% an hour and 3% a wake, and falls to 20% when maintenance is done. */
export function busyWeek(seed: number): Week {
  const roll = dice(seed);
  const errors = [...DAYS, ...DAYS].map((dayAt) => ({ kind: "error" as const, at: Math.round(dayAt + DAY * roll()) }));
  const causes = inOrder([...items(roll), ...errors]);
  let [answeredAt, tidiedAt, turns] = [WEEK_STARTS_AT, WEEK_STARTS_AT, 0];
  return {
    causes,
    readings: (now) =>
      readingsOf(now, {
        pending: between(causes, "item", answeredAt, now),
        errors: between(causes, "error", now - MINUTE, now),
        context: Math.min(1, 0.2 + (0.01 * (now - tidiedAt)) / HOUR + 0.03 * turns),
      }),
    woken({ at, signals }) {
      turns++;
      if (signals.includes("social")) answeredAt = at;
      if (signals.includes("maintenance")) [tidiedAt, turns] = [at, 0];
    },
  };
}

/** A calm week but for one day: from about 09:00 an error a minute for six hours, and five items stuck till midnight. */
export function stormWeek(seed: number): Week {
  const roll = dice(seed);
  const dayAt = WEEK_STARTS_AT + STORM_DAY * DAY;
  const stormAt = dayAt + (8.5 + roll()) * HOUR;
  const causes: WeekCause[] = [{ kind: "anomaly", at: Math.round(stormAt + (6 + 2 * roll()) * HOUR) }];
  return {
    causes,
    readings: (now) =>
      readingsOf(now, {
        pending: now >= stormAt && now < dayAt + DAY ? 5 : 0,
        errors: Number(now >= stormAt && now < stormAt + 6 * HOUR),
        context: 0.3,
        ...(between(causes, "anomaly", now - MINUTE, now) > 0 && { anomaly: 0.9 }),
      }),
    woken() {},
  };
}

/** An unread count that nobody clears, and that grows by one every so many minutes from 07:00 to 21:45. */
export function risingWeek(everyMinutes: number): Week {
  const causes = DAYS.flatMap((dayAt) =>
    Array.from({ length: Math.ceil((14.75 * 60) / everyMinutes) }, (_, index) => ({
      kind: "item" as const,
      at: dayAt + 7 * HOUR + index * everyMinutes * MINUTE + MINUTE / 2,
    })),
  );
  return {
    causes,
    readings: (now) => readingsOf(now, { pending: between(causes, "item", WEEK_STARTS_AT, now) }),
    woken() {},
  };
}

export const blindWeek = (seed: number): Week => ({
  causes: inOrder(items(dice(seed))),
  readings: () => [],
  woken() {},
});

/** Minutes from each cause of a kind to the first wake that carries its signal, shortest first. */
export const delaysMinutes = (week: Week, kind: WeekCause["kind"], wakes: WeekWake[]): number[] =>
  week.causes
    .filter((cause) => cause.kind === kind)
    .map((cause) => {
      const wake = wakes.find(({ at, signals }) => at >= cause.at && signals.includes(SIGNAL_FOR[kind]));
      return ((wake?.at ?? Infinity) - cause.at) / MINUTE;
    })
    .sort((a, b) => a - b);

export const percentile = (sorted: number[], share: number): number =>
  sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;

export const wakesOnDay = (wakes: WeekWake[], day: number): number =>
  wakes.filter(({ at }) => Math.floor((at - WEEK_STARTS_AT) / DAY) === day).length;

/** The wakes of a 30-minute timer, each of which sees to everything. */
export const timerWakes = (): WeekWake[] =>
  Array.from({ length: 7 * 48 + 1 }, (_, beat) => ({
    at: WEEK_STARTS_AT + beat * 30 * MINUTE,
    signals: Object.values(SIGNAL_FOR),
  }));
