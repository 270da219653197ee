import { stableId } from "../../events/stable-id.ts";
import { DAY } from "../../events/time.ts";
import { type Component, type Property, propertyOf, textOf } from "./components.ts";
import { parseRule, type RecurrenceRule } from "./rule.ts";
import {
  type IcalDuration,
  midnightOf,
  parseDuration,
  parseTime,
  utcClock,
  type WallMs,
  type ZoneClock,
} from "./times.ts";

export interface IcalTime {
  wall: WallMs;
  clock: ZoneClock;
  isDate: boolean;
}

/** A VEVENT or a VTODO: a single entry, the head of a series, or a change to one of its occurrences. */
export interface IcalEntry {
  line: number;
  uid: string;
  sequence: number;
  modified?: WallMs;
  title: string;
  location?: string;
  cancelled: boolean;
  free: boolean;
  todo: boolean;
  /** The guests' addresses, and whether each has declined. */
  guests: { address: string; declined: boolean }[];
  start: IcalTime;
  length: IcalDuration;
  rules: RecurrenceRule[];
  added: IcalTime[];
  excluded: IcalTime[];
  /** The occurrence that it changes, and whether those after it change too. */
  replaces?: IcalTime;
  replacesLater: boolean;
}

export const atOf = ({ wall, clock }: IcalTime): number => clock(wall);

/** `clockFor` gives the owner's clock when a time names no zone. */
function momentsIn(properties: Property[] = [], clockFor: (zone?: string) => ZoneClock): IcalTime[] {
  return properties.flatMap(({ parameters, value }) =>
    value.split(",").flatMap((written) => {
      const time = parseTime(written.split("/")[0] ?? "");
      if (!time) return [];
      const { wall, isUtc } = time;
      const isDate = time.isDate || (parameters.get("VALUE")?.toUpperCase() === "DATE" && wall === midnightOf(wall));
      return { wall, isDate, clock: isDate ? clockFor() : isUtc ? utcClock : clockFor(parameters.get("TZID")) };
    }),
  );
}

function lengthOf(start: IcalTime, end: IcalTime | undefined, duration: IcalDuration | undefined): IcalDuration {
  if (start.isDate) {
    const wallMs = end ? end.wall - start.wall : (duration?.wallMs ?? 0) + (duration?.exactMs ?? 0);
    return { wallMs: Math.max(DAY, wallMs), exactMs: 0 };
  }
  return end ? { wallMs: 0, exactMs: Math.max(0, atOf(end) - atOf(start)) } : (duration ?? { wallMs: 0, exactMs: 0 });
}

const MOST_GUESTS = 1000;

const guestsOf = ({ properties }: Component): IcalEntry["guests"] =>
  (properties.get("ATTENDEE") ?? []).slice(0, MOST_GUESTS).map(({ parameters, value }) => ({
    // Apple names a guest by a path of its own, and gives the address beside it.
    address: (/^mailto:(.*)/i.exec(value)?.[1] ?? parameters.get("EMAIL") ?? value).slice(0, 320).toLowerCase(),
    declined: parameters.get("PARTSTAT")?.toUpperCase() === "DECLINED",
  }));

/** A task with no due time has no place on a calendar. */
export const isDated = (component: Component): boolean =>
  component.name === "VEVENT" ||
  (component.name === "VTODO" && (component.properties.has("DUE") || component.properties.has("DURATION")));

/** Undefined when it has no start that can be read. */
export function entryFrom(component: Component, clockFor: (zone?: string) => ZoneClock): IcalEntry | undefined {
  const moments = (key: string) => momentsIn(component.properties.get(key), clockFor);
  const [replaces] = moments("RECURRENCE-ID");
  const todo = component.name === "VTODO";
  const duration = parseDuration(textOf(component, "DURATION"));
  const [begins = propertyOf(component, "DTSTART") ? undefined : replaces] = moments("DTSTART");
  const due = begins && duration && { ...begins, wall: begins.wall + duration.wallMs + duration.exactMs };
  const written = todo ? (moments("DUE")[0] ?? due) : begins;
  if (!written) return undefined;
  // Outlook writes an all-day entry as midnight to midnight in the organiser's zone.
  const markedAllDay =
    /true/i.test(textOf(component, "X-MICROSOFT-CDO-ALLDAYEVENT")) && written.wall === midnightOf(written.wall);
  const start = markedAllDay ? { wall: written.wall, isDate: true, clock: clockFor() } : written;
  const title = textOf(component, "SUMMARY").slice(0, 2000);
  return {
    line: component.line,
    uid:
      textOf(component, "UID") ||
      stableId(title, start.wall, textOf(component, "DTEND"), textOf(component, "LOCATION")),
    sequence: Number(textOf(component, "SEQUENCE")) || 0,
    title,
    location: textOf(component, "LOCATION").slice(0, 2000) || undefined,
    modified: parseTime(textOf(component, "LAST-MODIFIED"))?.wall,
    cancelled: /^(?:cancell?ed|completed)$/i.test(textOf(component, "STATUS")) || component.properties.has("COMPLETED"),
    free:
      todo ||
      /^transparent$/i.test(textOf(component, "TRANSP")) ||
      /^free$/i.test(textOf(component, "X-MICROSOFT-CDO-BUSYSTATUS")),
    todo,
    guests: guestsOf(component),
    start,
    length: lengthOf(start, moments("DTEND")[0], todo ? undefined : duration),
    rules: (component.properties.get("RRULE") ?? [])
      .slice(0, 4)
      .map(({ value }) => parseRule(value))
      .filter((rule) => rule.size > 0),
    added: moments("RDATE"),
    excluded: moments("EXDATE"),
    replaces,
    replacesLater: propertyOf(component, "RECURRENCE-ID")?.parameters.get("RANGE")?.toUpperCase() === "THISANDFUTURE",
  };
}
