import { describe, UsageError } from "../events/errors.ts";
import { readerFor } from "./formats.ts";
import { type InputFile, UnknownFormat } from "./input.ts";
import type { ReadOptions, ReadResult } from "./result.ts";

const HEAD_BYTES = 64 * 1024;
const ZIP_MARK = "PK\x03\x04";
const UTF_16_MARKS = ["fffe", "feff"];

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
export async function* readInput(input: InputFile, options: ReadOptions): AsyncGenerator<ReadResult> {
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
    if (UTF_16_MARKS.includes(start.toString("hex", 0, 2))) {
      throw new UsageError(`${input.name} is saved as UTF-16. Save it again as UTF-8.`);
    }
    if (head.startsWith(ZIP_MARK) && input.path) {
      const { zipEntries } = await import("./zip.ts");
      return yield* readAmong(input.name, zipEntries(input.name, input.path), options);
    }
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
  inputs: AsyncIterable<InputFile> | Iterable<InputFile>,
  options: ReadOptions,
): AsyncGenerator<ReadResult> {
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
