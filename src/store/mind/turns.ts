import type { Insertable } from "kysely";
import type { MindTables, TurnState } from "../mind-tables.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

/** False when there is one under that id already. */
export async function addTurn({ db, owner }: Store, row: Omit<Insertable<MindTables["turns"]>, "owner">) {
  const insert = db.insertInto("turns").values({ owner, ...row });
  return (
    (
      await insert
        .onConflict((conflict) => conflict.doNothing())
        .returning("id")
        .execute()
    ).length > 0
  );
}

export const turnsOf = (store: Store) =>
  rowsOf(store, "turns").select(["id", "at", "reason", "chat", "state", "starts_at as startsAt", "detail", "brief"]);

export const storedTurn = (store: Store, id: string) => turnsOf(store).where("id", "=", id).executeTakeFirst();

/** The last that ran or is running. Answering someone is no wake. */
export const lastOwnWake = (store: Store, now: number) =>
  turnsOf(store)
    .where("starts_at", "<=", now)
    .where("state", "not in", ["waiting", "failed", "dropped"])
    .where("reason", "not in", ["ping", "conversation"])
    .orderBy("starts_at", "desc")
    .limit(1)
    .executeTakeFirst();

/** Moves a turn that has not ended. False when it had, so that of two who would end it, one does. */
export async function moveTurn(store: Store, id: string, state: TurnState, detail: string | null = null) {
  const open = changing(store, "turns").where("id", "=", id).where("state", "in", ["waiting", "running"]);
  return (await open.set({ state, detail }).returning("id").execute()).length > 0;
}

export async function saveTrace(store: Store, id: string, trace: unknown): Promise<void> {
  await changing(store, "turns")
    .set({ trace: JSON.stringify(trace) })
    .where("id", "=", id)
    .execute();
}

export async function dropTraces(store: Store, before: number): Promise<void> {
  await changing(store, "turns")
    .set({ trace: null })
    .where("starts_at", "<", before)
    .where("trace", "is not", null)
    .execute();
}

export async function traceOf(store: Store, id: string): Promise<unknown> {
  const row = await rowsOf(store, "turns").select("trace").where("id", "=", id).executeTakeFirst();
  return row?.trace ? JSON.parse(row.trace) : undefined;
}

/** Something that a turn did, in code's words. Words to the owner and replies are not deeds: they have fates. */
export async function addDeed({ db, owner }: Store, deed: { at: number; turn: string; text: string; offer?: string }) {
  await db
    .insertInto("deeds")
    .values({ owner, ...deed })
    .execute();
}

/** Each deed beside what became of its offer, if it made one. */
export const deedsOf = ({ db, owner }: Store) =>
  db
    .selectFrom("deeds")
    .leftJoin("offers", (join) => join.onRef("offers.owner", "=", "deeds.owner").onRef("offers.id", "=", "deeds.offer"))
    .select(["deeds.turn", "deeds.text", "offers.state"])
    .where("deeds.owner", "=", owner)
    .orderBy("deeds.seq");
