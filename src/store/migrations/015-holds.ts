import { type Kysely, sql } from "kysely";

/** A hold added 100 to an act's `attempts`, and a try added one. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("outbox")
    .addColumn("holds", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update outbox set holds = attempts / 100, attempts = attempts % 100 where attempts >= 100`.execute(db);
}
