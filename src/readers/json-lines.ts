import { UsageError } from "../events/errors.ts";
import { parseEvent } from "../events/event.ts";
import { LIMITS } from "../events/limits.ts";
import { stableId } from "../events/stable-id.ts";
import { type InputFile, linesOf, textPieces } from "./input.ts";
import { foundMessage, type ReadResult } from "./result.ts";

/** A message with no id, thread or sender gets a stable one. */
function completed(data: unknown): unknown {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
  const fields: Record<string, unknown> = { ...data };
  if ((fields.type ?? "message") !== "message") return data;
  fields.from ??= "unknown";
  fields.thread ??= fields.from;
  fields.id ??= stableId(JSON.stringify([fields.at, fields.thread, fields.from, fields.text]));
  return fields;
}

function readEvent(parse: () => unknown, place: string): ReadResult {
  try {
    const event = parseEvent(completed(parse()));
    return event.type === "message" ? foundMessage(place, event) : { event };
  } catch (error) {
    // The parser's own message quotes the line.
    return { skipped: `${place}: ${error instanceof UsageError ? error.message : "it is not valid JSON"}` };
  }
}

function readLine(line: string, place: string): ReadResult {
  if (line.length > LIMITS.mailBytes) return { skipped: `${place}: it is over the limit of 64 MiB` };
  return readEvent(() => JSON.parse(line), place);
}

async function arrayIn(input: InputFile): Promise<unknown[]> {
  const remedy = "Mend it, or write one event a line.";
  let text = "";
  for await (const piece of textPieces(input)) {
    text += piece;
    if (text.length > LIMITS.mailBytes) throw new UsageError(`${input.name} is an array of over 64 MiB. ${remedy}`);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new UsageError(`${input.name} opens as an array of events, but is not valid JSON. ${remedy}`);
  }
}

/** The array that `POST /api/events` takes. */
export async function* readJsonArray(input: InputFile): AsyncGenerator<ReadResult> {
  for (const [index, data] of (await arrayIn(input)).entries())
    yield readEvent(() => data, `${input.name}, event ${index + 1}`);
}

export async function* readJsonLines(input: InputFile): AsyncGenerator<ReadResult> {
  let number = 0;
  for await (const line of linesOf(input, LIMITS.mailBytes)) {
    number += 1;
    if (line.trim()) yield readLine(line.trim(), `${input.name}, line ${number}`);
  }
}
