import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { describe, UsageError } from "../../../events/errors.ts";

function writing(file: string, work: () => void): void {
  try {
    work();
  } catch (cause) {
    if (cause instanceof UsageError) throw cause;
    throw new UsageError(`Cannot write ${file} (${describe(cause)}). Give --html another path.`, { cause });
  }
}

/**
 * Checks the path now, since a replay may take minutes, and returns what writes there.
 * `--html *.mbox` is an easy slip, so only a page is ever written over, and never one that is being replayed.
 */
export function pageFile(file: string, inputs: string[]): (page: string) => void {
  writing(file, () => {
    const there = statSync(file, { throwIfNoEntry: false });
    const isPage = /\.html?$/i.test(file) && !inputs.some((input) => resolve(input) === resolve(file));
    if (file === "" || there?.isDirectory() || (there?.size && !isPage))
      throw new UsageError(`--html names the page to write, and will not write over "${file}". Try replay.html.`);
    accessSync(there ? file : dirname(file), constants.W_OK);
  });
  return (page) => writing(file, () => writeFileSync(file, page, { mode: 0o600 }));
}
