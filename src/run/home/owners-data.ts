import { copyFileSync, existsSync, readdirSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../../events/errors.ts";
import { FILES, makeHome } from "../../settings/home.ts";
import { openSqlite } from "../../sqlite/open.ts";
import { storeAsItIs, storeOn } from "../../store/engines/sqlite.ts";
import { carrySpend, makeSafeToResume, type Spend, spendIn } from "../../store/keeping/restoring.ts";
import { inTransaction } from "../../store/store.ts";
import { backupsIn, nameFor, placeForBackup } from "./backups.ts";
import { removeDrafts, storeIn, withDraft } from "./drafts.ts";
import { existingStoreIn, takeLock } from "./home-store.ts";
import {
  copyStore,
  explainSqliteError,
  filesOf,
  formatOf,
  putInPlace,
  removeStore,
  withReadOnly,
} from "./store-file.ts";

async function whileStopped<Result>(home: string, work: () => Promise<Result> | Result): Promise<Result> {
  let lock: { close(): void } | undefined;
  try {
    lock = takeLock(home, "Stop it first.");
    return await work();
  } catch (error) {
    throw explainSqliteError(error, home);
  } finally {
    lock?.close();
  }
}

/** Works beside a running daemon. `to` is a new file or a folder; without it, the home's. Returns the copy's path. */
export async function backUpHome(home: string, to: string | undefined, now: number): Promise<string> {
  const store = existingStoreIn(home);
  const inFolder = to && existsSync(to) && statSync(to).isDirectory() && join(to, `insula-${nameFor("by-hand", now)}`);
  const path = inFolder || to || placeForBackup(home, "by-hand", now);
  if (to && existsSync(path)) throw new UsageError(`${path} is there already. Name a new file, or a folder.`);
  if (!existsSync(dirname(path))) throw new UsageError(`There is no folder ${dirname(path)}. Make it first.`);
  // Outside a transaction, each write of the daemon's would make the copy begin again.
  await withDraft(home, `${path}.new`, () =>
    withReadOnly(store, (database) => copyStore(database.exec("begin; select count(*) from sqlite_schema"), path)),
  );
  return path;
}

/** Undefined when there is no store, or it is too damaged to say. Neither may stop a restore. */
const spendAt = (path: string): Promise<Spend | undefined> =>
  withReadOnly(path, (database) => spendIn(storeAsItIs(database))).catch(() => undefined);

async function prepareToResume(path: string, spend: Spend | undefined, now: number): Promise<void> {
  const database = openSqlite(path);
  try {
    database.pragma("secure_delete = ON");
    await inTransaction(await storeOn(database), async (store) => {
      await makeSafeToResume(store, now);
      if (spend) await carrySpend(store, spend, now);
    });
  } finally {
    database.close();
  }
}

/** Puts a checked copy of a backup in the store's place. Returns where the old store now lies, if there was one. */
export async function restoreHome(home: string, from: string, now: number): Promise<string | undefined> {
  if (!existsSync(from) || !statSync(from).isFile())
    throw new UsageError(`There is no file ${from}. "insula restore" alone lists the backups.`);
  makeHome(home);
  return whileStopped(home, async () => {
    const store = storeIn(home);
    const draft = `${store}.restored`;
    try {
      await withReadOnly(from, (backup) => {
        if (formatOf(backup, from) === "blank") throw new UsageError(`${from} is not a backup of Insula's.`);
        return copyStore(backup, draft);
      });
      // The old store may be damaged or of a later release, so it is kept byte for byte.
      const aside = existsSync(store) ? placeForBackup(home, "replaced", now) : undefined;
      for (const ending of ["", "-wal"])
        if (aside && existsSync(store + ending)) copyFileSync(store + ending, aside + ending);
      await prepareToResume(draft, await spendAt(store), now);
      for (const file of filesOf(store)) if (file !== store) rmSync(file, { force: true });
      putInPlace(draft, store);
      return aside;
    } finally {
      removeStore(draft);
    }
  });
}

const inside = (folder: string) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []);

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds someone else's files, or is a link or a mount.
  }
}

/** Removes only what Insula wrote, since a home may be any folder. Returns the paths of what else lies there. */
export async function eraseHome(home: string, { keepSettings }: { keepSettings: boolean }): Promise<string[]> {
  const { store, lock, backups, agents, fallbackLog, lastToken, ...settingFiles } = FILES;
  const isSetting = (path: string) => Object.values(settingFiles).includes(basename(path));
  const skills = join(home, agents, "skills");
  const settings = [
    ...inside(home).filter(isSetting),
    ...inside(join(home, agents)).filter((path) => /^(.*\.token|claude-mcp\.json)$/.test(basename(path))),
    join(skills, "insula"),
  ];
  await whileStopped(home, () => {
    removeDrafts(home);
    for (const { path } of backupsIn(home)) removeStore(path);
    for (const path of [storeIn(home), join(home, store), join(home, fallbackLog), join(home, lastToken)])
      removeStore(path);
    if (!keepSettings) for (const path of settings) rmSync(path, { force: true, recursive: true });
  });
  removeStore(join(home, lock));
  const folders = [skills, join(home, agents), join(home, backups), home];
  for (const folder of folders) removeIfEmpty(folder);
  return folders.flatMap(inside).filter((path) => !folders.includes(path) && !settings.includes(path));
}
