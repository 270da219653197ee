import type { Outcome } from "../../events/event.ts";
import { raiseAlarm } from "../alarms.ts";
import { type DriveState, trackedDrives } from "../state.ts";
import { type DriveWorld, named, rulesOf } from "../table.ts";
import { backOffMs } from "../timing/due.ts";
import { bookPressure, hasItems } from "../timing/pressure.ts";
import { withUnheard } from "./news.ts";

// Far past any max interval; it only keeps the count from growing without end.
const MOST_STRETCHES = 30;

/** A second outcome in one cycle takes the place of the first. */
function learn(draft: DriveState, signals: string[], outcome: Outcome, now: number, world: DriveWorld): void {
  for (const tracked of trackedDrives(draft, world)) {
    if (!signals.includes(tracked.signal)) continue;
    const { track } = tracked;
    bookPressure(tracked, now, world.seed);
    const before = track.stretchesBefore ?? track.stretches ?? 0;
    const dull = outcome === "acknowledged" || outcome === "low_engagement";
    const undone = outcome === "high_engagement" || hasItems(tracked, now);
    track.stretches = undone ? 0 : Math.min(MOST_STRETCHES, before + (dull ? 1 : 0));
    track.stretchesBefore = before;
    track.outcome = outcome;
  }
  if (outcome === "error")
    raiseAlarm(draft, { sensor: "errors", cause: "A wake ended in an error.", cameOf: signals }, now, world);
}

/** The outcome goes to each signal that has none of its own. */
export function endWake(draft: DriveState, outcome: Outcome, now: number, world: DriveWorld): void {
  if (!draft.wake) return;
  const open = draft.wake.carried.filter((carried) => !carried.outcome).map(({ signal }) => signal);
  draft.wake = undefined;
  learn(draft, open, outcome, now, world);
}

/** An agent that only admits its wakes shows that one is done by the outcome of its first signal. */
function endIfDone(draft: DriveState, now: number, world: DriveWorld): void {
  if (draft.wake?.admittedAt !== undefined && draft.wake.carried[0]?.outcome)
    endWake(draft, "acknowledged", now, world);
}

export function recordOutcome(draft: DriveState, signal: string, outcome: Outcome, now: number, world: DriveWorld) {
  learn(draft, [signal], outcome, now, world);
  if (!draft.wake) return;
  const carried = draft.wake.carried.map((one) => (one.signal === signal ? { ...one, outcome } : one));
  draft.wake = { ...draft.wake, carried };
  endIfDone(draft, now, world);
}

export function admitWake(draft: DriveState, now: number, world: DriveWorld): void {
  if (!draft.wake) return;
  draft.wake = { ...draft.wake, admittedAt: now };
  endIfDone(draft, now, world);
}

/**
 * A failed delivery is backed off from, and is no error. One that surely never arrived cost nothing, and what it
 * carried is owed until the next try. One that may have arrived counts as spent, and is not repeated.
 */
export function failWake(draft: DriveState, mayHaveArrived: boolean, now: number, world: DriveWorld): void {
  if (!draft.wake) return;
  const { carried, followUps, asked = [], before } = draft.wake;
  const { retryFirstMinutes, retryLongestMinutes } = rulesOf(world);
  const failures = (draft.down?.failures ?? 0) + 1;
  draft.down = { failures, retryAt: Math.ceil(now + backOffMs(failures, [retryFirstMinutes, retryLongestMinutes])) };
  draft.wake = undefined;
  if (mayHaveArrived) return;
  draft.lastWake = before;
  draft.spent = { ...draft.spent, wakes: Math.max(0, draft.spent.wakes - 1) };
  draft.followUps = [...new Set([...followUps, ...(draft.followUps ?? [])])];
  draft.asked = [...new Set([...asked, ...(draft.asked ?? [])])];
  for (const { signal, reason, news } of carried) {
    const track = named(draft.tracks, signal);
    if (track) track.owed = reason;
    if (track && news) track.news = withUnheard(track.news, news);
  }
}
