import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from "kysely";
import type { Engine } from "../store.ts";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  const table = (name: string) => db.schema.createTable(name).addColumn("owner", "text", required);
  const keyedBy = (name: string, ...key: string[]) =>
    key
      .reduce<CreateTableBuilder<string, string>>(
        (built, column) => built.addColumn(column, "text", required),
        table(name),
      )
      .addPrimaryKeyConstraint(`${name}_key`, ["owner", ...key]);
  const inOrder = (name: string) =>
    table(name).addColumn("seq", engine === "sqlite" ? "integer" : "bigserial", (column) => column.primaryKey());
  const index = (name: string, ...columns: string[]) =>
    db.schema
      .createIndex(`${name}_by_${columns.join("_")}`)
      .on(name)
      .columns(["owner", ...columns]);

  const statements = [
    keyedBy("minds").addColumn("drives", "text").addColumn("facts_revision", "bigint", required),

    inOrder("inbox")
      .addColumn("at", "bigint", required)
      .addColumn("type", "text", required)
      .addColumn("event", "text", required),
    index("inbox", "at"),

    inOrder("messages")
      .addColumn("source", "text", required)
      .addColumn("id", "text", required)
      .addColumn("at", "bigint", required)
      .addColumn("thread", "text", required)
      .addColumn("sender", "text", required)
      .addColumn("from_owner", "smallint", required)
      .addColumn("details", "text", required)
      .addColumn("remark", "text")
      .addColumn("subject", "text")
      .addColumn("text", "text", required),
    index("messages", "id", "source").unique(),
    index("messages", "source", "thread", "at"),
    index("messages", "at"),

    keyedBy("correspondents", "handle")
      .addColumn("heard", "integer", required)
      .addColumn("written", "integer", required),

    keyedBy("calendar", "id").addColumn("start_at", "bigint", required).addColumn("entry", "text", required),
    index("calendar", "start_at"),

    keyedBy("instructions", "id").addColumn("at", "bigint", required).addColumn("text", "text", required),

    keyedBy("facts", "id").addColumn("expires_at", "bigint", required).addColumn("fact", "text", required),
    index("facts", "expires_at"),

    keyedBy("noticings", "id")
      .addColumn("at", "bigint", required)
      .addColumn("noticing", "text", required)
      .addColumn("told", "text", required)
      .addColumn("due_at", "bigint")
      .addColumn("done_at", "bigint")
      .addColumn("snoozed_until", "bigint"),
    index("noticings", "due_at"),

    inOrder("decisions")
      .addColumn("noticing", "text", required)
      .addColumn("at", "bigint", required)
      .addColumn("action", "text", required)
      .addColumn("rule", "text", required)
      .addColumn("reason", "text", required),
    index("decisions", "noticing", "seq"),

    inOrder("words")
      .addColumn("id", "text", required)
      .addColumn("at", "bigint", required)
      .addColumn("origin", "text", required)
      .addColumn("subject", "text", required)
      .addColumn("via", "text", required)
      .addColumn("text", "text", required)
      .addColumn("noticing", "text")
      .addColumn("entry", "text", required)
      .addColumn("noted_at", "bigint"),
    index("words", "id").unique(),
    index("words", "subject", "at"),
    index("words", "at"),
    index("words", "entry"),
    index("words", "noted_at"),

    keyedBy("outbox", "key")
      .addColumn("at", "bigint", required)
      .addColumn("kind", "text", required)
      .addColumn("payload", "text", required)
      .addColumn("status", "text", required)
      .addColumn("attempts", "integer", required)
      .addColumn("due_at", "bigint")
      .addColumn("ended_at", "bigint")
      .addColumn("detail", "text"),
    index("outbox", "due_at"),
    index("outbox", "kind", "ended_at"),

    keyedBy("journal", "id")
      .addColumn("at", "bigint", required)
      .addColumn("wake", "text", required)
      .addColumn("why_looked", "text", required)
      .addColumn("what_noticed", "text", required)
      .addColumn("why", "text", required)
      .addColumn("verdict", "text"),
    index("journal", "at"),

    inOrder("signals")
      .addColumn("at", "bigint", required)
      .addColumn("signal", "text", required)
      .addColumn("forced", "smallint", required)
      .addColumn("woke", "smallint", required)
      .addColumn("reason", "text", required)
      .addColumn("outcome", "text"),
    index("signals", "at"),

    keyedBy("care", "id").addColumn("item", "text", required).addColumn("due_at", "bigint"),
    index("care", "due_at"),

    table("doses")
      .addColumn("care", "text", required)
      .addColumn("slot_at", "bigint", required)
      .addColumn("logged_at", "bigint", required)
      .addColumn("skipped", "smallint", required)
      .addPrimaryKeyConstraint("doses_key", ["owner", "care", "slot_at"]),
  ];
  for (const statement of statements) await statement.execute();
}
