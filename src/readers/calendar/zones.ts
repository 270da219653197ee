import { findIana } from "windows-iana";
import { DAY, HOUR, instantOf, MINUTE, timeZoneNamed } from "../../events/time.ts";
import { minutesEast } from "../written-time.ts";
import { type Component, propertyOf, textOf } from "./components.ts";
import { displayedZone } from "./display-zones.ts";
import { parseRule, type RecurrenceRule, recurrencesOf } from "./rule.ts";
import { parseTime, type WallMs, type ZoneClock } from "./times.ts";

/** A real zone has had a few dozen rules in all its history. */
const MOST_OBSERVANCES = 100;
const MOST_RULES_AT_ONCE = 4;
const MOST_YEARS = 200;

export const zoneClock =
  (zone: string): ZoneClock =>
  (wall) => {
    const day = Math.floor(wall / DAY);
    const minute = Math.floor((wall - day * DAY) / MINUTE);
    return instantOf({ day, minute }, zone) + (wall - day * DAY - minute * MINUTE);
  };

function namedClock(name: string | undefined): ZoneClock | undefined {
  try {
    return name ? zoneClock(timeZoneNamed(name, "TZID")) : undefined;
  } catch {
    return undefined;
  }
}

function offsetMs(text: string): number | undefined {
  const [, sign, hours = "0", minutes] = /([+-])(\d\d?)[:.]?(\d\d)/.exec(text) ?? [];
  return sign ? minutesEast(sign, hours, minutes) * MINUTE : undefined;
}

/** When an observance (STANDARD or DAYLIGHT) began, as far as matters for times in `year`. */
function onsetsOf(observance: Component, year: number, followed: RecurrenceRule[]): WallMs[] {
  const start = parseTime(textOf(observance, "DTSTART"))?.wall;
  if (start === undefined) return [];
  const listed = (observance.properties.get("RDATE") ?? []).flatMap(({ value }) => value.split(","));
  const onsets = [start, ...listed.flatMap((value) => parseTime(value)?.wall ?? [])];
  const rule = parseRule(textOf(observance, "RRULE"));
  if (rule.get("FREQ") !== "YEARLY") return onsets;
  // Outlook's rules start in 1601.
  const recentStart = Math.max(start, new Date(start).setUTCFullYear(year - 1));
  const endsAt = (parseTime(rule.get("UNTIL") ?? "")?.wall ?? Number.POSITIVE_INFINITY) + DAY;
  if (endsAt < recentStart || start > Date.UTC(year + 1, 0) || followed.push(rule) > MOST_RULES_AT_ONCE) return onsets;
  return [...onsets, ...recurrencesOf(rule, recentStart, { until: Math.min(endsAt, Date.UTC(year + 1, 0)), most: 4 })];
}

/** The clock that a VTIMEZONE describes, such as Outlook's "Customized Time Zone". */
function describedClock(zone: Component | undefined): ZoneClock | undefined {
  const observances = (zone?.children ?? []).slice(-MOST_OBSERVANCES).flatMap((observance) => {
    const to = offsetMs(textOf(observance, "TZOFFSETTO"));
    return to === undefined ? [] : [{ observance, to, from: offsetMs(textOf(observance, "TZOFFSETFROM")) ?? to }];
  });
  const [first] = observances;
  if (!first) return undefined;
  const changesByYear = new Map<number, { wall: WallMs; from: number; to: number }[]>();
  return (wall) => {
    const year = new Date(wall).getUTCFullYear();
    if (!changesByYear.has(year) && changesByYear.size >= MOST_YEARS) throw new RangeError("too many years");
    const followed: RecurrenceRule[] = [];
    const changes =
      changesByYear.get(year) ??
      observances
        // A time that the clocks skip still has the old offset.
        .flatMap(({ observance, from, to }) =>
          onsetsOf(observance, year, followed).map((onset) => ({ wall: onset + Math.max(0, to - from), from, to })),
        )
        .sort((a, b) => a.wall - b.wall);
    changesByYear.set(year, changes);
    return wall - (changes.findLast((change) => change.wall <= wall)?.to ?? changes[0]?.from ?? first.to);
  };
}

/** Finds the clock for a TZID: an IANA name, then the file's own description, one of Windows, or a stated offset. */
export function zoneFinder(components: Component[]): (name: string) => ZoneClock | undefined {
  const zones = components.filter((component) => component.name === "VTIMEZONE" && propertyOf(component, "TZID"));
  const described = new Map(zones.map((zone) => [textOf(zone, "TZID").replaceAll('"', ""), zone]));
  const known = new Map<string, ZoneClock | undefined>();
  function find(name: string): ZoneClock | undefined {
    // Some writers put a path of their own first, as in /mozilla.org/20050126_1/Europe/Berlin.
    const path = name.split("/");
    const iana =
      path.length > 1 ? (namedClock(path.slice(-3).join("/")) ?? namedClock(path.slice(-2).join("/"))) : undefined;
    const offset = offsetMs(name);
    return (
      iana ??
      describedClock(described.get(name)) ??
      namedClock(name) ??
      namedClock(findIana(name, "001")[0]) ??
      namedClock(displayedZone(name, offset === undefined ? undefined : offset / HOUR)) ??
      (offset === undefined ? undefined : (wall) => wall - offset)
    );
  }
  return (name) => {
    if (!known.has(name)) known.set(name, find(name));
    return known.get(name);
  };
}
