import type { Event, Message } from "../events/event.ts";
import { withinTextLimit } from "../events/limits.ts";

export interface ReadOptions {
  /** The zone of every time that states none. */
  zone: string;
  dateOrder?: "day-first" | "month-first";
  onProgress?(bytesRead: number, bytesInAll: number): void;
}

/** `skipped` is one unreadable record. Both strings name the file and the place, and hold no message text. */
export type ReadResult = { event: Event } | { skipped: string } | { warning: string };

const YEAR_1 = Date.parse("0001-01-01T00:00:00Z");
const YEAR_9999 = Date.parse("9999-12-30T00:00:00Z");

/** Whether the wire can spell this time. NaN is not one. */
export const isInstant = (at: number): boolean => at >= YEAR_1 && at < YEAR_9999;

/** Every reader's messages pass through here, so that the limits hold in one place. */
export function foundMessage(place: string, message: Omit<Message, "type">): ReadResult {
  if (!isInstant(message.at)) return { skipped: `${place}: its date is missing or is not a date` };
  const forwarded = message.forwarded && { ...message.forwarded, text: withinTextLimit(message.forwarded.text) };
  return {
    event: { type: "message", ...message, text: withinTextLimit(message.text), ...(forwarded && { forwarded }) },
  };
}
