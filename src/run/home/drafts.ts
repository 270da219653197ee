import { existsSync, readdirSync, readlinkSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { FILES, fileIn } from "../../settings/home.ts";
import { backupsIn } from "./backups.ts";
import { filesOf, removeStore } from "./store-file.ts";

const POINTER = /^unfinished-\d+-\d+$/;
let pointers = 0;

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

/** Where the store really lies, which may be behind a link. */
export function storeIn(home: string): string {
  const path = fileIn(home, "store");
  return existsSync(path) ? realpathSync(path) : path;
}

/** For work on a draft outside the home. A link in the home points to it meanwhile, so that a kill cannot lose it. */
export async function withDraft<Result>(home: string, draft: string, work: () => Promise<Result>): Promise<Result> {
  const pointer = join(home, `unfinished-${process.pid}-${++pointers}`);
  try {
    symlinkSync(resolve(draft), pointer);
  } catch {
    // A home that is full or read-only is the very one to copy elsewhere.
    return work();
  }
  return work().finally(() => rmSync(pointer, { force: true }));
}

function removePointedTo(pointer: string): void {
  try {
    const draft = readlinkSync(pointer);
    if (draft.endsWith(".new")) for (const file of filesOf(draft)) rmSync(file, { force: true, recursive: true });
    rmSync(pointer);
  } catch {
    // Its disk may be read-only just now. The pointer stays for the next time.
  }
}

/**
 * Removes each half-written copy of the owner's data: of a backup, a restore, an export or a file of settings.
 * One that is still being written then fails. Call it only while holding the home's lock.
 */
export function removeDrafts(home: string): void {
  for (const name of namesIn(home)) {
    if (POINTER.test(name)) removePointedTo(join(home, name));
    const [, drafted = ""] = /^(.*)\.\d+\.new$/.exec(name) ?? [];
    if (Object.values(FILES).includes(drafted)) rmSync(join(home, name), { force: true });
  }
  for (const ending of [".restored.new", ".restored", ".new"]) removeStore(storeIn(home) + ending);
  for (const { path, draft } of backupsIn(home)) if (draft) removeStore(path);
}
