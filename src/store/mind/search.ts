import { setImmediate } from "node:timers/promises";
import { type SqlBool, sql } from "kysely";
import { messageFrom, type StoredMessage } from "../messages.ts";
import type { Store } from "../store.ts";
import { memoriesOf } from "./memories.ts";
import { rowsOf } from "./rows.ts";

const MOST_WORDS = 12;
const INDEXED_AT_ONCE = 500;

// PostgreSQL uses its index only for this very expression.
const MESSAGE_TEXT = sql`sender || ' ' || coalesce(subject, '') || ' ' || left(text, 20000)`;

/** Only letters and digits reach either engine, so no query can be a syntax error or an operator. */
const wordsIn = (query: string): string[] => query.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, MOST_WORDS) ?? [];

function matching({ engine }: Store, index: "message_words" | "memory_words", words: string[]) {
  if (engine === "postgres") {
    const text = index === "message_words" ? MESSAGE_TEXT : sql`text`;
    return sql<SqlBool>`to_tsvector('english', ${text}) @@ plainto_tsquery('english', ${words.join(" ")})`;
  }
  const phrases = words.map((word) => `"${word}"`).join(" ");
  return sql<SqlBool>`seq in (select rowid from ${sql.table(index)} where ${sql.table(index)} match ${phrases})`;
}

/** Brings SQLite's index up to date, in short statements so that a step can run between them. Not for a transaction. */
export async function indexMessages({ db, engine }: Store): Promise<void> {
  while (engine === "sqlite") {
    const { numAffectedRows } = await sql`
      insert into message_words (rowid, text)
      select seq, sender || ' ' || coalesce(subject, '') || ' ' || substr(text, 1, 20000) from messages
      where seq > coalesce((select rowid from message_words order by rowid desc limit 1), 0)
      order by seq limit ${INDEXED_AT_ONCE}`.execute(db);
    if (!numAffectedRows) return;
    await setImmediate();
  }
}

interface Search {
  /** Every word must be there, in any form. Without it, the latest are listed. */
  query?: string;
  chat?: { source?: string; thread: string };
  until: number;
  most: number;
}

/** Newest first. */
export async function findMessages(store: Store, { query, chat, until, most }: Search): Promise<StoredMessage[]> {
  let rows = rowsOf(store, "messages").selectAll().where("at", "<=", until);
  if (chat) rows = rows.where("thread", "=", chat.thread);
  if (chat?.source !== undefined) rows = rows.where("source", "=", chat.source);
  if (query !== undefined) {
    if (wordsIn(query).length === 0) return [];
    rows = rows.where(matching(store, "message_words", wordsIn(query)));
  }
  return (await rows.orderBy("at", "desc").orderBy("seq", "desc").limit(most).execute()).map(messageFrom);
}

/** Newest first, closed ones too. */
export function findMemories(store: Store, query: string) {
  const words = wordsIn(query);
  return memoriesOf(store).where(words.length === 0 ? sql<SqlBool>`false` : matching(store, "memory_words", words));
}
