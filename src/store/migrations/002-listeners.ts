import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("listeners")
    .addColumn("owner", "text", (column) => column.notNull())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("fingerprint", "text", (column) => column.notNull())
    .addColumn("cursor", "text")
    .addColumn("polls", "bigint", (column) => column.notNull())
    .addColumn("due_at", "bigint", (column) => column.notNull())
    .addColumn("heard_at", "bigint")
    .addColumn("failures", "integer", (column) => column.notNull())
    .addColumn("detail", "text")
    .addPrimaryKeyConstraint("listeners_key", ["owner", "name"])
    .execute();
}
