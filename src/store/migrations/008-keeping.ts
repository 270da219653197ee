import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  const index = (table: string, column: string) =>
    db.schema.createIndex(`${table}_by_${column}`).on(table).columns(["owner", column]);
  const statements = [
    db.schema.alterTable("minds").addColumn("left_out", "text"),
    index("words", "snoozed_until"),
    index("outbox", "ended_at"),
  ];
  for (const statement of statements) await statement.execute();
}
