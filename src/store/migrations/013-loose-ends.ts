import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const keyed = (name: string) =>
    db.schema
      .createTable(name)
      .addColumn("owner", "text", required)
      .addColumn("id", "text", required)
      .addColumn("at", "bigint", required)
      .addPrimaryKeyConstraint(`${name}_key`, ["owner", "id"]);
  const statements = [
    db.schema.alterTable("noticings").addColumn("done_news", "integer"),
    keyed("choices").addColumn("word", "text").addColumn("choice", "text", required).addColumn("was", "text", required),
    keyed("lessons")
      .addColumn("verdict", "text", required)
      .addColumn("kind", "text", required)
      .addColumn("person", "text", required)
      .addColumn("name", "text", required)
      .addColumn("from_owner", "integer", required)
      .addColumn("source", "text", required)
      .addColumn("message", "text", required)
      .addColumn("line", "text")
      .addColumn("subject", "text"),
  ];
  for (const statement of statements) await statement.execute();
}
