import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { describe, UsageError } from "../../events/errors.ts";
import { type Database, openSqlite } from "../../sqlite/open.ts";
import { knowsFormat, MIGRATION_COUNT } from "../../store/engines/migrate.ts";

export const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

/** A store, and the files that SQLite keeps beside it. */
export const filesOf = (path: string): string[] => ["-wal", "-shm", "-journal", ""].map((ending) => path + ending);

export function removeStore(path: string): void {
  for (const file of filesOf(path)) rmSync(file, { force: true });
}

const damaged = (path: string, how: string, cause?: unknown) =>
  new UsageError(
    `The store ${path} is damaged (${how}), and was left as it is. "insula restore" lists the backups that can take its place.`,
    { cause },
  );

/** A fault of the file or the disk becomes a UsageError. */
export function explainSqliteError(error: unknown, path: string): unknown {
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error))) return damaged(path, describe(error), error);
  if (!/^(SQLITE_(CANTOPEN|READONLY|FULL|IOERR|PERM|BUSY)|E[A-Z]+$)/.test(codeOf(error))) return error;
  return new UsageError(`Cannot use ${path} (${describe(error)}). Check its permissions and the disk's free space.`, {
    cause: error,
  });
}

export function checkPages(database: Database, path: string): void {
  const verdict = String(database.pragma("quick_check(1)", { simple: true }));
  if (verdict !== "ok") throw damaged(path, verdict.split("\n").at(-1) ?? verdict);
}

/** Undefined when there is no store yet. SQLite would take an empty file for a new store. */
export function sizeOf(path: string): number | undefined {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === 0) throw damaged(path, "it is empty");
  return size;
}

/** `blank` has no tables of ours. Throws a UsageError for a store of a later release. */
export function formatOf(database: Database, path: string): "blank" | "earlier" | "today's" {
  const listed = database.prepare("select 1 from sqlite_schema where name = 'kysely_migration'").get();
  const done = listed ? (database.prepare("select name from kysely_migration").pluck().all() as string[]) : [];
  if (!done.every(knowsFormat))
    throw new UsageError(
      `The store ${path} was written by a later Insula, and was left as it is. ` +
        'Install that one again, or run "insula restore" for a backup from before it.',
    );
  return done.length === 0 ? "blank" : done.length < MIGRATION_COUNT ? "earlier" : "today's";
}

/** Opens a store so that it cannot be changed, beside a running daemon or without one. */
export async function withReadOnly<Result>(path: string, work: (database: Database) => Promise<Result> | Result) {
  let database: Database | undefined;
  try {
    database = openSqlite(path, { readonly: true });
    return await work(database);
  } catch (error) {
    throw explainSqliteError(error, path);
  } finally {
    database?.close();
  }
}

function flush(path: string): void {
  const file = openSync(path, "r");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** A rename that outlasts a power cut. */
export function putInPlace(draft: string, path: string): void {
  flush(draft);
  renameSync(draft, path);
  if (process.platform !== "win32") flush(dirname(path));
}

/** A first start that fails or is killed must not leave an empty file, which the next would take for damage. */
export function createStore(path: string): void {
  const draft = `${path}.new`;
  try {
    removeStore(draft);
    // SQLite gives its other files the mode of this one.
    closeSync(openSync(draft, "wx", 0o600));
    const blank = openSqlite(draft);
    try {
      blank.exec("vacuum");
    } finally {
      blank.close();
    }
    putInPlace(draft, path);
  } finally {
    removeStore(draft);
  }
}

/**
 * Writes a copy that stands alone in one file, which only the user can read. It is checked page by page, and lands
 * whole or not at all. Other work goes on between its parts.
 */
export async function copyStore(database: Database, to: string): Promise<void> {
  const draft = `${to}.new`;
  try {
    removeStore(draft);
    closeSync(openSync(draft, "wx", 0o600));
    await database.backup(draft);
    if (!existsSync(draft))
      throw new UsageError("Insula started, or erased something, while the copy was being made. Make it again.");
    const copy = openSqlite(draft, { fileMustExist: true });
    try {
      copy.exec("pragma cache_size = -2000; pragma journal_mode = delete");
      checkPages(copy, database.name);
    } finally {
      copy.close();
    }
    putInPlace(draft, to);
  } catch (error) {
    throw explainSqliteError(error, /^SQLITE_CORRUPT/.test(codeOf(error)) ? database.name : to);
  } finally {
    if (statSync(dirname(to), { throwIfNoEntry: false })?.isDirectory()) removeStore(draft);
  }
}
