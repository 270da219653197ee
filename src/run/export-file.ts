import { createWriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { describe, UsageError } from "../events/errors.ts";
import { utc } from "../events/time.ts";
import { hashedEntry } from "../mind/intake/left-out.ts";
import { SETTINGS, type SettingName } from "../settings/all.ts";
import { checkedSetting } from "../settings/load.ts";
import { exported } from "../store/keeping/portable.ts";
import type { Store } from "../store/store.ts";
import { withDraft } from "./home/drafts.ts";

export interface ExportOrder {
  /** Without one, it goes to standard output. */
  file?: string;
  /** As they were given, by name. */
  settings: Partial<Record<SettingName, unknown>>;
  withSecrets?: boolean;
  now: number;
  /** The home whose next start removes the draft, should this be killed. */
  home?: string;
}

/** The file appears whole or not at all, and only the user can read it. Returns the settings that were withheld. */
export async function writeExport(
  store: Store,
  { file, settings, withSecrets, now, home }: ExportOrder,
): Promise<string[]> {
  const withheld = Object.keys(settings).filter((name) => !withSecrets && SETTINGS[name as SettingName].secret);
  const shown = Object.entries(settings).filter(([name]) => !withheld.includes(name));
  const carried = Object.fromEntries(shown);
  if (carried.leaveOut && !withSecrets)
    carried.leaveOut = checkedSetting("leaveOut", { value: carried.leaveOut, where: "leaveOut" }).map(hashedEntry);
  const lines = exported(store, { at: utc(now), settings: carried, withheld });
  if (file === undefined) {
    await pipeline(lines, process.stdout, { end: false });
    return withheld;
  }
  const draft = `${file}.${process.pid}.new`;
  const write = async () => {
    await pipeline(lines, createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
  };
  try {
    await (home ? withDraft(home, draft, write) : write());
    return withheld;
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    if (!Object(cause).syscall) throw cause;
    throw new UsageError(`Cannot write ${file} (${describe(cause)}). Check its folder and the disk.`, { cause });
  }
}

/** For `importInto`. */
export async function* linesOfExport(file: string): AsyncGenerator<string> {
  try {
    yield* (await open(file)).readLines();
  } catch (cause) {
    throw new UsageError(`Cannot read ${file} (${describe(cause)}). Check its path.`, { cause });
  }
}
