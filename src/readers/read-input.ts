import { describe, UsageError } from "../events/errors.ts";
import type { Finding, ReadOptions } from "./finding.ts";
import { readerFor } from "./formats.ts";
import type { Input } from "./input.ts";

const HEAD_BYTES = 64 * 1024;

/** The file is something else, such as a photo or an index. That is an error only if it was asked for by name. */
export class UnknownFormat extends UsageError {
  constructor(name: string, cause = "is not in a format that Insula reads") {
    super(
      `${name} ${cause}. Give it mail (mbox, .eml, Maildir), a WhatsApp export, Telegram's result.json, ` +
        "an SMS Backup & Restore file, iMessage's chat.db, an .ics calendar, or events as JSON Lines.",
    );
  }
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  ENOTDIR: "does not exist. Check the path.",
  EACCES: "may not be read by this user. Check its permissions.",
  EPERM: "may not be read by this program. On a Mac, give your terminal Full Disk Access.",
};

export function unreadable(name: string, cause: unknown): UsageError {
  if (cause instanceof UsageError) return cause;
  const known = SYSTEM_CAUSES[(cause as NodeJS.ErrnoException).code ?? ""];
  return new UsageError(`${name} ${known ?? `cannot be read (${describe(cause)}). Export or copy it again.`}`, {
    cause,
  });
}

/** Tells the format from the first bytes, and reads it. Throws a UsageError when it cannot be read at all. */
export async function* readInput(input: Input, options: ReadOptions): AsyncGenerator<Finding> {
  const rest = input.chunks[Symbol.asyncIterator]();
  try {
    let start = Buffer.alloc(0);
    while (start.length < HEAD_BYTES) {
      const next = await rest.next();
      if (next.done) break;
      start = Buffer.concat([start, next.value]);
    }
    const head = start.toString("utf8", 0, HEAD_BYTES).trimStart();
    if (!head) throw new UnknownFormat(input.name, "is empty");
    const read = await readerFor(head);
    if (!read) throw new UnknownFormat(input.name);
    async function* chunks() {
      yield start;
      yield* { [Symbol.asyncIterator]: () => rest };
    }
    yield* read({ ...input, chunks: chunks() }, options);
  } catch (cause) {
    throw unreadable(input.name, cause);
  } finally {
    await rest.return?.();
  }
}

/** Reads what a folder or an archive holds. One bad file costs only itself, and unknown ones are passed over. */
export async function* readAmong(
  name: string,
  inputs: AsyncIterable<Input> | Iterable<Input>,
  options: ReadOptions,
): AsyncGenerator<Finding> {
  let anyRead = false;
  for await (const input of inputs) {
    try {
      yield* readInput(input, options);
      anyRead = true;
    } catch (error) {
      if (!(error instanceof UnknownFormat)) yield { skipped: describe(error) };
    }
  }
  if (!anyRead) throw new UnknownFormat(name, "holds nothing that Insula can read");
}
