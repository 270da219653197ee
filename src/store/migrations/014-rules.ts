import { type Kysely, sql } from "kysely";

const COLUMNS = {
  rules: "text",
  answer: "text",
  zone: "text",
  kept_at: "bigint",
  due_at: "bigint",
  ends_at: "bigint",
} as const;

/** An instruction was only its words. Each falls due at once, and the step reads it into rules in the owner's zone. */
export async function up(db: Kysely<unknown>): Promise<void> {
  for (const [name, type] of Object.entries(COLUMNS))
    await db.schema.alterTable("instructions").addColumn(name, type).execute();
  for (const column of ["due_at", "ends_at"])
    await db.schema.createIndex(`instructions_by_${column}`).on("instructions").columns(["owner", column]).execute();
  await sql`update instructions set due_at = 0, ends_at = ${sql.lit(Number.MAX_SAFE_INTEGER)}`.execute(db);
}
