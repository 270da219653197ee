import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Engine } from "../store.ts";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  const table = (name: string) => db.schema.createTable(name).addColumn("owner", "text", required);
  const statements = [
    db.schema.alterTable("listeners").addColumn("login", "text"),

    table("syncs")
      .addColumn("name", "text", required)
      .addColumn("taken", "bigint", required)
      .addColumn("remaining", "bigint", required)
      .addColumn("due_at", "bigint", required)
      .addPrimaryKeyConstraint("syncs_key", ["owner", "name"]),

    table("backlog")
      .addColumn("seq", engine === "sqlite" ? "integer" : "bigserial", (column) => column.primaryKey())
      .addColumn("at", "bigint", required)
      .addColumn("earlier", "smallint", required)
      .addColumn("event", "text", required),
    db.schema.createIndex("backlog_by_at").on("backlog").columns(["owner", "at"]),

    table("contacts")
      .addColumn("handle", "text", required)
      .addColumn("name", "text", required)
      .addPrimaryKeyConstraint("contacts_key", ["owner", "handle"]),
  ];
  for (const statement of statements) await statement.execute();
}
