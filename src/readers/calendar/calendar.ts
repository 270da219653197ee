import { LIMITS } from "../../events/limits.ts";
import type { InputFile } from "../input.ts";
import { isInstant, type ReadOptions, type ReadResult } from "../result.ts";
import { type Component, componentsIn, textOf } from "./components.ts";
import { entryFrom, type IcalEntry, isDated } from "./entry.ts";
import { type ExpansionLimits, type Occurrence, occurrencesOf } from "./series.ts";
import { basicFormat, parseTime } from "./times.ts";
import { zoneClock, zoneFinder } from "./zones.ts";

interface CalendarContext {
  /** What a result calls this calendar. */
  place: string;
  zone: string;
  /** When it became known. Without this, the text's own times stand in for the clock. */
  at?: number;
}

/** Anyone can send an invitation, so what one mail may cost is bounded well below a file's limits. */
const INVITATION = { entries: LIMITS.factsInAMail, zones: 4, occurrences: 500, years: 1 };

/** The entries by UID, in the order in which each UID first appears. */
function* seriesIn(components: Component[], { place, zone }: CalendarContext): Generator<ReadResult, IcalEntry[][]> {
  const findZone = zoneFinder(components);
  const ownersClock = zoneClock(zone);
  const unknownZones = new Set<string>();
  const series = new Map<string, IcalEntry[]>();
  for (const component of components.filter(isDated)) {
    const here = `${place}, line ${component.line}`;
    const warnings: ReadResult[] = [];
    const clockFor = (name?: string) => {
      const clock = name ? findZone(name) : ownersClock;
      if (name && !clock && !unknownZones.has(name)) {
        unknownZones.add(name);
        warnings.push({ warning: `${here}: the time zone "${name.slice(0, 60)}" is unknown, so ${zone} is used` });
      }
      return clock ?? ownersClock;
    };
    try {
      const entry = component.closed ? entryFrom(component, clockFor) : undefined;
      yield* warnings;
      if (!entry)
        yield { skipped: `${here}: the entry ${component.closed ? "has no start that can be read" : "is cut short"}` };
      else if (!series.get(entry.uid)?.push(entry)) series.set(entry.uid, [entry]);
    } catch {
      yield { skipped: `${here}: the entry's times cannot be worked out` };
    }
  }
  return [...series.values()];
}

function* expanded(entries: IcalEntry[], limits: ExpansionLimits, place: string): Generator<ReadResult, Occurrence[]> {
  const here = `${place}, line ${entries[0]?.line}`;
  try {
    const { occurrences, cut } = occurrencesOf(entries, limits);
    if (!occurrences.every(({ start, end }) => isInstant(start) && isInstant(end)))
      throw new RangeError("out of range");
    if (cut && limits.most === LIMITS.occurrences) yield { warning: `${here}: the entry is cut at 5,000 occurrences` };
    return occurrences;
  } catch {
    if (entries.every(({ rules }) => rules.length === 0)) {
      yield { skipped: `${here}: the entry's times cannot be worked out` };
      return [];
    }
    yield { warning: `${here}: the entry's repeat rule cannot be followed, so only its first time is read` };
    return yield* expanded(
      entries.map((entry) => ({ ...entry, rules: [] })),
      limits,
      place,
    );
  }
}

const methodOf = (components: Component[]): string =>
  components.map((component) => textOf(component, "METHOD").toUpperCase()).find(Boolean) ?? "";

const eventFor = (occurrence: Occurrence, at: number, method: string): ReadResult => ({
  event: { type: "calendar", ...occurrence, at, cancelled: occurrence.cancelled || method === "CANCEL" || undefined },
});

const earliest = (times: number[]) => times.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
const latest = (times: number[]) => times.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);

/** iCalendar text as one calendar event an occurrence. Bad text never throws. */
export function* readCalendar(text: string, context: CalendarContext): Generator<ReadResult> {
  const components = componentsIn(text);
  const series = yield* seriesIn(components, context);
  const stamps = components.filter(isDated).flatMap((component) => parseTime(textOf(component, "DTSTAMP"))?.wall ?? []);
  const now = context.at ?? latest(stamps.length > 0 ? stamps : series.flat().map(({ start }) => start.wall));
  const occurrences: Occurrence[][] = [];
  for (const entries of series)
    occurrences.push(yield* expanded(entries, { now, most: LIMITS.occurrences, years: 100 }, context.place));
  const at = context.at ?? earliest([...stamps, ...occurrences.flatMap(([first]) => first?.start ?? [])]);
  const method = methodOf(components);
  for (const occurrence of occurrences.flat()) yield eventFor(occurrence, at, method);
}

/** A cancellation or an answer need not say when its entry is. It is put at `at`, for the known entry to correct. */
function withStart(component: Component, at: number): Component {
  const { properties } = component;
  if (!properties.has("UID") || properties.has("DTSTART") || properties.has("RECURRENCE-ID")) return component;
  const start = { parameters: new Map(), value: `${basicFormat(at)}Z` };
  return { ...component, properties: new Map([...properties, ["DTSTART", [start]]]) };
}

/** A mail's invitation gives one event: of a series, its next occurrence. So does a guest's answer, marked as that. */
export function* readInvitations(text: string, context: Required<CalendarContext>): Generator<ReadResult> {
  const components = componentsIn(text);
  const method = methodOf(components);
  if (/COUNTER|REFRESH/.test(method)) return;
  const asWarning = (result: ReadResult) => ("skipped" in result ? { warning: result.skipped } : result);
  function* results(): Generator<ReadResult> {
    const zones = components.filter(({ name }) => name === "VTIMEZONE");
    const events = components
      .filter(isDated)
      .map((one) => (/CANCEL|REPLY/.test(method) ? withStart(one, context.at) : one));
    if (events.length > INVITATION.entries) {
      yield { warning: `${context.place}: only its first ${INVITATION.entries} entries are read` };
    }
    const within = [...zones.slice(0, INVITATION.zones), ...events.slice(0, INVITATION.entries)];
    const limits = { now: context.at, most: INVITATION.occurrences, years: INVITATION.years };
    for (const entries of yield* seriesIn(within, context)) {
      const occurrences = yield* expanded(entries, limits, context.place);
      const next = occurrences.find(({ end }) => end >= context.at) ?? occurrences[0];
      const answerFrom = method === "REPLY" ? entries[0]?.guests[0]?.address : undefined;
      if (next && (answerFrom || method !== "REPLY")) yield eventFor({ ...next, answerFrom }, context.at, method);
    }
  }
  // The mail itself was read, so a broken invitation is not a skipped record.
  for (const result of results()) yield asWarning(result);
}

export async function* readCalendarFile(
  { name, chunks }: InputFile,
  { zone }: ReadOptions,
): AsyncGenerator<ReadResult> {
  const parts: Buffer[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  // Some writers fold a line in the middle of a character. The fold moves to after it, which keeps the line numbers.
  const bytes = Buffer.concat(parts)
    .toString("latin1")
    .replace(/(\r?\n[ \t])([\x80-\xBF]{1,3})/g, "$2$1");
  yield* readCalendar(new TextDecoder().decode(Buffer.from(bytes, "latin1")), { place: name, zone });
}
