import type { CalendarEntry } from "../../events/event.ts";
import { DAY } from "../../events/time.ts";
import { atOf, type IcalEntry, type IcalTime } from "./entry.ts";
import { type RecurrenceRule, recurrencesOf } from "./rule.ts";
import { basicFormat, midnightOf, parseTime, type WallMs } from "./times.ts";

export type Occurrence = Omit<CalendarEntry, "type" | "at">;

export interface ExpansionLimits {
  /** The present, as far as it is known. An endless rule is followed for a year past it. */
  now: number;
  most: number;
  /** How far past the present a rule that has an end is followed. */
  years: number;
}

const YEAR = 366 * DAY;

function ruleTimes(rule: RecurrenceRule, start: IcalTime, { now, most, years }: ExpansionLimits): WallMs[] {
  const count = Number(rule.get("COUNT"));
  const until = parseTime(rule.get("UNTIL") ?? "");
  const isWithin = (wall: WallMs) => {
    if (!until) return true;
    if (until.isDate) return midnightOf(wall) <= until.wall;
    return (until.isUtc && !start.isDate ? start.clock(wall) : wall) <= until.wall;
  };
  const endless = Math.max(now, start.wall) + YEAR;
  const furthest = endless + (years - 1) * YEAR;
  const last = until ? Math.min(until.wall + DAY, furthest) : count > 0 ? furthest : endless;
  const times = recurrencesOf(rule, start.wall, {
    until: last,
    most: count > 0 ? Math.min(count, most + 1) : most + 1,
  });
  const lastListed = times.at(-1) ?? now;
  if (count > 0 || times.length <= most || lastListed > now || lastListed - start.wall < 10 * YEAR)
    return times.filter(isWithin);
  // A daily entry from many years ago would spend its limit before it reached the present.
  const recent = recurrencesOf(rule, start.wall, {
    from: endless - (lastListed - start.wall),
    until: last,
    most: most + 1,
  });
  return (recent.length > most ? recent : times).filter(isWithin);
}

/** An occurrence is known by when it was first due, so it keeps its id when it moves. */
const slotOf = (time: IcalTime, allDay: boolean): string =>
  allDay ? basicFormat(time.wall).slice(0, 8) : `${basicFormat(atOf(time))}Z`;

function occurrence(id: string, entry: IcalEntry, { wall, clock, isDate }: IcalTime, head = entry): Occurrence {
  const declinedBy = (entry.guests.length > 0 ? entry : head).guests.filter(({ declined }) => declined);
  return {
    id,
    title: entry.title || head.title,
    start: clock(wall),
    end: clock(wall + entry.length.wallMs) + entry.length.exactMs,
    location: entry.location,
    allDay: isDate || undefined,
    cancelled: entry.cancelled || head.cancelled || undefined,
    free: entry.free || undefined,
    todo: entry.todo || undefined,
    declinedBy: declinedBy.length > 0 ? declinedBy.map(({ address }) => address) : undefined,
  };
}

const movedFrom = (slot: IcalTime, moved: Occurrence): Occurrence =>
  atOf(slot) === moved.start || moved.todo ? moved : { ...moved, previousStart: atOf(slot) };

/** Some programs count each occurrence's SEQUENCE apart, so a change that was plainly made later still holds. */
const isOutdated = (change: IcalEntry, head: IcalEntry | undefined): boolean =>
  !!head && change.sequence < head.sequence && !((change.modified ?? 0) > (head.modified ?? Number.POSITIVE_INFINITY));

/** The occurrences of the entries that share one UID, by start. Throws when a rule cannot be followed. */
export function occurrencesOf(
  entries: IcalEntry[],
  limits: ExpansionLimits,
): { occurrences: Occurrence[]; cut: boolean } {
  const latestLast = entries.toSorted((a, b) => a.sequence - b.sequence);
  const head = latestLast.findLast(({ replaces }) => !replaces);
  const changes = latestLast.flatMap((entry) =>
    entry.replaces && !isOutdated(entry, head) ? [{ entry, replaces: entry.replaces }] : [],
  );
  const bySlot = new Map<string, Occurrence>();
  const allDay = (head ?? changes[0]?.entry)?.start.isDate ?? false;
  const repeats = !head || head.rules.length > 0 || head.added.length > 0;
  const idFor = (uid: string, slot: string) =>
    repeats || (head && slot !== slotOf(head.start, allDay)) ? `${uid}/${slot}` : uid;
  // A date on a timed series means that day's occurrence.
  const inSeries = (time: IcalTime): IcalTime =>
    head && time.isDate && !allDay
      ? { ...head.start, wall: time.wall + head.start.wall - midnightOf(head.start.wall) }
      : time;

  let cut = false;
  if (head) {
    const ruled = head.rules.map((rule) => ruleTimes(rule, head.start, limits));
    cut = ruled.some((times) => times.length > limits.most);
    const excluded = new Set(head.excluded.map((time) => slotOf(inSeries(time), allDay)));
    const lasting = changes
      .filter(({ entry }) => entry.replacesLater)
      .sort((a, b) => atOf(a.replaces) - atOf(b.replaces));
    const walls = [head.start.wall, ...ruled.flat()];
    for (const time of [...walls.map((wall) => ({ ...head.start, wall })), ...head.added.map(inSeries)]) {
      const slot = slotOf(time, allDay);
      if (excluded.has(slot)) continue;
      const change = lasting.findLast(({ replaces }) => atOf(replaces) <= atOf(time));
      const wall = time.wall + (change ? atOf(change.entry.start) - atOf(change.replaces) : 0);
      bySlot.set(
        slot,
        movedFrom(time, occurrence(idFor(head.uid, slot), change?.entry ?? head, { ...time, wall }, head)),
      );
    }
  }
  for (const { entry, replaces } of changes) {
    const slot = slotOf(inSeries(replaces), allDay);
    bySlot.set(slot, movedFrom(inSeries(replaces), occurrence(idFor(entry.uid, slot), entry, entry.start, head)));
  }
  const occurrences = [...bySlot.values()].sort((a, b) => a.start - b.start);
  return { occurrences: occurrences.slice(0, limits.most), cut: cut || occurrences.length > limits.most };
}
