// `drives` owns each drive's pressure, when it fires, and whether that earns a wake. It is pure: a state and the time
// in, a new state out. `inputs.ts` takes in what has happened, and `mind/waking` acts on what fires here.
import { DAY, MINUTE, wallTime } from "../events/time.ts";
import { type DriveState, type News, type Track, type TrackedDrive, trackedDrives } from "./state.ts";
import { type DriveWorld, FOLLOW_UP } from "./table.ts";
import {
  askedDueAt,
  dueAt,
  followUpsDueAt,
  forcedAt,
  gapEndsAt,
  newsDueAt,
  talkHoldsUntil,
  wakesToday,
} from "./timing/due.ts";
import { hasItems, shownPressure, standingValue } from "./timing/pressure.ts";
import { BY_HAND } from "./waking/by-hand.ts";
import { caughtUp, deadlinesOf } from "./waking/catch-up.ts";
import { hasNews } from "./waking/news.ts";
import { reasonFor, wakePrompt } from "./waking/prompt.ts";
import { AGENT_DOWN, reflexFor } from "./waking/reflexes.ts";

interface Signal {
  signal: string;
  pressure: number;
  /** The max interval fired it, not pressure. */
  forced: boolean;
  woke: boolean;
  /** Why it fired and, for a reflex, why it woke nobody. */
  reason: string;
}

interface Fired {
  state: DriveState;
  /** Highest priority first. */
  signals: Signal[];
  /** Besides drives, its signals may hold one named `follow_up` and one named `manual`. */
  wake?: { signals: Omit<Signal, "woke">[]; prompt: string };
}

interface Firing extends TrackedDrive {
  due: boolean;
  reason: string;
  /** Why a reflex settles it, if one does. */
  reflex: string | undefined;
}

const FOLLOW_UPS_A_WAKE = 20;

function earliestAt(state: DriveState, now: number, world: DriveWorld): number {
  // A clock that was set back is dealt with by the next fire.
  if (now < state.changedAt) return now;
  let at = Math.min(followUpsDueAt(state, now, world), askedDueAt(state, now, world));
  for (const tracked of trackedDrives(state, world)) at = Math.min(at, dueAt(tracked, state, world));
  for (const deadline of deadlinesOf(state, world)) at = Math.min(at, deadline.at);
  return at;
}

/** When `fire` next has something to do, if no cause comes first: `now` when it has already, and a day on if never. */
export function nextFiringAt(state: DriveState, now: number, world: DriveWorld): number {
  const at = earliestAt(state, now, world);
  return at === Infinity ? now + DAY : Math.max(now, at);
}

function mayRide(tracked: TrackedDrive, state: DriveState, now: number, world: DriveWorld): boolean {
  const { drive, track } = tracked;
  if (now < Math.max(talkHoldsUntil(tracked, state, world), state.quietEndsAt ?? now)) return false;
  return (
    hasNews(tracked, now) ||
    (drive.rides && now >= Math.max(track.cycleAt + drive.baseMinutes * MINUTE, gapEndsAt(tracked)))
  );
}

/** News that no wake has carried is kept. If its own time has come and gone, it waits for the drive's next firing. */
function unheard(firing: Firing, state: DriveState, now: number, world: DriveWorld): News | undefined {
  const { drive, track, reflex } = firing;
  if (!reflex || !world.hasAgent || !(drive.check || hasNews(firing, now))) return undefined;
  return newsDueAt(firing, state, world) > now ? track.news : { ...track.news, dueAt: undefined, pushed: undefined };
}

