import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { SECOND } from "../../events/time.ts";
import { fileIn, makeHome } from "../../settings/home.ts";
import type { Database } from "../../sqlite/open.ts";
import { copyStore } from "./store-file.ts";

/** `replaced` is the store that a restore put aside, as it lay. */
type Occasion = "daily" | "by-hand" | "before-upgrade" | "replaced";

export interface Backup {
  path: string;
  at: number;
  occasion: Occasion;
  /** Its writing has not ended, or never did. */
  draft: boolean;
}

// Nothing else in the folder is ever touched.
const NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z-(daily|by-hand|before-upgrade|replaced)\.db(\.new)?$/;

/** The home's backups, oldest first. */
export function backupsIn(home: string): Backup[] {
  const folder = fileIn(home, "backups");
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  return (isFolder ? readdirSync(folder) : []).sort().flatMap((name) => {
    const [, hour, minute, second, occasion, draft] = NAME.exec(name) ?? [];
    const at = Date.parse(`${hour}:${minute}:${second}Z`);
    return occasion ? { path: join(folder, name), at, occasion: occasion as Occasion, draft: Boolean(draft) } : [];
  });
}

export const nameFor = (occasion: Occasion, now: number): string =>
  `${new Date(now).toISOString().slice(0, 19).replaceAll(":", "")}Z-${occasion}.db`;

/** A name that is taken gives way to the next second's. */
export function placeForBackup(home: string, occasion: Occasion, now: number): string {
  const folder = fileIn(home, "backups");
  makeHome(folder);
  const path = join(folder, nameFor(occasion, now));
  return existsSync(path) ? placeForBackup(home, occasion, now + SECOND) : path;
}

/** Returns its path. */
export async function backUp(database: Database, home: string, occasion: Occasion, now: number): Promise<string> {
  const path = placeForBackup(home, occasion, now);
  await copyStore(database, path);
  return path;
}
