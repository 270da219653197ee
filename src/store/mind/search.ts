import { setImmediate } from "node:timers/promises";
import { type Expression, type SqlBool, sql } from "kysely";
import { messageFrom, type StoredMessage } from "../heard/messages.ts";
import type { MemoryKind } from "../mind-tables.ts";
import { rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { beginsIn, beginsInIndex } from "./beginnings.ts";
import { memoriesOf } from "./memories.ts";

const MOST_WORDS = 12;
const INDEXED_AT_ONCE = 500;

// PostgreSQL uses its index only for this very expression.
const MESSAGE_TEXT = sql`sender || ' ' || coalesce(subject, '') || ' ' || left(text, 20000)`;

/**
 * A chat is indexed as one more word, so a search within it reads no other chat's rows. Two chats may share one.
 * It begins with a private-use character, as no word that is searched for can.
 */
const chatWord = (thread: Expression<string>) => sql`char(0xE000) || substr(hex(${thread}), -48) || '0'`;
const searchedText = ({ engine }: Pick<Store, "engine">) => sql`(
  sender || ' ' || coalesce(${sql.raw(engine === "sqlite" ? "details" : "details::json")} ->> 'fromName', '') || ' ' ||
  coalesce(subject, '') || ' ' || substr(text, 1, 20000))`;
const INDEXED_TEXT = sql`${searchedText({ engine: "sqlite" })} || ' ' || ${chatWord(sql.ref("thread"))}`;

/** Only letters and digits reach either engine, so no query can be a syntax error or an operator. */
const wordsIn = (query: string): string[] => query.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, MOST_WORDS) ?? [];

const phrasesOf = (words: string[]) => words.map((word) => `"${word}"`).join(" ");

function matching({ engine }: Store, index: "message_words" | "memory_words", words: string[]) {
  if (engine === "postgres") {
    const text = index === "message_words" ? MESSAGE_TEXT : sql`text`;
    return sql<SqlBool>`to_tsvector('english', ${text}) @@ plainto_tsquery('english', ${words.join(" ")})`;
  }
  return sql<SqlBool>`seq in (select rowid from ${sql.table(index)} where ${sql.table(index)} match ${phrasesOf(words)})`;
}

/** Brings SQLite's index a little nearer to date. False when it was there already. */
export async function indexSome({ db, engine }: Store): Promise<boolean> {
  if (engine !== "sqlite") return false;
  const { numAffectedRows } = await sql`
    insert into message_words (rowid, text)
    select seq, ${INDEXED_TEXT} from messages
    where seq > coalesce((select rowid from message_words order by rowid desc limit 1), 0)
    order by seq limit ${INDEXED_AT_ONCE}`.execute(db);
  return Boolean(numAffectedRows);
}

/** All the way, in short statements so that a step can run between them. Not for a transaction. */
export async function indexMessages(store: Store): Promise<void> {
  while (await indexSome(store)) await setImmediate();
}

/** For a message whose words have changed. One that is not indexed yet is left to its turn. */
export async function reindexMessage({ db, engine }: Store, seq: number): Promise<void> {
  if (engine !== "sqlite") return;
  await sql`
    update message_words set text = (select ${INDEXED_TEXT} from messages where seq = ${seq})
    where rowid = ${seq}`.execute(db);
}

interface Search {
  /** Every word must be there, in any form. Without it, the latest are listed. */
  query?: string;
  chat?: { source?: string; thread: string };
  until: number;
  most: number;
}

