import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { stableId } from "../../events/stable-id.ts";
import { DAY, MINUTE, SECOND } from "../../events/time.ts";
import type { Listener, PollResult } from "../../mind/edges/listener.ts";
import { isChatDb, readChatRows } from "../../readers/chats/imessage.ts";
import type { ReadResult } from "../../readers/result.ts";
import { type Database, openSqlite } from "../../sqlite/open.ts";
import { eventsIn, failed, QUICK_RETRIES_MS, SourceFault, type SourceSettings, splitAt } from "../source.ts";
import { fileFault, onChangeIn } from "./changes.ts";

const MOST_KEPT_A_POLL = 500;
const MOST_READ_A_POLL = 10_000;

interface Cursor {
  row: number;
  /** What was written before this is history, whenever iCloud brings it in. */
  startedAt: number;
  /** The newest row that was seen without its chat. */
  waitedFor?: number;
}

/** Opens the live file, read-only. Throws a UsageError that says how to mend it. */
export function withChatDb<Result>(path: string, work: (db: Database) => Result): Result {
  let db: Database | undefined;
  try {
    // SQLite's own error does not tell a missing file from a forbidden one.
    accessSync(path, constants.R_OK);
    db = openSqlite(path, { readonly: true, timeout: 200 });
    if (!isChatDb(db)) throw new SourceFault(`${path} is not Messages' chat.db`);
    return db.transaction(work)(db);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EPERM") throw fileFault(path, cause);
    const where = "System Settings, Privacy & Security, Full Disk Access";
    throw new SourceFault(`macOS keeps it closed: add ${process.execPath} and your terminal in ${where}`, {
      needsOwner: true,
    });
  } finally {
    db?.close();
  }
}

function readOn(db: Database, cursor: Cursor, keptSince: number): PollResult {
  const number = (query: string, ...values: number[]) =>
    Number(
      db
        .prepare(query)
        .pluck()
        .get(...values) ?? 0,
    );
  const last = number("select max(rowid) from message");
  // Messages writes a line before it links it to its chat. Read between the two, a group's line would look private.
  const linked = number("select count(*) from chat_message_join where message_id = ?", last) > 0;
  const upTo = linked || cursor.waitedFor === last ? last : last - 1;
  // With its newest lines deleted, or the file replaced, it is read again. The store drops what it has already.
  let row = last < cursor.row ? 0 : cursor.row;
  const kept: ReadResult[] = [];
  let read = 0;
  for (const next of readChatRows(db, "chat.db", row)) {
    if (next.row > upTo || kept.length >= MOST_KEPT_A_POLL || read >= MOST_READ_A_POLL) break;
    row = next.row;
    read += 1;
    kept.push(...next.results.filter((result) => "event" in result && result.event.at >= keptSince));
  }
  const remaining = number("select count(*) from message where rowid > ? and rowid <= ?", row, upTo);
  const waitedFor = remaining === 0 ? last : undefined;
  return {
    status: "heard",
    ...splitAt(cursor.startedAt, eventsIn(kept)),
    remaining,
    cursor: { ...cursor, row, waitedFor },
  };
}

export const imessage = (path: string, { keepDays }: SourceSettings): Listener => ({
  name: "Messages database",
  fingerprint: stableId(path),
  gives: "imessage",
  everyMs: 15 * SECOND,
  retriesMs: QUICK_RETRIES_MS,
  limitMs: MINUTE,
  // Readers touch the -shm file, so watching that would never rest.
  watch: (prompt, signal) => onChangeIn(dirname(path), prompt, signal, /\.db(-wal)?$/),
  async poll({ now, cursor = { row: 0, startedAt: now } }) {
    try {
      return withChatDb(path, (db) => readOn(db, cursor as Cursor, now - keepDays * DAY));
    } catch (error) {
      return failed(error);
    }
  },
});
