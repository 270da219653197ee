import type { CalendarEntry } from "../events/event.ts";
import { DAY, MINUTE, wallTime } from "../events/time.ts";
import { dateAndTime, longDate } from "../events/time-in-words.ts";
import { hideSecrets } from "../secrets/hide.ts";
import type { StoredMessage } from "../store/heard/messages.ts";
import type { TimeContext } from "./moment.ts";

/** Cut between characters, and marked. */
export const clipped = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** A model's or the owner's text, fit for the store. */
export const cleaned = (text: string): string => hideSecrets(text.replaceAll("\0", "")).text;

/** A pattern that matches only this text. */
export const asPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** One line of JSON with no tag in it, so that no text can end its section or begin another. */
export const quoted = (value: unknown): string =>
  JSON.stringify(value ?? null).replace(
    /[<\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Items as quoted lines: as many as fit, from the first on. */
function fitting(items: readonly unknown[], mostCharacters: number): string[] {
  const lines: string[] = [];
  let room = mostCharacters;
  for (const line of items.map(quoted)) {
    room -= line.length + 1;
    if (room < 0) break;
    lines.push(line);
  }
  return lines;
}

/** A part of a prompt, of bounded size. An empty one is left out. */
export function section(name: string, items: readonly unknown[], mostCharacters: number, { reversed = false } = {}) {
  const lines = fitting(items, mostCharacters);
  const more = items.length > lines.length ? ` left_out="${items.length - lines.length}"` : "";
  return items.length === 0
    ? ""
    : [`<${name}${more}>`, ...(reversed ? lines.reverse() : lines), `</${name}>`].join("\n");
}

export const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

const short = (text: string | undefined) => text && clipped(text, 200);

export const shownMessage = (message: StoredMessage, zone: string, mostCharacters = 600) => ({
  id: short(message.id),
  source: short(message.source),
  thread: short(message.thread),
  title: short(message.threadName ?? message.subject),
  at: dateAndTime(message.at, zone),
  // A field of its own, which no display name can imitate.
  by_owner: message.fromOwner,
  from: message.fromOwner ? undefined : short(message.from),
  name: message.fromOwner ? undefined : short(message.fromName),
  group: message.group,
  bulk: message.bulk,
  text: clipped(message.text, mostCharacters),
});

export const shownEntry = ({ id, title, start, end, location, cancelled }: CalendarEntry, zone: string) => ({
  id: short(id),
  title: short(title),
  start: dateAndTime(start, zone),
  end: dateAndTime(end, zone),
  location: short(location),
  cancelled,
});

/** "2026-03-02T09:30:00-06:00": the form in which a model is to write times back. */
export function localTime(at: number, zone: string): string {
  const { day, minute } = wallTime(at, zone);
  const wallMinutes = (day * DAY) / MINUTE + minute;
  const offset = wallMinutes - Math.floor(at / MINUTE);
  const face = (minutes: number) => new Date(minutes * MINUTE).toISOString();
  return `${face(wallMinutes).slice(0, 19)}${offset < 0 ? "-" : "+"}${face(Math.abs(offset)).slice(11, 16)}`;
}

export const timeNow = ({ now, settings: { zone } }: TimeContext): string =>
  `It is ${longDate(wallTime(now, zone).day)}, ${localTime(now, zone)}, in ${zone}.`;
