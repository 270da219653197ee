import { quietHoursEndAt } from "../../events/quiet-hours.ts";
import { MINUTE } from "../../events/time.ts";
import type { DriveState, TrackedDrive } from "../state.ts";
import { type DriveWorld, rulesOf } from "../table.ts";
import { floorAt, wakesToday } from "../timing/due.ts";
import { standingValue } from "../timing/pressure.ts";
import { hasNews, seesForItself } from "./news.ts";

/** Says why a reflex settles a signal, or nothing. */
type Rule = (tracked: TrackedDrive, state: DriveState, now: number, world: DriveWorld) => string | undefined;

const insists = (tracked: TrackedDrive, now: number): boolean =>
  tracked.track.requested || hasNews(tracked, now) || now >= floorAt(tracked);

export const NO_AGENT = "No agent is connected.";

const noAgent: Rule = (_tracked, _state, _now, world) => (world.hasAgent ? undefined : NO_AGENT);

const calm: Rule = (tracked, _state, now, world) => {
  const { sense } = tracked.drive;
  if (!sense || insists(tracked, now)) return undefined;
  const value = standingValue(tracked, now);
  const isCalm =
    sense.kind === "alarm" || sense.kind === "drift"
      ? !tracked.track.cause && !tracked.track.owed
      : value === undefined
        ? sense.kind === "level" || (seesForItself(tracked, world) && !tracked.track.owed)
        : value <= sense.calmUpTo;
  return isCalm ? "All is calm." : undefined;
};

const nothingNew: Rule = (tracked, { lastWake }, now) => {
  const { drive, track } = tracked;
  const value = standingValue(tracked, now);
  if (value === undefined || track.lowest === undefined || track.owed || insists(tracked, now)) return undefined;
  const maxMs = (drive.maxMinutes ?? Infinity) * MINUTE;
  // Other signals' wakes put a reminder off by one max interval at most, or a busy agent would never get it.
  const recent = now - (lastWake?.startedAt ?? track.heardAt) < maxMs && now - track.heardAt < 2 * maxMs;
  return recent && value <= track.lowest ? "It has not risen since the last wake." : undefined;
};

const quietHours: Rule = ({ drive, track }, _state, now, world) =>
  drive.wakesInQuietHours ||
  track.requested ||
  track.news?.pushed ||
  quietHoursEndAt(now, world.quietHours, world.zone) === undefined
    ? undefined
    : "It is quiet hours.";

const limitSpent: Rule = ({ drive, track }, state, now, world) => {
  const left = world.dailyWakes - wakesToday(state, now, world.zone);
  if (left <= 0) return "The day's wakes are spent.";
  const kept = Math.floor(world.dailyWakes * rulesOf(world).keptShare);
  return left <= kept && !drive.urgent && !track.news?.pushed
    ? "The day's last wakes are kept for trouble."
    : undefined;
};

export const AGENT_DOWN = "The agent could not be reached, and will be tried again.";

// A requested boost tries the agent at once: it is how an owner finds out whether a repair worked.
const agentDown: Rule = ({ track }, { down }, now) =>
  down && now < down.retryAt && !track.requested ? AGENT_DOWN : undefined;

const RULES = [noAgent, calm, nothingNew, quietHours, limitSpent, agentDown];

/** Why this signal need not wake the agent, or undefined when it must. The first answer wins. */
export const reflexFor: Rule = (tracked, state, now, world) => {
  for (const rule of RULES) {
    const settled = rule(tracked, state, now, world);
    if (settled) return settled;
  }
  return undefined;
};
