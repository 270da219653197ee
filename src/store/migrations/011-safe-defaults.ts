import { type Kysely, sql } from "kysely";
import type { Engine } from "../store.ts";

const COLUMNS = [
  ["minds", "restored_at", "bigint"],
  ["memories", "earlier", "text"],
  ["memories", "replaced_by", "text"],
  ["passes", "device", "text"],
  ["passes", "made_at", "bigint"],
  ["passes", "used_at", "bigint"],
] as const;

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  for (const [table, name, type] of COLUMNS) await db.schema.alterTable(table).addColumn(name, type).execute();
  // The index now holds each sender's name. Emptied, it is built again at the next search.
  if (engine === "sqlite") await sql`insert into message_words (message_words) values ('delete-all')`.execute(db);
}
