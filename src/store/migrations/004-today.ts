import type { Kysely } from "kysely";

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("words").addColumn("done_at", "bigint").execute();
  await db.schema.alterTable("words").addColumn("snoozed_until", "bigint").execute();
  await db.schema.alterTable("minds").addColumn("shadow_since", "bigint").execute();
  await db.schema.alterTable("minds").addColumn("shadow_told_at", "bigint").execute();
}
