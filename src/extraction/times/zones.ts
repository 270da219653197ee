import { fold } from "./scan.ts";

// People write EST in July, so a name stands for its region, whatever the season.
const REGIONS: [string, string][] = [
  ["e[sd]?t|eastern|east coast", "America/New_York"],
  [
    "ces?t|mes?z|central europe\\w*|hora peninsular|heure francaise|ora italiana|deutscher? zeit|nederlandse tijd",
    "Europe/Berlin",
  ],
  ["c[sd]?t|central(?= time| standard| daylight|[.,)]|$)", "America/Chicago"],
  ["m[sd]?t|mountain(?= time| standard| daylight|[.,)]|$)", "America/Denver"],
  ["p[sd]?t|pacific|west coast", "America/Los_Angeles"],
  ["utc|gmt|z", "UTC"],
  ["bst|uk time|british", "Europe/London"],
  ["brt|(?:horario|hora) de brasilia", "America/Sao_Paulo"],
  ["hora de (?:lisboa|portugal)", "Europe/Lisbon"],
  ["hora (?:de (?:la )?)?(?:cdmx|mexico)|hora del centro", "America/Mexico_City"],
  ["hora (?:canaria|de canarias)", "Atlantic/Canary"],
  ["ae[sd]?t", "Australia/Sydney"],
  ["awst", "Australia/Perth"],
  ["nz[sd]?t", "Pacific/Auckland"],
  ["ist|india time", "Asia/Kolkata"],
  ["sgt", "Asia/Singapore"],
  ["hkt", "Asia/Hong_Kong"],
  ["jst", "Asia/Tokyo"],
  ["sast", "Africa/Johannesburg"],
  ["aoe|anywhere on earth", "Etc/GMT+12"],
];
const NAMES = REGIONS.map(([name, zone]) => [new RegExp(`^(?:${name})(?: time)?\\b`), zone] as const);
// Outside English, "et", "est", "cet" and "ist" are words unless they are in capitals.
const ALSO_A_WORD = /^(?:et|est|cet|ist|pt|mt|z)\b/;
const PLACE =
  /^(?:([a-z]+(?: [a-z]+)??) (?:time|zeit|tijd)|(?:hora|horario|heure|ora) d[ei] ((?:new |los |sao |buenos )?[a-z]+))\b/;

let cities: Map<string, string> | undefined;

function zoneOfCity(city: string): string | undefined {
  cities ??= new Map(
    Intl.supportedValuesOf("timeZone").map((zone) => [fold(zone.replace(/.*\//, "").replaceAll("_", " ")), zone]),
  );
  return cities.get(city);
}

/**
 * The zone that the text after a clock states, and how much of the text states it. The zone is missing where it cannot
 * be placed, as with "my time".
 */
export function statedZone(
  after: string,
  english: boolean,
  ownersZone: string,
): { zone?: string; length: number } | undefined {
  const gap = /^[\s,(]*(?:US )?/.exec(after)?.[0] ?? "";
  const written = after.slice(gap.length);
  const text = fold(written);
  const stated = (name: string, zone?: string) => ({
    zone,
    length: gap.length + name.length + (gap.includes("(") && text[name.length] === ")" ? 1 : 0),
  });
  const offset =
    /^(?:utc|gmt) ?([+-])(\d\d?)(?::?(\d\d))?/.exec(text) ?? (gap ? null : /^(\+)(\d\d):(\d\d)/.exec(text));
  if (offset) {
    const [name, sign, hours = "", minutes = "00"] = offset;
    return stated(
      name,
      Number(hours) > 14 || Number(minutes) > 59 ? undefined : `${sign}${hours.padStart(2, "0")}:${minutes}`,
    );
  }
  if (!english && ALSO_A_WORD.test(text) && !/^[A-Z]+\b/.test(written)) return undefined;
  for (const [pattern, zone] of NAMES) {
    const name = pattern.exec(text)?.[0];
    const isOwners =
      (name === "ist" && ownersZone === "Europe/Dublin") ||
      (zone === "America/Denver" && ownersZone === "America/Phoenix");
    if (name) return stated(name, isOwners ? ownersZone : zone);
  }
  const [name, first, second] = PLACE.exec(text) ?? [];
  if (!name) return undefined;
  const zone = zoneOfCity(first ?? second ?? "");
  if (/^(?:local|your) time/.test(name)) return stated(name, ownersZone);
  return zone || (english && /^(?:my|[A-Z][a-z]+(?: [A-Z][a-z]+)?) time/.test(written))
    ? stated(name, zone)
    : undefined;
}
