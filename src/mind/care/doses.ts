import { Conflict, UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { clockFace, HOUR, instantOf, minuteOf, utc, wallTime } from "../../events/time.ts";
import { type CareItem, careItems, dosesSince, logDose, unlogDose } from "../../store/care.ts";
import type { StoreContext, TimeContext } from "../moment.ts";
import { LATE_AFTER_MS, MISSED_STAYS_MS, setCare, slotsAround, takeBackLog } from "./care.ts";

export const DOSE_STATES = ["upcoming", "due", "late", "logged", "skipped"] as const;

// Further ahead than this, a time that is named means yesterday's dose, if that was missed.
const LOGGED_EARLY_MS = 2 * HOUR;

interface Plan {
  title: string;
  slots: string[];
  until?: number | null;
}

const shown = ({ id, title, slots, until }: Omit<CareItem, "nextSlotAt">) => ({
  id,
  title,
  slots,
  until: until === undefined ? null : utc(until),
});

export type ShownCare = ReturnType<typeof shown>;

const running = async ({ store, settings, now }: StoreContext) => {
  const dawnAt = instantOf({ day: wallTime(now, settings.zone).day, minute: 0 }, settings.zone);
  return (await careItems(store)).filter(({ cancelled, until = now }) => !cancelled && until >= dawnAt);
};

export const careList = async (moment: StoreContext): Promise<ShownCare[]> => (await running(moment)).map(shown);

const faceOf = (slot: string) => clockFace(minuteOf(slot) ?? 0);

async function save(
  moment: StoreContext,
  id: string,
  { title, slots, until }: Plan,
  cancelled?: true,
): Promise<ShownCare> {
  const twin = (await running(moment)).find(
    (item) => item.id !== id && item.title.toLowerCase() === title.toLowerCase(),
  );
  if (twin && !cancelled)
    throw new UsageError("There is a care item of that name already. Change that one, or pick another name.");
  const care = {
    type: "care" as const,
    id,
    at: moment.now,
    title,
    slots: [...new Set(slots.map(faceOf))].sort(),
    until: until ?? undefined,
    cancelled,
  };
  await setCare(moment, care);
  return shown(care);
}

function checkEnd({ now }: TimeContext, { until }: Partial<Plan>): void {
  if (typeof until === "number" && until <= now) throw new UsageError("Its end is in the past. Give a later one.");
}

export async function addCare(moment: StoreContext, plan: Plan): Promise<ShownCare> {
  checkEnd(moment, plan);
  return save(moment, stableId(plan.title, (await careItems(moment.store)).length), plan);
}

/** These three give undefined when no such item is running. */
export async function changeCare(
  moment: StoreContext,
  id: string,
  changes: Partial<Plan>,
): Promise<ShownCare | undefined> {
  checkEnd(moment, changes);
  const item = (await running(moment)).find((one) => one.id === id);
  return item && save(moment, id, { ...item, ...changes });
}

export async function stopCare(moment: StoreContext, id: string): Promise<ShownCare | undefined> {
  const item = (await running(moment)).find((one) => one.id === id);
  return item && save(moment, id, item, true);
}

/** A course that has ended may still have a dose to log. */
const notStopped = async ({ store }: StoreContext) => (await careItems(store)).filter(({ cancelled }) => !cancelled);

interface Logging {
  /** Which dose, by its instant or by its time of day, like "08:00". With neither, the nearest. */
  at?: number;
  slot?: string;
  skipped?: boolean;
  /** The log that says it was given is a mistake. */
  correcting?: boolean;
}

/** `logged` are the slots that have a log. */
function slotMeant(
  { settings: { zone }, now }: TimeContext,
  item: CareItem,
  logged: number[],
  { at, slot }: Logging,
): number {
  const [planned, missed] = [slotsAround(item, now, zone), item.missed ?? []];
  if (at !== undefined) {
    if ([...planned, ...missed, ...logged].includes(at)) return at;
    throw new Conflict(`It has no dose at that time any more. Its times are ${item.slots.join(", ")}.`);
  }
  const faceAt = (slotAt: number) => clockFace(wallTime(slotAt, zone).minute);
  const named = (face: string) =>
    [
      ...slotsAround({ ...item, slots: item.slots.filter((one) => faceOf(one) === face) }, now, zone),
      ...missed.filter((slotAt) => faceAt(slotAt) === face),
    ].filter((slotAt) => wallTime(slotAt, zone).day <= wallTime(now, zone).day);
  const [nearest, next] = [...new Set(slot === undefined ? planned : named(faceOf(slot)))].sort(
    (a, b) => Math.abs(a - now) - Math.abs(b - now),
  );
  if (nearest === undefined)
    throw new UsageError(`It has no dose at that time. Its times are ${item.slots.join(", ")}.`);
  const meansMissed =
    slot !== undefined && nearest > now + LOGGED_EARLY_MS && next !== undefined && missed.includes(next);
  return meansMissed ? next : nearest;
}

/** Undefined when there is no such item. Skipping a dose that was given is a Conflict. */
export async function recordDose(moment: StoreContext, id: string, how: Logging) {
  const { store, settings, now } = moment;
  const { skipped = false, correcting } = how;
  const item = (await notStopped(moment)).find((one) => one.id === id);
  if (!item) return undefined;
  const logs = (await dosesSince(store, now - MISSED_STAYS_MS)).filter(({ care }) => care === id);
  const slotAt = slotMeant(
    moment,
    item,
    logs.map(({ slotAt }) => slotAt),
    how,
  );
  const earlier = logs.find((log) => log.slotAt === slotAt);
  // Whoever logs a dose twice needs to hear when it was first given, so that record stays.
  if (earlier && Boolean(earlier.skipped) === skipped) return { ...doseOf(item, slotAt, earlier, now), again: true };
  if (earlier && skipped && !correcting)
    throw new Conflict(
      `That dose was given at ${clockFace(wallTime(earlier.loggedAt, settings.zone).minute)}, so it was not skipped.`,
    );
  if (earlier) await unlogDose(store, id, slotAt);
  await logDose(store, { type: "dose", at: now, care: id, skipped }, slotAt);
  return { ...doseOf(item, slotAt, { loggedAt: now, skipped }, now), again: false };
}

/** Which log to take back, and the state that the caller saw it in. With no time, it is the last that was made. */
type Undoing = Pick<Logging, "at" | "slot"> & { was?: "logged" | "skipped" };

/** Undefined when there is no such item. Someone else may have given the dose since, so a log that differs is a Conflict. */
export async function undoDose(moment: StoreContext, id: string, { was, ...which }: Undoing) {
  const { store, settings, now } = moment;
  const item = (await notStopped(moment)).find((one) => one.id === id);
  if (!item) return undefined;
  const logs = (await dosesSince(store, now - MISSED_STAYS_MS)).filter(({ care }) => care === id);
  const logged = logs.sort((a, b) => a.loggedAt - b.loggedAt).map(({ slotAt }) => slotAt);
  const slotAt = (which.at ?? which.slot) === undefined ? logged.at(-1) : slotMeant(moment, item, logged, which);
  const log = logs.find((one) => one.slotAt === slotAt);
  if (!log) throw new Conflict("That dose is not logged, so there is nothing to undo.");
  if (was && (was === "skipped") !== Boolean(log.skipped)) {
    const at = clockFace(wallTime(log.loggedAt, settings.zone).minute);
    throw new Conflict(`That dose was ${log.skipped ? "skipped" : "given"} at ${at}, so it stands.`);
  }
  await takeBackLog(moment, id, log.slotAt);
  return doseOf(item, log.slotAt, undefined, now);
}

function doseOf(
  { id, title, unwatched }: CareItem,
  slotAt: number,
  log: { loggedAt: number; skipped?: unknown } | undefined,
  now: number,
) {
  const waiting = now < slotAt ? "upcoming" : now < slotAt + LATE_AFTER_MS ? "due" : "late";
  const state: (typeof DOSE_STATES)[number] = log ? (log.skipped ? "skipped" : "logged") : waiting;
  const watched = !unwatched?.includes(slotAt);
  return { care: id, title, at: utc(slotAt), state, loggedAt: log ? utc(log.loggedAt) : null, watched };
}

export type Dose = ReturnType<typeof doseOf>;

/** The local day's doses in order, after those of earlier days that are still owed or were dealt with today. */
export async function dosesToday(moment: StoreContext): Promise<Dose[]> {
  const {
    store,
    settings: { zone },
    now,
  } = moment;
  const isToday = (at: number) => wallTime(at, zone).day === wallTime(now, zone).day;
  const allLogs = await dosesSince(store, now - MISSED_STAYS_MS);
  const doses = (await notStopped(moment)).flatMap((item) => {
    const { at: since, until = Number.POSITIVE_INFINITY, nextSlotAt, missed = [], unwatched = [] } = item;
    const logs = new Map(allLogs.filter(({ care }) => care === item.id).map((log) => [log.slotAt, log]));
    const planned = slotsAround(item, now, zone).filter((at) => at >= since && at <= until);
    const owed = [...missed, nextSlotAt ?? Number.POSITIVE_INFINITY].filter(
      (at) => at <= now && at > now - MISSED_STAYS_MS && !logs.has(at),
    );
    // A dose that was given stays in view when the times change, or it might be given twice.
    const dealtWith = [...logs.values()].filter(({ slotAt, loggedAt }) => isToday(slotAt) || isToday(loggedAt));
    const slots = new Set([
      ...[...planned, ...unwatched].filter(isToday),
      ...owed,
      ...dealtWith.map(({ slotAt }) => slotAt),
    ]);
    return [...slots].map((slotAt) => doseOf(item, slotAt, logs.get(slotAt), now));
  });
  return doses.sort((a, b) => a.at.localeCompare(b.at));
}
