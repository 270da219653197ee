import { flag } from "../columns.ts";
import { removing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";

type Chat = { source: string; thread: string };

/** Insula's own stand-down never shortens or replaces one that the owner asked for. */
export async function standDown(store: Store, chat: Chat, now: number, untilAt: number, byOwner: boolean) {
  if (!byOwner && (await standingDown(store, chat, now))?.by_owner) return;
  const row = { until_at: untilAt, by_owner: flag(byOwner) };
  await store.db
    .insertInto("stand_downs")
    .values({ owner: store.owner, source: chat.source, thread: chat.thread, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "source", "thread"]).doUpdateSet(row))
    .execute();
}

const select = compiledOnce((db, { owner, source, thread, now }: Chat & { owner: string; now: number }) =>
  db
    .selectFrom("stand_downs")
    .select("by_owner")
    .where("owner", "=", owner)
    .where("source", "=", source)
    .where("thread", "=", thread)
    .where("until_at", ">", now),
);

export const standingDown = async (store: Store, { source, thread }: Chat, now: number) =>
  (await select(store, { source, thread, now }))[0];

/** Those in force, the first to end first. */
export async function standDowns(store: Store, now: number) {
  const rows = await rowsOf(store, "stand_downs").selectAll().where("until_at", ">", now).orderBy("until_at").execute();
  return rows.map(({ source, thread, until_at, by_owner }) => ({
    source,
    thread,
    untilAt: until_at,
    byOwner: by_owner === 1,
  }));
}

/** False when there was none. */
export async function endStandDown(store: Store, { source, thread }: Chat): Promise<boolean> {
  const row = removing(store, "stand_downs").where("source", "=", source).where("thread", "=", thread);
  return (await row.returning("thread").execute()).length > 0;
}
