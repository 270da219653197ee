import type { Bill, Booking, Parcel } from "../../events/event.ts";
import { instantOf, wallTime } from "../../events/time.ts";
import type { AnalysedMessage, Opening } from "../analysed-message.ts";
import type { When } from "../noticing.ts";

type Fact = Omit<Opening, "sure" | "item">;

const TRAVEL: Booking["kind"][] = ["flight", "train", "bus", "car"];
const MOST_OF_A_LIST = 4;

const whenAt = (at: number, allDay: boolean | undefined, zone: string): When =>
  allDay ? { at: instantOf({ day: wallTime(at, zone).day + 1, minute: 0 }, zone), allDay } : { at, allDay: false };

function ofBooking(booking: Booking, zone: string): Fact | undefined {
  const { kind, start, closesAt = start, previousStart = start, cancelled, allDay } = booking;
  const change = cancelled ? "cancelled" : previousStart === start ? undefined : "moved";
  const was = change === "moved" ? whenAt(previousStart, allDay, zone) : undefined;
  if (TRAVEL.includes(kind)) return { kind: "travel", closes: whenAt(closesAt, allDay, zone), change, was };
  return change && { kind: "conflict", closes: whenAt(start, allDay, zone), change, was };
}

function ofBill({ status, dueAt, allDay }: Bill, now: number, zone: string): Fact | undefined {
  if (status === "paid" || status === "automatic") return undefined;
  const closes = dueAt === undefined ? undefined : whenAt(dueAt, allDay, zone);
  return closes && closes.at > now ? { kind: "deadline", closes, money: true } : { kind: "account", money: true };
}

function ofParcel({ status, heldUntil, expectedFrom, needsSignature }: Parcel, zone: string): Fact | undefined {
  const minuteOf = (at: number) => wallTime(at, zone).minute;
  if (status === "ready-for-pickup" && heldUntil !== undefined)
    return { kind: "deadline", closes: whenAt(heldUntil, minuteOf(heldUntil) === 24 * 60 - 1, zone) };
  if (status === "in-transit" && needsSignature && expectedFrom !== undefined)
    return { kind: "household", closes: whenAt(expectedFrom, minuteOf(expectedFrom) === 0, zone) };
  return undefined;
}

/** What a mail's markup or invitation opens, in whatever language it is. */
export function fromStructure({ message, zone }: AnalysedMessage): Opening[] {
  const { bookings = [], bills = [], parcels = [], at } = message;
  const lists = {
    bookings: bookings.map((booking) => ofBooking(booking, zone)),
    bills: bills.map((bill) => ofBill(bill, at, zone)),
    parcels: parcels.map((parcel) => ofParcel(parcel, zone)),
  };
  return (["bookings", "bills", "parcels"] as const).flatMap((list) =>
    lists[list]
      .flatMap((fact, index) =>
        fact && (fact.closes?.at ?? Infinity) > at ? { ...fact, sure: 1, item: { list, index } } : [],
      )
      // A series that moves is one piece of news.
      .filter(
        (one, index, all) => one.kind !== "conflict" || all.findIndex(({ kind }) => kind === "conflict") === index,
      )
      .slice(0, MOST_OF_A_LIST),
  );
}
