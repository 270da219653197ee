import type { Booking, CalendarEntry } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { endOf, type Thing, type TypedThing, termOf, textValue, thingAt, thingsAt, timeOf } from "./things.ts";

/** What a reservation says of one leg, stay or sitting. Its times are as written. */
interface Stated {
  title: string;
  /** What tells it from the others under the same reservation number. Never a time, which may move. */
  key: string[];
  start: unknown;
  end: unknown;
  location: string;
}

const words = (...parts: string[]): string => parts.filter(Boolean).join(" ");

function leg(vehicle: string, name: string, trip: Thing, departs: unknown, arrives: unknown): Stated {
  const [from = "", to = ""] = [departs, arrives].map((stop) => textValue(stop, "iataCode", "name"));
  return {
    title: words(vehicle, name, from && `from ${from}`, to && `to ${to}`),
    key: from && to ? [from, to] : [name],
    start: trip.departureTime,
    end: trip.arrivalTime,
    location: textValue(departs, "name", "iataCode"),
  };
}

function visit(what: string, name: string, start: unknown, end: unknown, place: unknown): Stated {
  const location = [textValue(place, "name"), textValue(thingAt(place).address, "streetAddress", "addressLocality")];
  return { title: words(what, name), key: [name], start, end, location: location.filter(Boolean).join(", ") };
}

function flightName({ airline, provider, flightNumber }: Thing): string {
  const number = textValue(flightNumber);
  return /^\d+$/.test(number) ? words(textValue(airline ?? provider, "iataCode", "name"), number) : number;
}

function car(booked: Thing, { rentalCompany }: Thing, what: string): Stated {
  const company = textValue(rentalCompany ?? booked.provider, "name");
  return visit(what, company && `from ${company}`, booked.pickupTime, booked.dropoffTime, booked.pickupLocation);
}

/** Google's older names for some properties are still sent beside schema.org's. */
const KINDS = new Map<string, [Booking["kind"], (booked: Thing, it: Thing) => Stated]>(
  Object.entries({
    FlightReservation: ["flight", (_, it) => leg("Flight", flightName(it), it, it.departureAirport, it.arrivalAirport)],
    TrainReservation: [
      "train",
      (_, it) =>
        leg(
          "Train",
          words(textValue(it.trainName), textValue(it.trainNumber)),
          it,
          it.departureStation,
          it.arrivalStation,
        ),
    ],
    BusReservation: [
      "bus",
      (_, it) => {
        const [from, to] = [it.departureBusStop ?? it.departureStation, it.arrivalBusStop ?? it.arrivalStation];
        return leg("Bus", textValue(it.busNumber) || textValue(it.busName), it, from, to);
      },
    ],
    LodgingReservation: [
      "lodging",
      ({ checkinTime, checkinDate, checkoutTime, checkoutDate }, it) =>
        visit(
          textValue(it.name) ? "Stay at" : "Stay",
          textValue(it.name),
          checkinTime ?? checkinDate,
          checkoutTime ?? checkoutDate,
          it,
        ),
    ],
    RentalCarReservation: ["car", (booked, it) => car(booked, it, "Rental car")],
    TaxiReservation: ["car", (booked, it) => car(booked, it, "Taxi")],
    EventReservation: [
      "event",
      (_, it) => visit("", textValue(it.name) || "Event", it.startDate, it.endDate, it.location),
    ],
    FoodEstablishmentReservation: [
      "restaurant",
      (booked, it) =>
        visit(textValue(it.name) ? "Table at" : "Table", textValue(it.name), booked.startTime, booked.endTime, it),
    ],
  }),
);

export interface Reservation {
  kind: Booking["kind"];
  entry: CalendarEntry;
  closesAt?: number;
}

function bookedIn({ type, thing: booked }: TypedThing, it: Thing, at: number, zone: string): Reservation | undefined {
  const [kind, read] = KINDS.get(type) ?? [];
  if (!kind || !read) return undefined;
  const stated = read(booked, it);
  const boarding = timeOf(it.boardingTime ?? booked.boardingTime, zone);
  const closesAt = boarding?.allDay ? undefined : boarding?.at;
  const written = timeOf(stated.start, zone);
  // A boarding pass may give only the day of departure.
  const start = closesAt !== undefined && (!written || written.allDay) ? boarding : written;
  if (!start) return undefined;
  const number = textValue(booked.reservationNumber ?? booked.reservationId) || textValue(stated.start).slice(0, 10);
  const entry: CalendarEntry = {
    type: "calendar",
    // A later mail about the same part of the same booking replaces this entry, even when its time has moved.
    id: `${kind}-${stableId(number, ...stated.key)}`,
    at,
    title: stated.title,
    start: start.at,
    end: Math.max(endOf(stated.end, zone) ?? start.at, endOf(start.allDay ? stated.start : "", zone) ?? start.at),
    location: stated.location || undefined,
    allDay: start.allDay || undefined,
    cancelled: /cancel|postponed/i.test(termOf(booked.reservationStatus) + termOf(it.eventStatus)) || undefined,
    free: kind === "lodging" || type === "RentalCarReservation" || undefined,
    previousStart: timeOf(it.previousStartDate, zone)?.at,
  };
  return { kind, entry, closesAt };
}

/** One for each part of each reservation, known from `at`. Several travellers on one leg make one. */
export function reservationsIn(things: TypedThing[], at: number, zone: string): Reservation[] {
  const found = new Map<string, Reservation>();
  for (const typed of things) {
    const parts = thingsAt(typed.thing.reservationFor);
    for (const it of parts.length > 0 ? parts : [{}]) {
      const booked = bookedIn(typed, it, at, zone);
      if (!booked) continue;
      const { entry } = booked;
      const twin = found.get(entry.id)?.entry;
      // One mail may cancel a time and confirm another, or hold tickets for several nights of one show.
      if (twin && !twin.cancelled && entry.cancelled) twin.previousStart ??= moved(entry, twin);
      else {
        if (twin?.cancelled && !entry.cancelled) entry.previousStart ??= moved(twin, entry);
        else if (twin && twin.start !== entry.start) entry.id += `/${entry.start}`;
        found.set(entry.id, booked);
      }
    }
  }
  return [...found.values()];
}

const moved = (from: CalendarEntry, to: CalendarEntry) => (from.start === to.start ? undefined : from.start);
