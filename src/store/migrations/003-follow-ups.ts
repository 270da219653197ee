import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("follow_ups")
    .addColumn("owner", "text", (column) => column.notNull())
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("about", "text", (column) => column.notNull())
    .addColumn("due_at", "bigint", (column) => column.notNull())
    .addPrimaryKeyConstraint("follow_ups_key", ["owner", "id"])
    .execute();
  await db.schema.createIndex("follow_ups_by_due_at").on("follow_ups").columns(["owner", "due_at"]).execute();
  await db.schema.createIndex("signals_by_signal").on("signals").columns(["owner", "signal", "seq"]).execute();
}
