import type { CalendarEntry } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { isInstant } from "../finding.ts";
import { isoInstant } from "../written-time.ts";

type Thing = Record<string, unknown>;

const isThing = (value: unknown): value is Thing => typeof value === "object" && value !== null;

/** A value that may be given bare, or as a thing that has one of these fields. */
function said(value: unknown, ...fields: string[]): string {
  const plain = isThing(value) ? fields.map((field) => value[field]).find(Boolean) : value;
  return typeof plain === "string" || typeof plain === "number" ? String(plain).trim().slice(0, 200) : "";
}

/** Reservations come alone, in lists, under @graph, or inside a package. */
function* reservationsIn(value: unknown, depth = 0): Generator<Thing> {
  if (!isThing(value) || depth > 8) return;
  if ([value["@type"]].flat().some((type) => said(type).endsWith("FlightReservation"))) yield value;
  else for (const inner of Object.values(value)) yield* reservationsIn(inner, depth + 1);
}

function entryFor(reservation: Thing, flight: Thing, at: number, zone: string): CalendarEntry | undefined {
  const departure = said(flight.departureTime, "@value");
  const start = isoInstant(departure, zone);
  if (!isInstant(start)) return undefined;
  const arrivesAt = isoInstant(said(flight.arrivalTime, "@value"), zone);
  const airline = said(flight.airline ?? flight.provider, "iataCode", "name");
  const number = said(flight.flightNumber);
  const name = /^\d+$/.test(number) ? `${airline} ${number}`.trim() : number;
  const [from = "", to = ""] = [flight.departureAirport, flight.arrivalAirport].map((airport) =>
    said(airport, "iataCode", "name"),
  );
  // A later mail about the same leg of the same booking replaces this entry, even when its time has moved.
  const booking = said(reservation.reservationNumber ?? reservation.reservationId) || departure.slice(0, 10);
  return {
    type: "calendar",
    id: `flight-${stableId(booking, ...(from && to ? [from, to] : [name]))}`,
    at,
    title: ["Flight", name, from && `from ${from}`, to && `to ${to}`].filter(Boolean).join(" "),
    start,
    end: isInstant(arrivesAt) ? Math.max(arrivesAt, start) : start,
    location: said(flight.departureAirport, "name", "iataCode") || undefined,
    cancelled: /cancel/i.test(said(reservation.reservationStatus, "@id")) || undefined,
  };
}

/** One calendar entry for each leg of each schema.org FlightReservation, known from `at`. */
export const flightsIn = (markup: unknown[], at: number, zone: string): CalendarEntry[] =>
  [...reservationsIn(markup)].flatMap((reservation) =>
    [reservation.reservationFor]
      .flat()
      .filter(isThing)
      .flatMap((flight) => entryFor(reservation, flight, at, zone) ?? []),
  );
