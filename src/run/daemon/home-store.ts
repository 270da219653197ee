import { closeSync, openSync, statSync } from "node:fs";
import { describe, UsageError } from "../../events/errors.ts";
import { fileIn, makeHome, readText } from "../../settings/home.ts";
import { type Database, openSqlite } from "../../sqlite/open.ts";
import { storeAsItIs, storeOn } from "../../store/sqlite.ts";
import { inTransaction, type Store } from "../../store/store.ts";

// Long enough for one of two racing starts to give way, and for a killed daemon to be gone.
const LOCK_WAIT_MS = 500;
// The check reads every page, so a larger store is left to `insula doctor`.
const CHECKED_AT_START_BYTES = 64 * 1024 * 1024;

const codeOf = (error: unknown) => String((error as { code?: unknown }).code);

/** A transaction that is never ended. The kernel drops its lock with the process, however that dies. */
function takeLock(home: string): Database {
  const lock = openSqlite(fileIn(home, "lock"), { timeout: LOCK_WAIT_MS });
  try {
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (cause) {
    lock.close();
    if (!codeOf(cause).startsWith("SQLITE_BUSY")) throw cause;
    const url = readText(fileIn(home, "address"))?.trim();
    throw new UsageError(
      `Insula is already running for ${home}${url ? `, at ${url}` : ""}. ` +
        "Use that one (insula status), stop it first, or set INSULA_HOME to another folder.",
      { cause },
    );
  }
}

const damaged = (path: string, how: string, cause?: unknown) =>
  new UsageError(
    `The store ${path} is damaged (${how}), and was left as it is. ` +
      "Put a backup in its place, or move it and its -wal file away to start afresh.",
    { cause },
  );

function explained(error: unknown, path: string): unknown {
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error))) return damaged(path, describe(error), error);
  if (describe(error).startsWith("corrupted migrations"))
    return new UsageError(`The store ${path} was written by a later Insula. Install that one again.`, { cause: error });
  if (!/^(SQLITE_(CANTOPEN|READONLY|FULL|IOERR|PERM|BUSY)|E[A-Z]+$)/.test(codeOf(error))) return error;
  return new UsageError(`Cannot use ${path} (${describe(error)}). Check its permissions and the disk's free space.`, {
    cause: error,
  });
}

function checkPages(database: Database, path: string): void {
  const verdict = String(database.pragma("quick_check(1)", { simple: true }));
  if (verdict !== "ok") throw damaged(path, verdict.split("\n").at(-1) ?? verdict);
}

/** Undefined when there is no store yet. SQLite would take an empty file for a new store. */
function sizeOf(path: string): number | undefined {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === 0) throw damaged(path, "it is empty");
  return size;
}

/** Reads every page, beside a running daemon or without one. Returns the size, or throws a UsageError. */
export function checkStore(home: string): number | undefined {
  const path = fileIn(home, "store");
  let database: Database | undefined;
  try {
    const size = sizeOf(path);
    database = openSqlite(size === undefined ? ":memory:" : path, { readonly: size !== undefined });
    checkPages(database, path);
    return size;
  } catch (error) {
    throw explained(error, path);
  } finally {
    database?.close();
  }
}

/** Reads the store as it stands at one instant, beside a running daemon or without one. */
export async function readHomeStore<Result>(home: string, work: (store: Store) => Promise<Result>): Promise<Result> {
  const path = fileIn(home, "store");
  let database: Database | undefined;
  try {
    if (sizeOf(path) === undefined) throw new UsageError(`There is no store in ${home} yet. Check INSULA_HOME.`);
    database = openSqlite(path, { readonly: true });
    return await inTransaction(storeAsItIs(database), work);
  } catch (error) {
    throw explained(error, path);
  } finally {
    database?.close();
  }
}

/** Takes the home's lock and opens its store, in which a commit is on disk when it returns. */
export async function openHomeStore(home: string): Promise<{ store: Store; close(): Promise<void> }> {
  makeHome(home);
  const path = fileIn(home, "store");
  let lock: Database | undefined;
  let database: Database | undefined;
  try {
    lock = takeLock(home);
    const size = sizeOf(path);
    // SQLite gives its other files the mode of this one.
    if (size === undefined) closeSync(openSync(path, "wx", 0o600));
    database = openSqlite(path);
    if (size !== undefined && size <= CHECKED_AT_START_BYTES) checkPages(database, path);
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = FULL");
    // Otherwise a dropped message stays readable in the file's free pages.
    database.pragma("secure_delete = ON");
    const store = await storeOn(database);
    const held = lock;
    return { store, close: () => store.db.destroy().finally(() => held.close()) };
  } catch (error) {
    database?.close();
    lock?.close();
    throw explained(error, lock ? path : home);
  }
}