/** The sources that have a thread of this name. It hops along the index from source to source, and reads no more. */
export async function sourcesOf({ db, owner }: Store, thread: string): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    with recursive sources (name) as (
      select min(source) from messages where owner = ${owner}
      union all
      select (select min(source) from messages where owner = ${owner} and source > name) from sources
      where name is not null
    )
    select name from sources
    where exists (select 1 from messages where owner = ${owner} and source = name and thread = ${thread})`.execute(db);
  return rows.map(({ name }) => name);
}

/** The index of chats begins with the source, so naming the sources keeps a query off every other chat's rows. */
async function inReach(store: Store, { chat, until }: Search) {
  const rows = rowsOf(store, "messages").where("at", "<=", until);
  if (!chat) return rows;
  const sources = chat.source === undefined ? await sourcesOf(store, chat.thread) : [chat.source];
  return sources.length > 0 ? rows.where("thread", "=", chat.thread).where("source", "in", sources) : undefined;
}

type Reach = NonNullable<Awaited<ReturnType<typeof inReach>>>;

/**
 * SQLite's index is in the order of storing, which is nearly that of time. So the matches stored last are read first,
 * and the search goes further back only as far as a message that is newer than those may lie.
 */
async function newestMatches(store: Store, words: string[], search: Search, reach: Reach): Promise<number[]> {
  const { chat, until, most } = search;
  const wanted = chat ? sql`${phrasesOf(words)} || ' ' || ${chatWord(sql.val(chat.thread))}` : phrasesOf(words);
  const matches = async (fromSeq: number, limit: number) => {
    const { rows } = await sql<{ seq: number; at: number }>`
      select seq, at from message_words cross join messages on seq = message_words.rowid
      where message_words match ${wanted} and message_words.rowid >= ${fromSeq}
        and owner = ${store.owner} and at <= ${until}
        and thread = coalesce(${chat?.thread ?? null}, thread) and source = coalesce(${chat?.source ?? null}, source)
      order by message_words.rowid desc limit ${limit}`.execute(store.db);
    return rows.sort((a, b) => b.at - a.at || b.seq - a.seq);
  };
  let found = await matches(0, 2 * most);
  if (found.length === 2 * most) {
    const asNew = reach.where("at", ">=", found[most - 1]?.at ?? until);
    // The "+" keeps SQLite on the index of times, where it would else walk the table from its start.
    const { first } = await asNew.select(sql<number>`min(+seq)`.as("first")).executeTakeFirstOrThrow();
    if (found.every(({ seq }) => seq > first)) found = await matches(first, -1);
  }
  return found.slice(0, most).map(({ seq }) => seq);
}

/** Newest first. */
export async function searchMessages(store: Store, search: Search): Promise<StoredMessage[]> {
  let rows = await inReach(store, search);
  if (!rows) return [];
  if (search.query !== undefined) {
    const words = wordsIn(search.query);
    const seqs = words.length > 0 && store.engine === "sqlite" && (await newestMatches(store, words, search, rows));
    if (words.length === 0 || (seqs && seqs.length === 0)) return [];
    rows = seqs ? rows.clearWhere().where("seq", "in", seqs) : rows.where(matching(store, "message_words", words));
  }
  const newest = rows.selectAll().orderBy("at", "desc").orderBy("seq", "desc").limit(search.most);
  return (await newest.execute()).map(messageFrom);
}

/** Every word of a query, in any form or as the beginning of a longer one. */
function typedSoFar(store: Store, index: "message_words" | "memory_words", query: string) {
  const words = wordsIn(query);
  if (words.length === 0) return sql<SqlBool>`false`;
  const text = index === "message_words" ? searchedText(store) : sql`text`;
  const each = words.map((word) =>
    store.engine === "sqlite" ? beginsInIndex(store, index, text, word) : beginsIn(store, text, word),
  );
  const begun = sql<SqlBool>`(${sql.join(each, sql` and `)})`;
  if (store.engine === "sqlite") return begun;
  const table = index === "message_words" ? "messages" : "memories";
  const inAnyForm = rowsOf(store, table)
    .select("seq")
    .where(matching(store, index, words));
  return sql<SqlBool>`(seq in ${inAnyForm} or ${begun})`;
}

/** For a search that the owner types. Bring the index up to date first. */
export const messagesMatching = (store: Store, query: string) => typedSoFar(store, "message_words", query);

/** Newest first, closed ones too. */
export function findMemories(store: Store, { query, kind, most }: { query?: string; kind?: MemoryKind; most: number }) {
  const all = memoriesOf(store).limit(most);
  const found = query ? all.where(typedSoFar(store, "memory_words", query)) : all;
  return (kind ? found.where("kind", "=", kind) : found).execute();
}
