import { jsonrepair } from "jsonrepair";
import { MINUTE } from "../../events/time.ts";
import { isInstant } from "../result.ts";
import { isoInstant } from "../written-time.ts";

/** A schema.org item. Any property may be missing, bare, a list, or a thing that holds the value. */
export type Thing = Record<string, unknown>;

/** A mail's markup: the text of each JSON-LD script, and microdata in the shape of parsed JSON-LD. */
export interface Markup {
  scripts: string[];
  microdata: Thing[];
}

const MOST = { scripts: 50, mended: 4, mendedCharacters: 64 * 1024, depth: 8, things: 200 };

const isThing = (value: unknown): value is Thing => typeof value === "object" && value !== null;
const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

export const thingsAt = (value: unknown): Thing[] => [value].flat().slice(0, MOST.things).filter(isThing);
export const thingAt = (value: unknown): Thing => thingsAt(value)[0] ?? {};

/** A value that may be given bare, or as a thing that has one of these fields. */
export function textValue(value: unknown, ...fields: string[]): string {
  const given = firstOf(value);
  if (typeof given !== "object") return `${given ?? ""}`.slice(0, 2000).replace(/\s+/g, " ").trim().slice(0, 200);
  if (!isThing(given) || fields.length === 0) return isThing(given) ? textValue(scalar(given["@value"])) : "";
  return fields.map((field) => textValue(given[field])).find(Boolean) ?? textValue(given);
}

const scalar = (value: unknown): unknown => (isThing(value) ? undefined : value);

/** A type or a status without its address: "https://schema.org/Cancelled" gives "Cancelled". */
export const termOf = (value: unknown): string => textValue(value, "@id", "name").replace(/^.*[/:#]/, "");

/** A date alone is the midnight that begins it. */
export function timeOf(value: unknown, zone: string): { at: number; allDay: boolean } | undefined {
  const written = textValue(value);
  const allDay = /^\d{4}-\d\d-\d\d$/.test(written);
  const at = isoInstant(allDay ? `${written}T00:00` : written, zone);
  return isInstant(at) ? { at, allDay } : undefined;
}

/** A date alone lasts to the midnight that ends it. */
export const endOf = (value: unknown, zone: string): number | undefined =>
  timeOf(timeOf(value, zone)?.allDay ? `${textValue(value)}T24:00` : value, zone)?.at;

/** The same, but within the day that was named. */
export function lastMomentOf(value: unknown, zone: string): number | undefined {
  const end = endOf(value, zone);
  return end !== undefined && timeOf(value, zone)?.allDay ? end - MINUTE : end;
}

function attempt(parse: () => unknown): unknown {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/** Senders leave commas in or out, and escape their quotes as HTML. Mending is slow, so it is rationed. */
function parsed(scripts: string[]): unknown[] {
  let mended = 0;
  const mend = (script: string) =>
    script.length <= MOST.mendedCharacters && ++mended <= MOST.mended
      ? attempt(() => JSON.parse(jsonrepair(script.includes('"') ? script : script.replaceAll("&quot;", '"'))))
      : undefined;
  return scripts.slice(0, MOST.scripts).map((script) => attempt(() => JSON.parse(script)) ?? mend(script));
}

export interface TypedThing {
  type: string;
  thing: Thing;
}

const WANTED = /.Reservation$|^(?:Invoice|ParcelDelivery|Order)$/;

/** The reservations, invoices, orders and parcels. They come alone, in lists, under @graph, or inside a package. */
export function thingsIn({ scripts, microdata }: Markup): TypedThing[] {
  const found: TypedThing[] = [];
  function search(value: unknown, depth: number): void {
    if (!isThing(value) || depth > MOST.depth || found.length >= MOST.things) return;
    const type = [value["@type"]]
      .flat()
      .slice(0, 10)
      .map(termOf)
      .find((name) => WANTED.test(name));
    if (type) found.push({ type, thing: value });
    for (const inner of type ? [value.partOfInvoice] : Object.values(value)) search(inner, depth + 1);
  }
  search([...parsed(scripts), ...microdata], 0);
  return found;
}
