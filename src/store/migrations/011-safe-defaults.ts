import type { Kysely } from "kysely";

const COLUMNS = [
  ["minds", "restored_at", "bigint"],
  ["memories", "earlier", "text"],
  ["memories", "replaced_by", "text"],
  ["passes", "device", "text"],
  ["passes", "made_at", "bigint"],
  ["passes", "used_at", "bigint"],
] as const;

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const [table, name, type] of COLUMNS) await db.schema.alterTable(table).addColumn(name, type).execute();
}
