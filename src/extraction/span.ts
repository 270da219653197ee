import type { Message } from "../events/event.ts";

/** A stretch of a text, in UTF-16 units. */
export interface Range {
  start: number;
  end: number;
}

export const SUBJECT = 0;
export const BODY = 1;
export const FORWARDED = 2;
export const FIRST_ATTACHMENT = 3;

/** A stretch of one part of a stored message. It stands in for a copy of the words. */
export interface Span extends Range {
  part: number;
}

export type MessageParts = Pick<Message, "subject" | "text" | "forwarded" | "attachments">;

export const partOf = ({ subject, text, forwarded, attachments }: MessageParts, part: number): string =>
  (part < FIRST_ATTACHMENT ? [subject, text, forwarded?.text][part] : attachments?.[part - FIRST_ATTACHMENT]?.text) ??
  "";

/** A span's words, on one line. */
export const wordsAt = (message: MessageParts, { part, start, end }: Span): string =>
  partOf(message, part)
    .slice(start, end)
    .replace(/[\s\p{Cc}]+/gu, " ");

export const overlap = (one: Range, other: Range): boolean => one.start < other.end && other.start < one.end;
