import { sql } from "kysely";
import type { Citation } from "../../noticing/noticing.ts";
import { rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import { noticingIn, recordFrom } from "./noticings.ts";

export async function idsInThread(store: Store, thread: string): Promise<string[]> {
  return (await rowsOf(store, "noticings").select("id").where("thread", "=", thread).execute()).map(({ id }) => id);
}

export async function idsCiting(store: Store, { source, id }: Citation): Promise<string[]> {
  const citing = rowsOf(store, "citations").select("noticing").where("id", "=", id).where("source", "=", source);
  return (await citing.execute()).map(({ noticing }) => noticing);
}

/** Those on which the gate has made a new decision since an instant, newest first. */
export async function decidedSince(store: Store, since: number, most: number) {
  const decided = rowsOf(store, "decisions").select("noticing").where("at", ">=", since);
  const rows = rowsOf(store, "noticings").selectAll().where("id", "in", decided).orderBy("at", "desc").limit(most);
  return (await rows.execute()).map((row) => ({ noticing: recordFrom(row).noticing, doneAt: row.done_at }));
}

/** Those that arose within a span and have been told, newest first. */
export async function toldBetween(
  store: Store,
  { after, before, most }: { after: number; before: number; most: number },
) {
  const rows = await rowsOf(store, "noticings")
    .select(["noticing", "done_at"])
    .where(({ exists }) =>
      exists(rowsOf(store, "words").select("seq").where("noticing", "=", sql.ref<string>("noticings.id"))),
    )
    .where("at", ">", after)
    .where("at", "<", before)
    .orderBy("at", "desc")
    .limit(most)
    .execute();
  return rows.map((row) => ({ noticing: noticingIn(row), doneAt: row.done_at }));
}
