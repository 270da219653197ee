import { UsageError } from "../../events/errors.ts";
import type { FallbackLog } from "../../mind/edges/fallback-log.ts";
import { fileIn, makeHome, readText } from "../../settings/home.ts";
import { type Database, openSqlite } from "../../sqlite/open.ts";
import { storeAsItIs, storeOn } from "../../store/engines/sqlite.ts";
import { closeStore, inTransaction, type Store } from "../../store/store.ts";
import { realWorld } from "../real-world.ts";
import { backUp } from "./backups.ts";
import { removeDrafts } from "./drafts.ts";
import { fallbackLogIn } from "./fallback-log.ts";
import { checkPages, codeOf, createStore, explainSqliteError, formatOf, sizeOf, withReadOnly } from "./store-file.ts";

// Long enough for one of two racing starts to give way, and for a killed daemon to be gone.
const LOCK_WAIT_MS = 500;
// The check reads every page, so a larger store is left to `insula doctor` and the daily backup.
const CHECKED_AT_START_BYTES = 64 * 1024 * 1024;

/** A transaction that is never ended. The kernel drops its lock with the process, however that dies. */
export function takeLock(home: string, remedy: string): Database {
  const lock = openSqlite(fileIn(home, "lock"), { timeout: LOCK_WAIT_MS });
  try {
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (cause) {
    lock.close();
    if (!codeOf(cause).startsWith("SQLITE_BUSY")) throw cause;
    const url = readText(fileIn(home, "address"))?.trim();
    throw new UsageError(`Insula is already running for ${home}${url ? `, at ${url}` : ""}. ${remedy}`, { cause });
  }
}

/** Reads every page, beside a running daemon or without one. Returns the size, or throws a UsageError. */
export async function checkStore(home: string): Promise<number | undefined> {
  const path = fileIn(home, "store");
  const size = sizeOf(path);
  if (size === undefined) openSqlite(":memory:").close();
  else await withReadOnly(path, (database) => checkPages(database, path));
  return size;
}

/** Reads the store as it stands at one instant, beside a running daemon or without one. */
export async function readHomeStore<Result>(home: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  return withReadOnly(existingStoreIn(home), (database) => inTransaction(storeAsItIs(database), work));
}

export function existingStoreIn(home: string): string {
  const path = fileIn(home, "store");
  if (sizeOf(path) === undefined) throw new UsageError(`There is no store in ${home} yet. Check INSULA_HOME.`);
  return path;
}

/** Refuses a store that is damaged or of a later release, and backs up one that is about to be migrated. */
function lookBeforeWriting(home: string, path: string, size: number, now: number): Promise<void> {
  return withReadOnly(path, async (database) => {
    if (size <= CHECKED_AT_START_BYTES) checkPages(database, path);
    if (formatOf(database, path) === "earlier") await backUp(database, home, "before-upgrade", now);
  });
}

interface HomeStore {
  store: Store;
  /** What is backed up. A store that lies in no file has none. */
  database?: Database;
  fallbackLog?: FallbackLog;
  close(): Promise<void>;
}

/** Takes the home's lock and opens its store, in which a commit is on disk when it returns. */
export async function openHomeStore(home: string, now = realWorld.now()): Promise<HomeStore> {
  makeHome(home);
  const path = fileIn(home, "store");
  let lock: Database | undefined;
  let database: Database | undefined;
  try {
    lock = takeLock(home, "Use that one (insula status), stop it first, or set INSULA_HOME to another folder.");
    removeDrafts(home);
    const size = sizeOf(path);
    if (size === undefined) createStore(path);
    else await lookBeforeWriting(home, path, size, now);
    database = openSqlite(path);
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = FULL");
    // In KiB. The system caches the file too, and the library's 16 MB would stay resident for good.
    database.pragma("cache_size = -4000");
    // Otherwise a dropped message stays readable in the file's free pages.
    database.pragma("secure_delete = ON");
    const store = await storeOn(database);
    const held = lock;
    return {
      store,
      database,
      fallbackLog: fallbackLogIn(home),
      close: () => closeStore(store).finally(() => held.close()),
    };
  } catch (error) {
    database?.close();
    lock?.close();
    throw explainSqliteError(error, lock ? path : home);
  }
}
