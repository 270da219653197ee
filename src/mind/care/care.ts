import { doseSubject } from "../../door/today.ts";
import type { EventOf } from "../../events/event.ts";
import { clockFace, DAY, instantOf, MINUTE, minuteOf, wallTime } from "../../events/time.ts";
import { type CareItem, careItems, logDose, loggedSlots, saveCare, takeDoses, unlogDose } from "../../store/care.ts";
import type { SpeakingContext, StoreContext } from "../moment.ts";
import { MAY_BE_A_REPEAT, wasBeforeRestore } from "../restored.ts";
import { say } from "../say.ts";

export const LATE_AFTER_MS = 45 * MINUTE;

// A day to the next slot, and the most that a move west can add.
const FURTHEST_SLOT_MS = 3 * DAY;

// As long as a note stays on Today.
export const MISSED_STAYS_MS = 7 * DAY;

type Care = EventOf<"care">;

const minutesOf = ({ slots }: Care): number[] => slots.flatMap((slot) => minuteOf(slot) ?? []);

/** The item's slots from the local day before an instant to the day after, in order. */
export function slotsAround(care: Care, at: number, zone: string): number[] {
  const { day } = wallTime(at, zone);
  const minutes = minutesOf(care);
  return [day - 1, day, day + 1]
    .flatMap((day) => minutes.map((minute) => instantOf({ day, minute }, zone)))
    .sort((a, b) => a - b);
}

function firstSlotFrom(care: Care, at: number, zone: string): number | null {
  const slotAt = slotsAround(care, at, zone).find((slot) => slot >= at);
  return slotAt === undefined || care.cancelled || slotAt > (care.until ?? slotAt) ? null : slotAt;
}

const watchFor = (
  { store, settings: { zone } }: StoreContext,
  care: Omit<CareItem, "nextSlotAt">,
  nextSlotAt: number | null,
) => saveCare(store, { ...care, nextSlotAt, zone }, nextSlotAt === null ? null : nextSlotAt + LATE_AFTER_MS);

const careItem = async ({ store }: StoreContext, id: string) => (await careItems(store)).find((item) => item.id === id);

export async function setCare(moment: StoreContext, care: Care): Promise<void> {
  const { zone } = moment.settings;
  const known = await careItem(moment, care.id);
  // A slot that has just come and is still one of its slots stays watched, so an edit cannot hide a missed dose.
  const pending = known?.nextSlotAt ?? care.at;
  const stays = pending < care.at && firstSlotFrom(care, pending, zone) === pending;
  // An event that is sent again keeps its old `at`, and must not reopen the slots that were checked since.
  const uncheckedAt = known ? Math.min(known.nextSlotAt ?? Infinity, moment.now - LATE_AFTER_MS + 1) : care.at;
  const slots = slotsAround(care, care.at, zone);
  const goesOn = known && !known.cancelled;
  // A new time that has passed is not asked for: the day's dose may have been given at the old one.
  const unwatched = goesOn
    ? known.unwatched?.filter((at) => slots.includes(at))
    : slots.filter((at) => at < care.at && wallTime(at, zone).day === wallTime(care.at, zone).day);
  const item = { ...care, unwatched, missed: goesOn ? known.missed : undefined };
  await watchFor(moment, item, stays ? pending : firstSlotFrom(care, Math.max(care.at, uncheckedAt), zone));
}

/** A dose keeps its date and its time of day, so a move west asks for none twice, and a move east skips none. */
async function moveToZone(moment: StoreContext, item: CareItem, from: string): Promise<void> {
  const { store, settings, now } = moment;
  const moved = (slotAt: number) => {
    const { day, minute } = wallTime(slotAt, from);
    // A slot that a clock change skipped fell later than its own time.
    const own = minutesOf(item).find((one) => instantOf({ day, minute: one }, from) === slotAt);
    return instantOf({ day, minute: own ?? minute }, settings.zone);
  };
  const since = Math.min(item.nextSlotAt ?? now, now - FURTHEST_SLOT_MS, ...(item.missed ?? []));
  for (const { slotAt, loggedAt: at, skipped } of await takeDoses(store, item.id, since))
    await logDose(store, { type: "dose", care: item.id, at, skipped: skipped === 1 }, moved(slotAt));
  const passed = { missed: item.missed?.map(moved), unwatched: item.unwatched?.map(moved) };
  await watchFor(
    moment,
    { ...item, ...passed },
    item.nextSlotAt && firstSlotFrom(item, moved(item.nextSlotAt), settings.zone),
  );
}

