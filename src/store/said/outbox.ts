import { sql, type Updateable } from "kysely";
import { rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { FinalStatus, Tables } from "../tables.ts";

/** Something slow or outward, written down before it is tried. */
export interface Act<Payload = unknown> {
  key: string;
  at: number;
  kind: string;
  payload: Payload;
  /** Tries so far, the present one included. */
  attempts: number;
  /** Claims that ended in a hold, and so were no try. */
  holds: number;
}

/** Rises at every claim and never falls, so it names the next claim. */
export const claimsOf = ({ attempts, holds }: Act): number => attempts + holds;

const CLAIMS = sql<number>`attempts + holds`;

/** A second act under the same key is dropped. */
export async function addToOutbox(
  { db, owner }: Store,
  { key, at, kind, payload }: Omit<Act, "attempts" | "holds">,
  dueAt = at,
): Promise<void> {
  await db
    .insertInto("outbox")
    .values({ owner, key, at, kind, payload: JSON.stringify(payload), status: "waiting", attempts: 0, due_at: dueAt })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const COLUMNS = ["key", "at", "kind", "payload", "attempts", "holds", "status"] as const;

const withPayload = <Row extends { payload: string }>(row: Row) => ({
  ...row,
  payload: JSON.parse(row.payload) as unknown,
});

/** Acts that wait to be tried, and claimed ones whose time has run out. */
export async function dueActs({ db, owner }: Store, now: number) {
  const due = db.selectFrom("outbox").select(COLUMNS).where("owner", "=", owner).where("due_at", "<=", now);
  return (await due.orderBy("due_at").orderBy("key").execute()).map(withPayload);
}

/** Acts that have not ended, oldest first. */
export async function openActs({ db, owner }: Store) {
  const open = db.selectFrom("outbox").select(COLUMNS).where("owner", "=", owner).where("due_at", "is not", null);
  return (await open.orderBy("at").orderBy("key").execute()).map(withPayload);
}

const changing = ({ db, owner }: Store, key: string) =>
  db.updateTable("outbox").where("owner", "=", owner).where("key", "=", key);

/** Of any number of callers, one gets the act. Each try can be claimed once, so a job that runs twice acts once. */
export async function claim(store: Store, key: string, claims: number, untilAt: number): Promise<Act | undefined> {
  const row = await changing(store, key)
    .set((eb) => ({ status: "claimed", due_at: untilAt, attempts: eb("attempts", "+", 1) }))
    .where("status", "=", "waiting")
    .where(CLAIMS, "=", claims)
    .returning(COLUMNS)
    .executeTakeFirst();
  return row && withPayload(row);
}

export async function lookAgainAt(store: Store, key: string, dueAt: number): Promise<void> {
  await changing(store, key).set({ due_at: dueAt }).execute();
}

/** Makes the act due, if this try of it was never begun or never ended. */
export async function expireClaim(store: Store, key: string, claims: number, now: number): Promise<void> {
  await changing(store, key)
    .set({ due_at: now })
    .where((eb) =>
      eb.or([
        eb("status", "=", "waiting").and(CLAIMS, "=", claims),
        eb("status", "=", "claimed").and(CLAIMS, "=", claims + 1),
      ]),
    )
    .execute();
}

async function handBack(store: Store, key: string, changes: Updateable<Tables["outbox"]>) {
  await changing(store, key)
    .set({ status: "waiting", ...changes })
    .where("status", "=", "claimed")
    .execute();
}

/** Hands a claimed act back, to be tried later. */
export const release = (store: Store, key: string, dueAt: number, detail: string): Promise<void> =>
  handBack(store, key, { due_at: dueAt, detail });

/** Hands back a claimed act that was not tried, so that the claim counts as no try. */
export const hold = (store: Store, { key, attempts, holds }: Act, dueAt: number, detail: string): Promise<void> =>
  handBack(store, key, { due_at: dueAt, detail, attempts: attempts - 1, holds: holds + 1 });

/** False when the act had ended already. */
export async function end(
  store: Store,
  key: string,
  status: FinalStatus,
  now: number,
  detail?: string,
): Promise<boolean> {
  const ended = await changing(store, key)
    .set({ status, due_at: null, ended_at: now, detail: detail ?? null })
    .where("status", "=", "claimed")
    .returning("key")
    .execute();
  return ended.length > 0;
}

/** Says more of how a sent act went. */
export async function annotate({ db, owner }: Store, { kind, at }: Pick<Act, "kind" | "at">, detail: string) {
  await db
    .updateTable("outbox")
    .set({ detail })
    .where("owner", "=", owner)
    .where("kind", "=", kind)
    .where("ended_at", ">=", at)
    .where("at", "=", at)
    .where("status", "=", "sent")
    .execute();
}

const selectEndings = (comparison: "=" | "!=") =>
  compiledOnce(
    (db, { owner, kind, status, most }: { owner: string; kind: string; status: FinalStatus; most: number }) =>
      db
        .selectFrom("outbox")
        .select(["key", "status", "detail", "ended_at as endedAt"])
        .where("owner", "=", owner)
        .where("kind", "=", kind)
        .where("ended_at", "is not", null)
        .where("status", comparison, status)
        .orderBy("ended_at", "desc")
        .limit(most),
  );

const [endedAs, endedOtherThan] = [selectEndings("="), selectEndings("!=")];

/** How the last acts of a kind ended, newest first. */
export const lastEndings = (store: Store, kind: string, { most, only }: { most: number; only?: FinalStatus }) =>
  (only ? endedAs : endedOtherThan)(store, { kind, most, status: only ?? "withdrawn" });

export async function payloadOf({ db, owner }: Store, key: string): Promise<unknown> {
  const act = db.selectFrom("outbox").select("payload").where("owner", "=", owner).where("key", "=", key);
  const row = await act.executeTakeFirst();
  return row && withPayload(row).payload;
}

export async function hasActSince(store: Store, kind: string, at: number): Promise<boolean> {
  const since = rowsOf(store, "outbox").select("key").where("kind", "=", kind).where("at", ">=", at);
  return (await since.executeTakeFirst()) !== undefined;
}
