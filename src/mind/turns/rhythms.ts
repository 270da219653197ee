import { quietHoursEndAt } from "../../events/quiet-hours.ts";
import { stableId } from "../../events/stable-id.ts";
import { civil, DAY, HOUR, instantOf, MINUTE, wallTime } from "../../events/time.ts";
import { holdsAnything } from "../../store/app/looking-back.ts";
import { allRhythms, dropRhythms, dueRhythms, type Rhythm, saveRhythm } from "../../store/mind/rhythms.ts";
import { dropTraces, hasOpenTurn } from "../../store/mind/turns.ts";
import type { RhythmName } from "../../store/mind-tables.ts";
import { addEntry } from "../../store/said/journal.ts";
import type { StateContext, StoreContext, TimeContext } from "../moment.ts";
import { beginTurn } from "./turn.ts";

const TRACES_KEPT_MS = 30 * DAY;
const PULSE_MS = 15 * MINUTE;
const SURFACE_IN_USE_MS = DAY;
const FREE_TIME_EXPIRES_MS = 6 * HOUR;

const dailyAt =
  (hour: number) =>
  ({ now, settings: { zone } }: TimeContext): number => {
    const { day } = wallTime(now, zone);
    const todayAt = instantOf({ day, minute: hour * 60 }, zone);
    return todayAt > now ? todayAt : instantOf({ day: day + 1, minute: hour * 60 }, zone);
  };

const sundayAfter = (day: number): number => day + 7 - civil(day).weekday;

const resting = ({ drives, settings }: StateContext, at: number): boolean =>
  at < (drives.quietEndsAt ?? 0) || quietHoursEndAt(at, settings.quietHours, settings.zone) !== undefined;

interface Beat {
  nextAt(moment: TimeContext): number;
  why: string;
  /** Code decides, so a wake that is skipped costs nothing. */
  wanted(moment: StateContext, rhythm: Rhythm): Promise<boolean> | boolean;
}

const BEATS: Record<RhythmName, Beat> = {
  nightly: {
    nextAt: dailyAt(3),
    why: "It was the nightly, and something had happened.",
    wanted: (_, { changed }) => changed === 1,
  },
  "free time": {
    nextAt: dailyAt(13),
    why: "It was my free time.",
    wanted: (moment, { due_at }) => !resting(moment, Math.max(due_at, moment.now)) && holdsAnything(moment.store),
  },
  pulse: {
    nextAt: ({ now }) => (Math.floor(now / PULSE_MS) + 1) * PULSE_MS,
    why: "Something changed, and a surface is in use.",
    wanted(moment, { changed, mark: seenAt, due_at }) {
      const at = Math.max(due_at, moment.now);
      return changed === 1 && at - seenAt < SURFACE_IN_USE_MS && !resting(moment, at);
    },
  },
};

/** The nightly's mark is the Sunday whose review is owed, so a quiet Saturday puts it off and does not lose it. */
export async function startRhythms(moment: StoreContext): Promise<void> {
  const sunday = sundayAfter(wallTime(moment.now, moment.settings.zone).day - 1);
  for (const name of Object.keys(BEATS) as RhythmName[])
    await saveRhythm(moment.store, {
      name,
      due_at: BEATS[name].nextAt(moment),
      changed: 0,
      mark: name === "nightly" ? sunday : 0,
    });
}

async function beat(moment: StateContext, rhythm: Rhythm): Promise<Partial<Rhythm>> {
  const { store, settings, now } = moment;
  const { name: reason, due_at, mark } = rhythm;
  const { why, wanted } = BEATS[reason];
  if (reason === "nightly") await dropTraces(store, now - TRACES_KEPT_MS);
  if (!(await wanted(moment, rhythm)) || (await hasOpenTurn(store, reason))) return {};
  const id = stableId(reason, store.owner, due_at);
  if (reason === "free time" && now - due_at > FREE_TIME_EXPIRES_MS) {
    const entry = { wake: reason, whyILooked: why, whatINoticed: "It expired while Insula was not running." };
    await addEntry(store, { ...entry, id, at: now, why: "There is another tomorrow." });
    return {};
  }
  const { day } = wallTime(now, settings.zone);
  const weekly = reason === "nightly" && day >= mark;
  await beginTurn(moment, id, { reason, why, weekly });
  return { changed: 0, mark: weekly ? sundayAfter(day) : mark };
}

/** However long Insula was away, each rhythm beats once. */
export async function keepRhythms(moment: StateContext): Promise<void> {
  const { mind, store, now } = moment;
  if (!mind.model) return dropRhythms(store);
  for (const rhythm of await dueRhythms(store, now))
    await saveRhythm(store, { ...rhythm, ...(await beat(moment, rhythm)), due_at: BEATS[rhythm.name].nextAt(moment) });
}

/** When a rhythm will next wake it, if nothing else happens. */
export async function nextRhythmAt(moment: StateContext): Promise<number> {
  for (const rhythm of await allRhythms(moment.store))
    if (await BEATS[rhythm.name].wanted(moment, rhythm)) return rhythm.due_at;
  return Infinity;
}
