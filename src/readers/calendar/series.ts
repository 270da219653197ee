import type { CalendarEntry } from "../../events/event.ts";
import { DAY } from "../../events/time.ts";
import { atOf, type Entry, type Moment } from "./entry.ts";
import { type Rule, timesOf } from "./rule.ts";
import { basicFormat, midnightOf, parseTime, type Wall } from "./times.ts";

export type Occurrence = Omit<CalendarEntry, "type" | "at">;

export interface Reach {
  /** The present, as far as it is known. An endless rule is followed for a year past it. */
  now: number;
  most: number;
  /** How far past the present a rule that has an end is followed. */
  years: number;
}

const YEAR = 366 * DAY;

function ruleTimes(rule: Rule, start: Moment, { now, most, years }: Reach): Wall[] {
  const count = Number(rule.get("COUNT"));
  const until = parseTime(rule.get("UNTIL") ?? "");
  const isWithin = (wall: Wall) => {
    if (!until) return true;
    if (until.isDate) return midnightOf(wall) <= until.wall;
    return (until.isUtc && !start.isDate ? start.clock(wall) : wall) <= until.wall;
  };
  const endless = Math.max(now, start.wall) + YEAR;
  const furthest = endless + (years - 1) * YEAR;
  const last = until ? Math.min(until.wall + DAY, furthest) : count > 0 ? furthest : endless;
  const times = timesOf(rule, start.wall, { until: last, most: count > 0 ? Math.min(count, most + 1) : most + 1 });
  const lastListed = times.at(-1) ?? now;
  if (count > 0 || times.length <= most || lastListed > now || lastListed - start.wall < 10 * YEAR)
    return times.filter(isWithin);
  // A daily entry from many years ago would spend its limit before it reached the present.
  const recent = timesOf(rule, start.wall, { from: endless - (lastListed - start.wall), until: last, most: most + 1 });
  return (recent.length > most ? recent : times).filter(isWithin);
}

/** An occurrence is known by when it was first due, so it keeps its id when it moves. */
const slotOf = (moment: Moment, allDay: boolean): string =>
  allDay ? basicFormat(moment.wall).slice(0, 8) : `${basicFormat(atOf(moment))}Z`;

function occurrence(id: string, entry: Entry, { wall, clock, isDate }: Moment, head = entry): Occurrence {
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

const movedFrom = (slot: Moment, moved: Occurrence): Occurrence =>
  atOf(slot) === moved.start || moved.todo ? moved : { ...moved, previousStart: atOf(slot) };

/** Some programs count each occurrence's SEQUENCE apart, so a change that was plainly made later still holds. */
const isOutdated = (change: Entry, head: Entry | undefined): boolean =>
  !!head && change.sequence < head.sequence && !((change.modified ?? 0) > (head.modified ?? Number.POSITIVE_INFINITY));

/** The occurrences of the entries that share one UID, by start. Throws when a rule cannot be followed. */
export function occurrencesOf(entries: Entry[], reach: Reach): { occurrences: Occurrence[]; cut: boolean } {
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
  const inSeries = (moment: Moment): Moment =>
    head && moment.isDate && !allDay
      ? { ...head.start, wall: moment.wall + head.start.wall - midnightOf(head.start.wall) }
      : moment;

  let cut = false;
  if (head) {
    const ruled = head.rules.map((rule) => ruleTimes(rule, head.start, reach));
    cut = ruled.some((times) => times.length > reach.most);
    const excluded = new Set(head.excluded.map((moment) => slotOf(inSeries(moment), allDay)));
    const lasting = changes
      .filter(({ entry }) => entry.replacesLater)
      .sort((a, b) => atOf(a.replaces) - atOf(b.replaces));
    const walls = [head.start.wall, ...ruled.flat()];
    for (const moment of [...walls.map((wall) => ({ ...head.start, wall })), ...head.added.map(inSeries)]) {
      const slot = slotOf(moment, allDay);
      if (excluded.has(slot)) continue;
      const change = lasting.findLast(({ replaces }) => atOf(replaces) <= atOf(moment));
      const wall = moment.wall + (change ? atOf(change.entry.start) - atOf(change.replaces) : 0);
      bySlot.set(
        slot,
        movedFrom(moment, occurrence(idFor(head.uid, slot), change?.entry ?? head, { ...moment, wall }, head)),
      );
    }
  }
  for (const { entry, replaces } of changes) {
    const slot = slotOf(inSeries(replaces), allDay);
    bySlot.set(slot, movedFrom(inSeries(replaces), occurrence(idFor(entry.uid, slot), entry, entry.start, head)));
  }
  const occurrences = [...bySlot.values()].sort((a, b) => a.start - b.start);
  return { occurrences: occurrences.slice(0, reach.most), cut: cut || occurrences.length > reach.most };
}
