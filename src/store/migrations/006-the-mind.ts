import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";
import type { Engine } from "../store.ts";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

// Messages are indexed when they are first searched, so that an owner with no model pays nothing for it.
const SQLITE_SEARCH = [
  `create virtual table message_words using fts5(text, content = '', contentless_delete = 1, tokenize = 'porter unicode61')`,
  `create trigger messages_unindexed after delete on messages begin delete from message_words where rowid = old.seq; end`,
  `create virtual table memory_words using fts5(text, tokenize = 'porter unicode61')`,
  `insert into memory_words (memory_words, rank) values ('secure-delete', 1)`,
  `create trigger memories_indexed after insert on memories begin insert into memory_words (rowid, text) values (new.seq, new.text); end`,
  `create trigger memories_reindexed after update of text on memories begin update memory_words set text = new.text where rowid = new.seq; end`,
  `create trigger memories_unindexed after delete on memories begin delete from memory_words where rowid = old.seq; end`,
];

const POSTGRES_SEARCH = [
  `create index message_words on messages using gin (to_tsvector('english', sender || ' ' || coalesce(subject, '') || ' ' || left(text, 20000)))`,
  `create index memory_words on memories using gin (to_tsvector('english', text))`,
];

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  const table = (name: string) => db.schema.createTable(name).addColumn("owner", "text", required);
  const inOrder = (name: string) =>
    table(name)
      .addColumn("seq", engine === "sqlite" ? "integer" : "bigserial", (column) => column.primaryKey())
      .addColumn("at", "bigint", required);
  const index = (name: string, ...columns: string[]) =>
    db.schema
      .createIndex(`${name}_by_${columns.join("_")}`)
      .on(name)
      .columns(["owner", ...columns]);

  const statements = [
    inOrder("turns")
      .addColumn("id", "text", required)
      .addColumn("reason", "text", required)
      .addColumn("chat", "text")
      .addColumn("state", "text", required)
      .addColumn("starts_at", "bigint", required)
      .addColumn("detail", "text")
      .addColumn("brief", "text", required)
      .addColumn("trace", "text"),
    index("turns", "id").unique(),
    index("turns", "state", "starts_at"),
    index("turns", "reason", "at"),
    index("turns", "starts_at"),

    inOrder("deeds").addColumn("turn", "text", required).addColumn("text", "text", required).addColumn("offer", "text"),
    index("deeds", "turn"),

    inOrder("ledger")
      .addColumn("day", "integer", required)
      .addColumn("turn", "text", required)
      .addColumn("reason", "text", required)
      .addColumn("model", "text", required)
      .addColumn("micros", "bigint", required)
      .addColumn("settled", "smallint", required)
      .addColumn("input_tokens", "integer", required)
      .addColumn("cached_tokens", "integer", required)
      .addColumn("output_tokens", "integer", required),
    index("ledger", "day"),
    index("ledger", "turn"),

    inOrder("memories")
      .addColumn("id", "text", required)
      .addColumn("kind", "text", required)
      .addColumn("text", "text", required)
      .addColumn("source", "text", required)
      .addColumn("turn", "text")
      .addColumn("closed_at", "bigint"),
    index("memories", "id").unique(),
    index("memories", "kind", "seq"),

    inOrder("pages")
      .addColumn("kind", "text", required)
      .addColumn("name", "text", required)
      .addColumn("private", "smallint", required)
      .addColumn("text", "text", required),
    index("pages", "kind", "name").unique(),

    inOrder("conversation")
      .addColumn("turn", "text", required)
      .addColumn("entry", "text", required)
      .addColumn("speaker", "text", required)
      .addColumn("exposed", "smallint", required)
      .addColumn("text", "text", required),
    index("conversation", "entry", "seq"),
    index("conversation", "turn"),

    inOrder("offers")
      .addColumn("id", "text", required)
      .addColumn("turn", "text", required)
      .addColumn("tool", "text", required)
      .addColumn("input", "text", required)
      .addColumn("text", "text", required)
      .addColumn("state", "text", required)
      .addColumn("result", "text"),
    index("offers", "id").unique(),
    index("offers", "at"),

    inOrder("unread").addColumn("source", "text", required).addColumn("id", "text", required),
    index("unread", "seq"),

    table("rhythms")
      .addColumn("name", "text", required)
      .addColumn("due_at", "bigint", required)
      .addColumn("changed", "smallint", required)
      .addColumn("mark", "bigint", required)
      .addPrimaryKeyConstraint("rhythms_key", ["owner", "name"]),
    index("rhythms", "due_at"),

    table("stand_downs")
      .addColumn("source", "text", required)
      .addColumn("thread", "text", required)
      .addColumn("until_at", "bigint", required)
      .addColumn("by_owner", "smallint", required)
      .addPrimaryKeyConstraint("stand_downs_key", ["owner", "source", "thread"]),

    db.schema.alterTable("journal").addColumn("verdict_read", "text"),
  ];
  for (const statement of statements) await statement.execute();
  for (const statement of engine === "sqlite" ? SQLITE_SEARCH : POSTGRES_SEARCH) await sql.raw(statement).execute(db);
}
