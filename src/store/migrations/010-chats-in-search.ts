import { type Kysely, sql } from "kysely";
import type { Engine } from "../store.ts";

/** SQLite's index now holds each message's chat. Emptied, it is built again at the next search. */
export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  if (engine === "sqlite") await sql`insert into message_words (message_words) values ('delete-all')`.execute(db);
}
