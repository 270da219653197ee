import { sql } from "kysely";
import { stableId } from "../../events/stable-id.ts";
import { rowsOf } from "../rows.ts";
import { addToOutbox } from "../said/outbox.ts";
import type { Store } from "../store.ts";

export const ERASURE = "erase";

/** For a transaction that removes something at the owner's word. The store is then scrubbed, and backed up afresh. */
export const queueErasure = (store: Store, what: string, now: number): Promise<void> =>
  addToOutbox(store, { key: stableId(ERASURE, what, now), at: now, kind: ERASURE, payload: {} });

/** The key of the last one to end. */
export async function lastErasure(store: Store): Promise<string | undefined> {
  const ended = rowsOf(store, "outbox").where("kind", "=", ERASURE).where("ended_at", "is not", null);
  return (await ended.select("key").orderBy("ended_at", "desc").orderBy("at", "desc").limit(1).executeTakeFirst())?.key;
}

/**
 * SQLite zeroes a deleted row, but its words stay in the search index until that is merged, and its old pages in the
 * log until that is emptied. Not for a transaction.
 */
export async function scrub({ db, engine }: Store): Promise<void> {
  if (engine !== "sqlite") return;
  await sql`insert into message_words (message_words) values ('optimize')`.execute(db);
  await sql`pragma wal_checkpoint(truncate)`.execute(db);
}
