import type { Attachment, Bill, CalendarEntry, Event, Forwarded, Message, Parcel } from "../events/event.ts";
import { clockFace, DAY, utc, wallTime } from "../events/time.ts";
import { oneLine, printable } from "./terminal.ts";

const LINES_SHOWN = 6;
const FIGURES_SHOWN = 12;
const HOLDS_A_FIGURE = /^[^:]{1,60}: .{0,40}\d|[$€£]\s?\d|\d[.,]\d\d\b/;

function when(at: number, zone: string, allDay = false): string {
  const { day, minute } = wallTime(at, zone);
  return `${utc(day * DAY).slice(0, 10)} ${allDay ? "     " : clockFace(minute)}`;
}

const heading = (time: string, kind: string, ...details: Detail[]): string =>
  `${time}  ${oneLine(kind).padEnd(8)}  ${oneLine(details.filter(Boolean).join(" · "), 160)}`;

/** A text's first lines, and the amounts and labelled figures that come later. */
function excerpt(text: string): string[] {
  const lines = printable(text)
    .split("\n")
    .filter((line) => line.trim());
  const figures = lines.slice(LINES_SHOWN).filter((line) => HOLDS_A_FIGURE.test(line.slice(0, 300)));
  const shown = [...lines.slice(0, LINES_SHOWN), ...figures.slice(0, FIGURES_SHOWN)].map((line) => oneLine(line, 300));
  return lines.length > shown.length ? [...shown, `… and ${counted(lines.length - shown.length, "more line")}`] : shown;
}

type Detail = string | false | undefined;

const noted = (what: string, ...details: Detail[]) => `[${what}] ${oneLine(details.filter(Boolean).join(" · "), 300)}`;
const indented = (text = "") => excerpt(text).map((line) => `  ${line}`);
const timed = (label: string, at: number | undefined, zone: string, allDay = false): Detail =>
  at !== undefined && `${label} ${when(at, zone, allDay).trim()}`;

const listedForward = ({ from, fromName, subject, text }: Forwarded) => [
  noted("forwarded", fromName ?? from, subject),
  ...indented(text),
];

const listedAttachment = ({ name, text, unread }: Attachment) => [
  noted("attached", name, unread && `not read, because ${unread}`),
  ...indented(text),
];

const listedBill = ({ payee, amount, dueAt, allDay, status }: Bill, zone: string) =>
  noted("bill", payee, amount, timed("due", dueAt, zone, allDay), status !== "due" && status);

const listedParcel = ({ title, carrier, status, expectedUntil, heldUntil, needsSignature }: Parcel, zone: string) =>
  noted(
    "parcel",
    title,
    carrier,
    status,
    timed("expected by", expectedUntil, zone),
    timed("held until", heldUntil, zone),
    needsSignature && "needs a signature",
  );

function listedMessage(message: Message, zone: string): string {
  const { from, fromName, forwarded, attachments = [], bills = [], parcels = [] } = message;
  const who = fromName && fromName !== from ? `${fromName} <${from}>` : from;
  const chat = message.group && `in ${message.threadName ?? "a group"}`;
  const marks = [
    message.automatic ? "automatic reply" : message.bulk && "bulk",
    message.spam && "spam",
    message.dmarcFailed && "failed DMARC",
  ];
  const about = [message.fromOwner ? `${who} (you)` : who, chat, message.subject, ...marks];
  return [
    heading(when(message.at, zone), message.source, ...about),
    ...(message.unread ? [noted("not read", message.unread)] : excerpt(message.text)),
    ...(forwarded ? listedForward(forwarded) : []),
    ...attachments.flatMap(listedAttachment),
    ...bills.map((bill) => listedBill(bill, zone)),
    ...parcels.map((parcel) => listedParcel(parcel, zone)),
  ].join("\n    ");
}

function listedEntry(entry: CalendarEntry, zone: string): string {
  const { start, end, allDay, title, location, todo } = entry;
  const lastsDays = end - start >= DAY + (allDay ? DAY / 2 : 0);
  const until = lastsDays
    ? timed("until", allDay ? end - 1 : end, zone, allDay)
    : `until ${clockFace(wallTime(end, zone).minute)}`;
  const span = allDay && !lastsDays ? "all day" : end > start && until;
  const state = entry.declined ? "declined" : entry.cancelled ? "cancelled" : entry.free && !todo && "free";
  const moved = timed("moved from", entry.previousStart, zone, allDay);
  return heading(when(start, zone, allDay), todo ? "task" : "calendar", title, span, location, moved, state);
}

/** One event as `insula read` shows it to a person. */
export function listed(event: Event, zone: string): string {
  if (event.type === "message") return `${listedMessage(event, zone)}\n`;
  if (event.type === "calendar") return `${listedEntry(event, zone)}\n`;
  const { type, at, ...fields } = event;
  const details = Object.entries(fields).map(
    ([name, value]) => `${name} ${name === "until" ? when(Number(value), zone) : value}`,
  );
  return `${heading(when(at, zone), type, ...details)}\n`;
}

const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

export function tally(counts: Record<"message" | "calendar" | "other" | "skipped", number>, zone: string): string {
  const parts = [
    counted(counts.message, "message"),
    counts.calendar && counted(counts.calendar, "calendar entry", "calendar entries"),
    counts.other && counted(counts.other, "other event"),
    counts.skipped && `${counted(counts.skipped, "record")} skipped`,
  ];
  return `${parts.filter(Boolean).join(", ")}. Times are in ${zone}.`;
}
