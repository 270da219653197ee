import { DAY, HOUR, MINUTE, utc } from "../events/time.ts";
import type { Moment } from "../mind/moment.ts";
import { wakesSince } from "../mind/waking/history.ts";
import { TIMER_MINUTES } from "../mind/waking/views.ts";
import {
  type Bookmark,
  firstSignalAt,
  remarksBetween,
  signalsSince,
  untoldNoticings,
} from "../store/app/looking-back.ts";
import { worded } from "../store/noticed/worded.ts";
import { wordsSince } from "../store/said/words.ts";

export type { Bookmark };

/** One page of what was never told. `next` is where the page after it begins, if there is one. */
export async function silences({ store, settings }: Moment, { limit, before }: { limit: number; before?: Bookmark }) {
  const untold = await worded(store, await untoldNoticings(store, limit + 1, before), settings.zone);
  const items = untold.slice(0, limit).map(({ id, at, kind, claim, line, decisions }) => ({
    id,
    at: utc(at),
    kind,
    claim,
    line,
    decisions: decisions.map(({ at, action, rule, reason }) => ({ at: utc(at), action, rule, reason })),
  }));
  const next: Bookmark | undefined = untold.length > limit ? untold[limit - 1] : undefined;
  return { items, next };
}

export async function lastDaysRemarks({ store, now }: Moment) {
  const remarks = await remarksBetween(store, now - DAY, now);
  return { messages: remarks.reduce((sum, { count }) => sum + count, 0), remarks };
}

export async function timeline(moment: Moment, hours: number) {
  const { store, now } = moment;
  const since = now - hours * HOUR;
  const wakes = await wakesSince(moment, since);
  const onRecordMs = now - Math.max(since, (await firstSignalAt(store)) ?? now);
  return {
    from: utc(since),
    until: utc(now),
    signals: (await signalsSince(store, since)).map((signal) => ({ ...signal, at: utc(signal.at) })),
    wakes,
    timerWakes: Math.max(1, Math.round(onRecordMs / (TIMER_MINUTES * MINUTE))),
    turns: wakes.flatMap(({ by, state, at, usd }) => (by === "insula" && state !== "failed" ? { at, usd } : [])),
    words: (await wordsSince(store, since)).map(({ at, via }) => ({ at: utc(at), via })),
  };
}
