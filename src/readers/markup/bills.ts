import type { Bill } from "../../events/event.ts";
import { type TypedThing, termOf, textValue, thingAt, timeOf } from "./things.ts";

const STATUSES = new Map<string, Bill["status"]>([
  ["PaymentDue", "due"],
  ["PaymentPastDue", "overdue"],
  ["PaymentDeclined", "failed"],
  ["PaymentComplete", "paid"],
  ["PaymentAutomaticallyApplied", "automatic"],
]);

/** As the sender wrote it. A bare number gets its currency, and back the last zero that JSON drops. */
function amountOf(sum: unknown): string | undefined {
  const price = textValue(sum, "price", "value");
  if (!/^[\d\s.,'-]+$/.test(price)) return price || undefined;
  return `${price.replace(/\.\d$/, "$&0")} ${textValue(thingAt(sum).priceCurrency ?? thingAt(sum).currency)}`.trim();
}

export const billsIn = (things: TypedThing[], zone: string): Bill[] =>
  things.flatMap(({ type, thing }) => {
    if (type !== "Invoice") return [];
    const due = timeOf(thing.paymentDueDate ?? thing.paymentDue, zone);
    const amount = amountOf(thing.totalPaymentDue) ?? amountOf(thing.minimumPaymentDue);
    const status = STATUSES.get(termOf(thing.paymentStatus));
    if (!due && !amount && !status) return [];
    return {
      payee: textValue(thing.provider ?? thing.broker, "name") || undefined,
      amount,
      dueAt: due?.at,
      allDay: due?.allDay || undefined,
      status: status ?? (thing.scheduledPaymentDate ? "automatic" : "due"),
    };
  });