/** Acting releases the pressure and begins the next cycle. */
function release(firing: Firing, state: DriveState, now: number, world: DriveWorld): Track {
  const { drive, track, reflex } = firing;
  const kind = drive.sense?.kind;
  const woke = reflex === undefined;
  const struck = kind === "alarm" ? track.cause !== undefined : woke && !track.owed && hasItems(firing, now);
  // A drift or a check's finding that comes due past the limit is still there when the agent may next be woken.
  const outlasts = (kind === "drift" || drive.check !== undefined) && !woke && world.hasAgent;
  return {
    cycleAt: now,
    fired: true,
    emissions: track.emissions + 1,
    pressure: 0,
    pressureAt: now,
    heardAt: woke ? now : track.heardAt,
    lowest: woke && (kind === "count" || kind === "level") ? standingValue(firing, now) : track.lowest,
    alarmAt: track.alarmAt,
    roseAt: track.roseAt,
    news: unheard(firing, state, now, world),
    strikes: struck ? (track.strikes ?? 0) + 1 : track.strikes,
    struckAt: struck ? now : track.struckAt,
    stretches: track.stretches,
    owed: reflex === AGENT_DOWN ? firing.reason : undefined,
    // After a drift the new manner is learned afresh, so that one shift gives one wake.
    habits: track.cause && !outlasts ? undefined : track.habits,
    cause: outlasts ? track.cause : undefined,
  };
}

function beginWake(draft: DriveState, carried: Firing[], now: number, world: DriveWorld) {
  const { asked = [] } = draft;
  draft.asked = undefined;
  const waiting = followUpsDueAt(draft, now, world) <= now ? (draft.followUps ?? []) : [];
  const followUps = waiting.slice(0, FOLLOW_UPS_A_WAKE);
  draft.followUps = draft.followUps?.slice(followUps.length);
  draft.spent = { day: wallTime(now, world.zone).day, wakes: wakesToday(draft, now, world.zone) + 1 };
  draft.wake = {
    startedAt: now,
    carried: carried.map(({ signal, reason, due, track: { news } }) => ({
      signal,
      reason: due || news ? reason : undefined,
      news,
    })),
    followUps,
    asked,
    before: draft.lastWake,
  };
  const first = carried.find(({ due }) => due);
  const otherwise = asked.length > 0 ? "You asked for it." : "A follow-up was due.";
  draft.lastWake = { startedAt: now, why: first ? `${first.signal}: ${first.reason}` : otherwise };
  for (const { drive, track } of trackedDrives(draft, world))
    if (drive.putOffByWakes) Object.assign(track, { pressure: 0, pressureAt: now, putOffAt: now });
  return { followUps, asked };
}

/** Fires all that is due, with one wake at most. When nothing is due it gives back the very state it was given. */
export function fire(state: DriveState, now: number, world: DriveWorld): Fired {
  if (earliestAt(state, now, world) > now) return { state, signals: [] };

  const draft = caughtUp(state, now, world);
  const candidates: Firing[] = [];
  for (const tracked of trackedDrives(draft, world)) {
    const due = dueAt(tracked, draft, world) <= now;
    if (!due && !mayRide(tracked, draft, now, world)) continue;
    const reflex = reflexFor(tracked, draft, now, world);
    if (reflex === undefined && draft.wake) tracked.track.waits ||= due || undefined;
    else if (due || reflex === undefined) candidates.push({ ...tracked, due, reflex, reason: reasonFor(tracked, now) });
  }
  const wakes =
    candidates.some(({ due, reflex }) => due && !reflex) ||
    Math.min(followUpsDueAt(draft, now, world), askedDueAt(draft, now, world)) <= now;
  const firings = candidates.filter(({ due }) => due || wakes).sort((a, b) => b.drive.priority - a.drive.priority);

  const signals = firings.map((firing) => ({
    signal: firing.signal,
    pressure: shownPressure(firing, now, world.seed),
    forced: now >= forcedAt(firing) && !firing.track.requested && !firing.track.cause,
    woke: firing.reflex === undefined,
    reason: firing.reflex ? `${firing.reason} ${firing.reflex}` : firing.reason,
  }));
  for (const firing of firings) draft.tracks[firing.signal] = release(firing, draft, now, world);
  draft.emissions += firings.length;
  if (!wakes) return { state: draft, signals };

  const carried = firings.filter(({ reflex }) => !reflex);
  const { followUps, asked } = beginWake(draft, carried, now, world);
  const woken = signals.filter(({ woke }) => woke).map(({ woke: _, ...signal }) => signal);
  if (followUps.length > 0)
    woken.push({ signal: FOLLOW_UP, pressure: 1, forced: false, reason: "A follow-up is due." });
  if (asked.length > 0) woken.push(BY_HAND);
  return { state: draft, signals, wake: { signals: woken, prompt: wakePrompt(carried, followUps, asked) } };
}