/** Brings each item up to a change of zone, and back from a clock that was days ahead. True when one has moved. */
export async function keepCareOnTime(moment: StoreContext): Promise<boolean> {
  const { store, settings, now } = moment;
  let moved = false;
  for (const item of await careItems(store)) {
    if (item.zone !== settings.zone) await moveToZone(moment, item, item.zone ?? settings.zone);
    else if ((item.nextSlotAt ?? now) > now + FURTHEST_SLOT_MS)
      await watchFor(moment, item, firstSlotFrom(item, now, settings.zone));
    else continue;
    moved = true;
  }
  return moved;
}

export async function takeDose(moment: StoreContext, dose: EventOf<"dose">): Promise<void> {
  const item = await careItem(moment, dose.care);
  const slots = item ? slotsAround(item, dose.at, moment.settings.zone) : [];
  const [nearest] = slots.sort((a, b) => Math.abs(a - dose.at) - Math.abs(b - dose.at));
  if (nearest !== undefined) await logDose(moment.store, dose, nearest);
}

/** Removes a log. A dose whose time to alert has gone by stays in view as a missed one, and the rest alert as usual. */
export async function takeBackLog(moment: StoreContext, care: string, slotAt: number): Promise<void> {
  await unlogDose(moment.store, care, slotAt);
  const item = await careItem(moment, care);
  if (!item || slotAt >= (item.nextSlotAt ?? Infinity) || item.unwatched?.includes(slotAt)) return;
  await watchFor(moment, { ...item, missed: [...new Set([...(item.missed ?? []), slotAt])] }, item.nextSlotAt);
}

/** For a lock screen, which is never shown a medicine's name. */
export const notLogged = (slotAt: number, zone: string): string =>
  `The ${clockFace(wallTime(slotAt, zone).minute)} dose has not been logged.`;

const WHY = {
  latest: "A late dose pushes once, at any hour.",
  earlier: "A later dose has come due since, so a push would only confuse.",
  restored: MAY_BE_A_REPEAT,
};

async function alert(
  moment: SpeakingContext,
  { id, title }: CareItem,
  missed: number[],
  which: keyof typeof WHY,
): Promise<void> {
  const [firstAt] = missed;
  if (firstAt === undefined) return;
  const time = clockFace(wallTime(firstAt, moment.settings.zone).minute);
  const text =
    missed.length === 1
      ? `${title}: the ${time} dose has not been logged.`
      : `${title}: ${missed.length} doses went unlogged while Insula was not running.`;
  await say(moment, {
    origin: "care",
    via: which === "latest" ? "push" : "note",
    text,
    subject: doseSubject(id, firstAt),
    cannotWait: true,
    discreet: notLogged(firstAt, moment.settings.zone),
    entry: {
      wake: "care",
      whyILooked: "A dose was due at least 45 minutes ago.",
      whatINoticed: text,
      why: WHY[which],
    },
  });
}

/** The slots that have fallen late since the item was last checked, and the one after them. */
export function lateSlots(item: CareItem, now: number, zone: string) {
  const late: number[] = [];
  let nextAt = item.nextSlotAt;
  while (nextAt !== null && nextAt + LATE_AFTER_MS <= now) {
    late.push(nextAt);
    nextAt = firstSlotFrom(item, nextAt + 1, zone);
  }
  return { late, nextAt };
}

/** The late-dose alert. It needs no model, no switch and no budget. After downtime, only the latest slot pushes. */
export async function checkDoses(moment: SpeakingContext): Promise<void> {
  const { store, settings, now } = moment;
  for (const item of await careItems(store)) {
    const { late, nextAt } = lateSlots(item, now, settings.zone);
    if (late.length === 0) continue;
    const logged = await loggedSlots(store, item.id, Math.min(...late));
    const unlogged = (slots: number[]) => slots.filter((slot) => !logged.has(slot));
    const restored = await wasBeforeRestore(moment, Math.max(...late) + LATE_AFTER_MS);
    await alert(moment, item, unlogged(late.slice(0, -1)), "earlier");
    await alert(moment, item, unlogged(late.slice(-1)), restored ? "restored" : "latest");
    const missed = [...(item.missed ?? []), ...unlogged(late)].filter((at) => at > now - MISSED_STAYS_MS);
    await watchFor(moment, { ...item, missed }, nextAt);
  }
}
