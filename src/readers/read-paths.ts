import { createReadStream, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import type { InputFile } from "./input.ts";
import { readAmong, readInput, unreadable } from "./read-input.ts";
import type { ReadOptions, ReadResult } from "./result.ts";

export type { ReadOptions, ReadResult };

interface Listed {
  path: string;
  bytes: number;
  /** Why it could not be listed. It is reported when its turn comes. */
  error?: unknown;
}

/** Every file under a folder, in sorted order. A link that leads back into the tree is followed once. */
function* filesUnder(folder: string, seen = new Set<string>()): Generator<Listed> {
  const real = realpathSync(folder);
  if (seen.has(real)) return;
  seen.add(real);
  const names = readdirSync(folder).sort();
  const isMaildir = names.includes("cur") && names.includes("new");
  for (const name of names) {
    // A Maildir's tmp holds deliveries that are not finished.
    if (isMaildir && name === "tmp") continue;
    const path = join(folder, name);
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) yield* filesUnder(path, seen);
      else if (stats?.isFile()) yield { path, bytes: stats.size };
    } catch (error) {
      yield { path, bytes: 0, error };
    }
  }
}

function listed(path: string): { path: string; isFolder: boolean; files: Listed[] } {
  try {
    const stats: Stats = statSync(path);
    const isFolder = stats.isDirectory();
    return { path, isFolder, files: isFolder ? [...filesUnder(path)] : [{ path, bytes: stats.size }] };
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

/**
 * Everything that these files and folders hold, in file order. Throws a UsageError for a missing path (before
 * anything is read), a named file that cannot be read at all, or a folder with nothing readable.
 */
export async function* readPaths(paths: string[], options: ReadOptions): AsyncGenerator<ReadResult> {
  const named = paths.map(listed);
  const bytesInAll = named.flatMap(({ files }) => files).reduce((sum, { bytes }) => sum + bytes, 0);
  let bytesBefore = 0;

  async function* chunksOf({ path, bytes, error }: Listed): AsyncGenerator<Buffer> {
    if (error) throw error;
    let bytesRead = 0;
    for await (const chunk of createReadStream(path, { highWaterMark: bytes > 2 ** 22 ? 2 ** 20 : 2 ** 16 })) {
      bytesRead += chunk.length;
      options.onProgress?.(bytesBefore + Math.min(bytesRead, bytes), bytesInAll);
      yield chunk;
    }
  }

  function* inputsOf(files: Listed[]): Generator<InputFile> {
    for (const file of files) {
      yield { name: file.path, path: file.path, chunks: chunksOf(file) };
      bytesBefore += file.bytes;
      options.onProgress?.(bytesBefore, bytesInAll);
    }
  }

  for (const { path, isFolder, files } of named) {
    if (isFolder) yield* readAmong(path, inputsOf(files), options);
    else for (const input of inputsOf(files)) yield* readInput(input, options);
  }
}
