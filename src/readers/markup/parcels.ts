import type { Parcel } from "../../events/event.ts";
import { lastMomentOf, type Thing, type TypedThing, termOf, textValue, thingAt, thingsAt, timeOf } from "./things.ts";

const STATUSES = new Map<string, Parcel["status"]>([
  ["Processing", "ordered"],
  ["PaymentDue", "ordered"],
  ["InTransit", "in-transit"],
  ["PickupAvailable", "ready-for-pickup"],
  ["Delivered", "delivered"],
  ["Problem", "problem"],
  ["Returned", "returned"],
  ["Cancelled", "cancelled"],
]);

const statusOf = (value: unknown) => STATUSES.get(termOf(value).replace(/^Order(?:Status)?/, ""));

function parcelOf(delivery: Thing, order: Thing, zone: string): Parcel {
  const latest = thingsAt(delivery.deliveryStatus).at(-1) ?? {};
  const heldUntil = lastMomentOf(latest.availableThrough, zone);
  const status = statusOf(delivery.deliveryStatus) ?? statusOf(order.orderStatus);
  return {
    carrier: textValue(delivery.carrier ?? delivery.provider, "name") || undefined,
    title: textValue(delivery.itemShipped ?? thingAt(order.acceptedOffer).itemOffered, "name") || undefined,
    status: status ?? (heldUntil === undefined ? "in-transit" : "ready-for-pickup"),
    expectedFrom: timeOf(delivery.expectedArrivalFrom, zone)?.at,
    expectedUntil: lastMomentOf(delivery.expectedArrivalUntil, zone),
    heldUntil,
    needsSignature: /^true$/i.test(termOf(delivery.requiresSignature)) || undefined,
  };
}

/** A delivery may hold its order, or an order its delivery. */
export const parcelsIn = (things: TypedThing[], zone: string): Parcel[] =>
  things.flatMap(({ type, thing }) => {
    if (type === "ParcelDelivery") return parcelOf(thing, thingAt(thing.partOfOrder), zone);
    if (type !== "Order") return [];
    const deliveries = thingsAt(thing.orderDelivery);
    const waits = deliveries.length === 0 && statusOf(thing.orderStatus) === "ready-for-pickup";
    return (waits ? [{}] : deliveries).map((delivery) => parcelOf(delivery, thing, zone));
  });
