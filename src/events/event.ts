// `events` owns what every folder shares: the event schema, time, who is who, limits and errors. It imports from no
// other folder.
import { z } from "zod";
import { UsageError } from "./errors.ts";
import { minuteOf, utc } from "./time.ts";

/** RFC 3339 on the wire, epoch milliseconds inside. */
export const instant = z.codec(
  z.iso.datetime({ offset: true, error: "must be a time with its offset, like 2026-03-02T09:30:00-06:00" }),
  z.number(),
  { decode: Date.parse, encode: utc },
);

const name = z.string().min(1);
const signal = name.toLowerCase();

export const OUTCOMES = ["high_engagement", "low_engagement", "acknowledged", "error", "skipped"] as const;
export type Outcome = (typeof OUTCOMES)[number];

const words = z.string().optional();
const flag = z.boolean().optional();

/** A mail's invitation or reservation markup, which is trusted over its prose. */
const booking = z.object({
  kind: z.enum(["invitation", "flight", "train", "bus", "lodging", "car", "event", "restaurant"]),
  /** The id of the calendar event that the same mail gave. */
  calendar: name,
  title: z.string(),
  start: instant,
  end: instant.optional(),
  /** Where it stood before it was moved. */
  previousStart: instant.optional(),
  /** When boarding or check-in ends. */
  closesAt: instant.optional(),
  allDay: flag,
  location: words,
  cancelled: flag,
});

const bill = z.object({
  payee: words,
  /** As it is to be shown, with its currency. */
  amount: words,
  /** With `allDay`, the local midnight that begins the day. */
  dueAt: instant.optional(),
  allDay: flag,
  status: z.enum(["due", "overdue", "failed", "paid", "automatic"]),
});

/** Where only a day is given, `expectedFrom` is its start, and `expectedUntil` and `heldUntil` are its last minute. */
const parcel = z.object({
  carrier: words,
  title: words,
  status: z.enum(["ordered", "in-transit", "ready-for-pickup", "delivered", "problem", "returned", "cancelled"]),
  expectedFrom: instant.optional(),
  expectedUntil: instant.optional(),
  heldUntil: instant.optional(),
  needsSignature: flag,
});

/** `unread` says why a document's text could not be had. */
const attachment = z.object({ name: z.string(), text: words, unread: words });

/** What a forward passes on, as its first sender wrote it. */
const forwarded = z.object({ from: words, fromName: words, subject: words, at: instant.optional(), text: z.string() });

const message = z.object({
  type: z.literal("message"),
  id: name,
  at: instant,
  source: name,
  thread: name,
  from: name,
  text: z.string(),
  fromName: words,
  fromOwner: flag,
  to: z.array(z.string()).optional(),
  cc: z.array(z.string()).optional(),
  subject: words,
  threadName: words,
  group: flag,
  bulk: flag,
  replyTo: words,
  /** An automatic reply. */
  automatic: flag,
  /** The provider took it for spam. */
  spam: flag,
  dmarcFailed: flag,
  /** It passes another mail on, and `text` is only what the forwarder added. */
  forward: flag,
  forwarded: forwarded.optional(),
  /** Why its body could not be read. */
  unread: words,
  attachments: z.array(attachment).optional(),
  bookings: z.array(booking).optional(),
  bills: z.array(bill).optional(),
  parcels: z.array(parcel).optional(),
});

const calendar = z.object({
  type: z.literal("calendar"),
  id: name,
  at: instant,
  title: z.string(),
  start: instant,
  end: instant,
  location: words,
  allDay: flag,
  cancelled: flag,
  /** It does not make the owner busy. */
  free: flag,
  /** A task, which is due at `start`. */
  todo: flag,
  /** The owner declined it. It is then `cancelled` and `free` too. */
  declined: flag,
  /** The guests who declined. Ingest looks for the owner among them, and keeps none. */
  declinedBy: z.array(z.string()).optional(),
  /** It is only this guest's answer, which counts for nothing unless they are the owner. */
  answerFrom: words,
  previousStart: instant.optional(),
});

const instruction = z.object({ type: z.literal("instruction"), id: name, at: instant, text: name });

const reading = z.object({
  type: z.literal("reading"),
  at: instant,
  sensor: name,
  value: z.number().min(0),
  text: words,
});

const outcome = z.object({ type: z.literal("outcome"), at: instant, signal, outcome: z.enum(OUTCOMES) });
const boost = z.object({ type: z.literal("boost"), at: instant, signal, amount: z.number().positive().optional() });
const quiet = z.object({
  type: z.literal("quiet"),
  at: instant,
  hours: z
    .number()
    .min(0)
    .max(24 * 366),
});

const care = z.object({
  type: z.literal("care"),
  id: name,
  at: instant,
  title: name,
  slots: z.array(z.string().refine((slot) => minuteOf(slot) !== undefined, 'must be a local time like "08:30"')),
  until: instant.optional(),
  cancelled: flag,
});

const dose = z.object({ type: z.literal("dose"), at: instant, care: name, skipped: flag });

const KINDS = [message, calendar, instruction, reading, outcome, boost, quiet, care, dose] as const;
const TYPES: unknown[] = KINDS.map((kind) => kind.shape.type.value);
export const event = z.discriminatedUnion("type", KINDS);

export type Event = z.output<typeof event>;
export type WireEvent = z.input<typeof event>;
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;
export type Message = EventOf<"message">;
export type CalendarEntry = EventOf<"calendar">;
export type Booking = z.output<typeof booking>;
export type Bill = z.output<typeof bill>;
export type Parcel = z.output<typeof parcel>;
export type Attachment = z.output<typeof attachment>;
export type Forwarded = z.output<typeof forwarded>;

export type DriveEvent = EventOf<"reading" | "outcome" | "boost" | "quiet">;

export const isDriveEvent = (value: Event): value is DriveEvent =>
  ["reading", "outcome", "boost", "quiet"].includes(value.type);

/** Checks one event from outside. A null field counts as a missing one. Throws a UsageError that names the field. */
export function parseEvent(data: unknown): Event {
  if (typeof data !== "object" || data === null || Array.isArray(data))
    throw new UsageError("an event must be a JSON object");
  const fields = { type: "message", ...Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null)) };
  if (!TYPES.includes(fields.type)) {
    throw new UsageError(`unknown type ${JSON.stringify(fields.type).slice(0, 40)}; use one of ${TYPES.join(", ")}`);
  }
  const parsed = event.safeParse(fields, { error: (issue) => (issue.input === undefined ? "is missing" : undefined) });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `${path.join(".")} ${message.replace(/^([A-Z][^:]*):/, "is wrong:")}`,
  );
  throw new UsageError(`${fields.type}: ${problems.slice(0, 3).join("; ")}`);
}

/** The same for a batch, where an error also says which one is wrong. */
export const parseEvents = (batch: readonly unknown[]): Event[] =>
  batch.map((data, index) => {
    try {
      return parseEvent(data);
    } catch (cause) {
      if (batch.length === 1 || !(cause instanceof UsageError)) throw cause;
      throw new UsageError(`event ${index + 1}: ${cause.message}`, { cause });
    }
  });

export const toWire = (value: Event): WireEvent => event.encode(value);
