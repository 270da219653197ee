import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Database, openSqlite } from "../../sqlite/open.ts";
import { type InputFile, UnknownFormat } from "../input.ts";
import type { ReadResult } from "../result.ts";
import { isChatDb, readChatRows } from "./imessage.ts";

/** Even a read-only SQLite makes files beside a database that has a write-ahead log, so this reads a private copy. */
export async function* readChatDb({ name, path, chunks }: InputFile): AsyncGenerator<ReadResult> {
  const scratch = mkdtempSync(join(tmpdir(), "insula-"));
  const removeCopy = () => rmSync(scratch, { recursive: true, force: true });
  const copy = join(scratch, "chat.db");
  let db: Database | undefined;
  try {
    await writeFile(copy, chunks);
    // The newest messages are still in the log.
    if (path && existsSync(`${path}-wal`)) copyFileSync(`${path}-wal`, `${copy}-wal`);
    db = openSqlite(copy, { readonly: true });
    if (!isChatDb(db)) throw new UnknownFormat(name, "is a database, but not iMessage's");
    // An open file outlives its name, except on Windows. This way a run that is killed leaves no copy behind.
    if (process.platform !== "win32") removeCopy();
    for (const { results } of readChatRows(db, name)) yield* results;
  } finally {
    db?.close();
    removeCopy();
  }
}
