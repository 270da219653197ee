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

const turnsOf = (store: Store) =>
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

const openTurns = (store: Store) => turnsOf(store).where("state", "in", ["running", "waiting"]);

export const hasOpenTurn = async (store: Store, reason: string): Promise<boolean> =>
  (await openTurns(store).where("reason", "=", reason).executeTakeFirst()) !== undefined;

/** The turn that is running or queued, and the next whose time is yet to come. */
export async function currentAndNextTurn(store: Store, now: number) {
  const open = openTurns(store).orderBy("state").orderBy("starts_at");
  // One that waits with a detail has failed, and waits for its retry.
  const current = await open
    .where("starts_at", "<=", now)
    .where((eb) => eb("state", "=", "running").or("detail", "is", null))
    .executeTakeFirst();
  return { current, next: await open.where("starts_at", ">", now).executeTakeFirst() };
}

/** Soonest first. */
export const waitingTurns = (store: Store, reason: string) =>
  turnsOf(store).where("state", "=", "waiting").where("reason", "=", reason).orderBy("starts_at").execute();

/** The last that were asked for with this reason, newest first. */
export const lastTurnsFor = (store: Store, reason: string, most: number) =>
  turnsOf(store).where("reason", "=", reason).orderBy("at", "desc").orderBy("seq", "desc").limit(most).execute();

export const turnsAskedAfter = (store: Store, reason: string, at: number) =>
  turnsOf(store).where("reason", "=", reason).where("at", ">", at).execute();

const lastToStart = (store: Store, most: number) =>
  turnsOf(store).orderBy("starts_at", "desc").orderBy("seq", "desc").limit(most);

/** Newest first. */
export const lastTurnsDueBy = (store: Store, now: number, most: number) =>
  lastToStart(store, most).where("starts_at", "<=", now).execute();

/** In the order that they were asked for. */
export const allTurnsDueBy = (store: Store, now: number) =>
  turnsOf(store).where("starts_at", "<=", now).orderBy("seq").execute();

/** The last that got through or failed, newest first. */
export const lastTriedTurns = (store: Store, most: number) =>
  lastToStart(store, most).where("state", "in", ["done", "failed"]).execute();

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

/** Drops the trace of every turn since an instant, and of those that are named. */
export async function dropTracesSince(store: Store, since: number, named: string[] = []): Promise<void> {
  await changing(store, "turns")
    .set({ trace: null })
    .where("trace", "is not", null)
    .where((eb) => eb("starts_at", ">=", since).or("id", "in", ["", ...named]))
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

/** Give at least one turn. */
export const deedsIn = (store: Store, turns: string[]) => deedsOf(store).where("deeds.turn", "in", turns).execute();
