import { UsageError } from "../../events/errors.ts";
import { stableId } from "../../events/stable-id.ts";
import { clockFace, instantOf, minuteOf, utc, wallTime } from "../../events/time.ts";
import { type CareItem, careItems, dosesSince, logDose } from "../../store/care.ts";
import type { Moment } from "../moment.ts";
import { LATE_AFTER_MS, setCare, slotsAround } from "./care.ts";

export const DOSE_STATES = ["upcoming", "due", "late", "logged", "skipped"] as const;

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

const running = async ({ store, settings, now }: Moment) => {
  const dawnAt = instantOf({ day: wallTime(now, settings.zone).day, minute: 0 }, settings.zone);
  return (await careItems(store)).filter(({ cancelled, until = now }) => !cancelled && until >= dawnAt);
};

export const careList = async (moment: Moment): Promise<ShownCare[]> => (await running(moment)).map(shown);

const faceOf = (slot: string) => clockFace(minuteOf(slot) ?? 0);

async function save(moment: Moment, id: string, { title, slots, until }: Plan, cancelled?: true): Promise<ShownCare> {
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

function checkEnd({ now }: Moment, { until }: Partial<Plan>): void {
  if (typeof until === "number" && until <= now) throw new UsageError("Its end is in the past. Give a later one.");
}

export async function addCare(moment: Moment, plan: Plan): Promise<ShownCare> {
  checkEnd(moment, plan);
  return save(moment, stableId(plan.title, (await careItems(moment.store)).length), plan);
}

/** These three give undefined when no such item is running. */
export async function changeCare(moment: Moment, id: string, changes: Partial<Plan>): Promise<ShownCare | undefined> {
  checkEnd(moment, changes);
  const item = (await running(moment)).find((one) => one.id === id);
  return item && save(moment, id, { ...item, ...changes });
}

export async function stopCare(moment: Moment, id: string): Promise<ShownCare | undefined> {
  const item = (await running(moment)).find((one) => one.id === id);
  return item && save(moment, id, item, true);
}

/** Logs the nearest slot or, given one like "08:00", the nearer of yesterday's and today's. */
export async function recordDose(moment: Moment, id: string, { slot, skipped }: { slot?: string; skipped?: boolean }) {
  const {
    store,
    settings: { zone },
    now,
  } = moment;
  const item = (await running(moment)).find((one) => one.id === id);
  if (!item) return undefined;
  const named = item.slots.filter((one) => slot === undefined || faceOf(one) === faceOf(slot));
  const [slotAt] = slotsAround({ ...item, slots: named }, now, zone)
    .filter((at) => slot === undefined || wallTime(at, zone).day <= wallTime(now, zone).day)
    .sort((a, b) => Math.abs(a - now) - Math.abs(b - now));
  if (slotAt === undefined)
    throw new UsageError(`It has no dose at that time. Its times are ${item.slots.join(", ")}.`);
  const earlier = (await dosesSince(store, slotAt)).find((dose) => dose.care === id && dose.slotAt === slotAt);
  // Whoever logs a dose twice needs to hear when it was first given, so that record stays.
  const again = earlier !== undefined && Boolean(earlier.skipped) === Boolean(skipped);
  if (!again) await logDose(store, { type: "dose", at: now, care: id, skipped }, slotAt);
  return { ...doseOf(item, slotAt, again ? earlier : { loggedAt: now, skipped }, now), again };
}

function doseOf(
  { id, title }: CareItem,
  slotAt: number,
  log: { loggedAt: number; skipped?: unknown } | undefined,
  now: number,
) {
  const waiting = now < slotAt ? "upcoming" : now < slotAt + LATE_AFTER_MS ? "due" : "late";
  const state: (typeof DOSE_STATES)[number] = log ? (log.skipped ? "skipped" : "logged") : waiting;
  return { care: id, title, at: utc(slotAt), state, loggedAt: log ? utc(log.loggedAt) : null };
}

export type Dose = ReturnType<typeof doseOf>;

/** The local day's doses in order, with one from before midnight that is still due. */
export async function dosesToday(moment: Moment): Promise<Dose[]> {
  const {
    store,
    settings: { zone },
    now,
  } = moment;
  const { day } = wallTime(now, zone);
  const logs = await dosesSince(store, instantOf({ day: day - 1, minute: 0 }, zone));
  // A dose that was given stays in view when the times change, or it might be given twice.
  const slotsOf = (item: CareItem) => [
    ...new Set([
      ...slotsAround(item, now, zone),
      ...logs.filter(({ care }) => care === item.id).map(({ slotAt }) => slotAt),
    ]),
  ];
  const doses = (await running(moment)).flatMap((item) =>
    slotsOf(item).flatMap((slotAt) => {
      const log = logs.find((dose) => dose.care === item.id && dose.slotAt === slotAt);
      const stillDue = slotAt === item.nextSlotAt && slotAt <= now;
      const planned = slotAt >= item.at && slotAt <= (item.until ?? slotAt);
      return stillDue || (wallTime(slotAt, zone).day === day && (log || planned))
        ? [doseOf(item, slotAt, log, now)]
        : [];
    }),
  );
  return doses.sort((a, b) => a.at.localeCompare(b.at));
}
