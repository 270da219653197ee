// People write EST in July, so a name stands for its region, whatever the season.
const REGIONS: [RegExp, string][] = [
  [/^(?:E[SD]?T|[Ee]astern|[Ee]ast [Cc]oast)\b/, "America/New_York"],
  [/^(?:CES?T|[Cc]entral [Ee]urope)/, "Europe/Berlin"],
  [/^(?:C[SD]?T|[Cc]entral(?= time| standard| daylight|[.,)]|$))\b/, "America/Chicago"],
  [/^(?:M[SD]?T|[Mm]ountain(?= time| standard| daylight|[.,)]|$))\b/, "America/Denver"],
  [/^(?:P[SD]?T|[Pp]acific|[Ww]est [Cc]oast)\b/, "America/Los_Angeles"],
  [/^(?:UTC|GMT|Z)\b(?![+-]\d)/, "UTC"],
  [/^(?:BST|UK time|British)\b/i, "Europe/London"],
  [/^(?:AE[SD]?T)\b/i, "Australia/Sydney"],
  [/^AWST\b/i, "Australia/Perth"],
  [/^NZ[SD]?T\b/i, "Pacific/Auckland"],
  [/^(?:IST|India time)\b/, "Asia/Kolkata"],
  [/^SGT\b/i, "Asia/Singapore"],
  [/^HKT\b/i, "Asia/Hong_Kong"],
  [/^JST\b/i, "Asia/Tokyo"],
  [/^SAST\b/i, "Africa/Johannesburg"],
  [/^(?:AoE|anywhere on earth)\b/i, "Etc/GMT+12"],
];

let cities: Map<string, string> | undefined;

function zoneOfCity(city: string): string | undefined {
  cities ??= new Map(
    Intl.supportedValuesOf("timeZone").map((zone) => [
      zone.replace(/.*\//, "").replaceAll("_", " ").toLowerCase(),
      zone,
    ]),
  );
  return cities.get(city.toLowerCase());
}

/** The zone that the text after a time states: "unknown" for one that cannot be placed, such as "my time". */
export function statedZone(after: string, ownersZone: string): string | undefined {
  const text = after
    .replace(/^[\s,(]*(?:US )?/, "")
    .replace(/^[a-z]{2,4}\b(?! time)/, (short) =>
      /^(?:[ecmp][sd]?t|utc|gmt|ces?t)$/.test(short) ? short.toUpperCase() : short,
    );
  if (text.startsWith("IST") && ownersZone === "Europe/Dublin") return undefined;
  const offset = /^(?:UTC|GMT) ?([+-])(\d\d?)(?::?(\d\d))?/.exec(text);
  if (offset)
    return Number(offset[2]) > 14 || Number(offset[3]) > 59
      ? "unknown"
      : `${offset[1]}${offset[2]?.padStart(2, "0")}:${offset[3] ?? "00"}`;
  const region = REGIONS.find(([name]) => name.test(text))?.[1];
  if (region) return region === "America/Denver" && ownersZone === "America/Phoenix" ? undefined : region;
  const place = /^([A-Za-z]+(?: [A-Z][a-z]+)?) time\b/.exec(text)?.[1];
  return place && (zoneOfCity(place) ?? (/^(?:my|[A-Z])/.test(place) ? "unknown" : undefined));
}
