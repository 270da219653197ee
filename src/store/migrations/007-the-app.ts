import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    db.schema
      .createTable("passes")
      .addColumn("owner", "text", required)
      .addColumn("digest", "text", (column) => column.primaryKey())
      .addColumn("kind", "text", required)
      .addColumn("expires_at", "bigint", required),
    db.schema.createIndex("passes_by_expires_at").on("passes").columns(["owner", "expires_at"]),
    db.schema.createIndex("noticings_by_at").on("noticings").columns(["owner", "at"]),
    db.schema.createIndex("words_by_noticing").on("words").columns(["owner", "noticing"]),
  ];
  for (const statement of statements) await statement.execute();
}
