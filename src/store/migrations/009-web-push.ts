import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("subscriptions")
    .addColumn("owner", "text", required)
    .addColumn("holder", "text", required)
    .addColumn("endpoint", "text", required)
    .addColumn("p256dh", "text", required)
    .addColumn("auth", "text", required)
    .addColumn("at", "bigint", required)
    .addPrimaryKeyConstraint("subscriptions_key", ["owner", "holder"])
    .execute();
}
