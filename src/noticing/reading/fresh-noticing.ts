import { clipped } from "../claims.ts";
import type { Noticing } from "../noticing.ts";
import type { Reading } from "./reading.ts";

export const LINE_CHARACTERS = 300;

/** A new subject that rests on this one message, and has no close yet. */
export const freshNoticing = (
  { message, source, place }: Reading,
  { id, kind, claim, line }: Pick<Noticing, "id" | "kind" | "claim" | "line">,
): Noticing => ({
  id,
  kind,
  subject: id,
  claim,
  line: clipped(line, LINE_CHARACTERS),
  sources: [source],
  place,
  arrivedAt: message.at,
  newestAt: message.at,
  closesAt: null,
  news: 0,
});
