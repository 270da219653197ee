import type { CalendarEntry, Event, Message } from "../events/event.ts";
import { clockFace, DAY, utc, wallTime } from "../events/time.ts";
import { oneLine, printable } from "./terminal.ts";

const LINES_SHOWN = 6;

function when(at: number, zone: string, allDay = false): string {
  const { day, minute } = wallTime(at, zone);
  return `${utc(day * DAY).slice(0, 10)} ${allDay ? "     " : clockFace(minute)}`;
}

const heading = (time: string, kind: string, ...details: (string | false | undefined)[]): string =>
  `${time}  ${oneLine(kind).padEnd(8)}  ${oneLine(details.filter(Boolean).join(" · "), 160)}`;

function listedMessage(message: Message, zone: string): string {
  const who =
    message.fromName && message.fromName !== message.from ? `${message.fromName} <${message.from}>` : message.from;
  const chat = message.group && `in ${message.threadName ?? "a group"}`;
  const lines = printable(message.text)
    .split("\n")
    .filter((line) => line.trim());
  const shown = lines.slice(0, LINES_SHOWN).map((line) => oneLine(line, 300));
  if (lines.length > LINES_SHOWN) shown.push(`… and ${counted(lines.length - LINES_SHOWN, "more line")}`);
  const about = [message.fromOwner ? `${who} (you)` : who, chat, message.subject, message.bulk && "bulk"];
  return [heading(when(message.at, zone), message.source, ...about), ...shown].join("\n    ");
}

function listedEntry({ start, end, allDay, title, location, cancelled }: CalendarEntry, zone: string): string {
  const span = allDay ? "all day" : end > start && `until ${clockFace(wallTime(end, zone).minute)}`;
  return heading(when(start, zone, allDay), "calendar", title, span, location, cancelled && "cancelled");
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
