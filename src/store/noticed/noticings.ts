import type { Selectable } from "kysely";
import type { Decision, Telling } from "../../noticing/gate/decision.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";

/** A noticing, with what the gate and the owner have done about it. */
export interface Kept {
  noticing: Noticing;
  told: Telling[];
  markedDone: boolean;
  snoozedUntil?: number;
}

export type RecordedDecision = Omit<Decision, "againAt"> & { at: number };

function fromRow(row: Selectable<Tables["noticings"]>): Kept {
  const noticing: Noticing = JSON.parse(row.noticing);
  const told: Telling[] = JSON.parse(row.told);
  const { done_at: doneAt } = row;
  // Done covers what the owner had been told. A flight that is moved afterwards is open again.
  const knewThen = told.findLast(({ at }) => at <= (doneAt ?? at))?.news ?? noticing.news;
  return {
    noticing,
    told,
    markedDone: doneAt !== null && noticing.news <= knewThen,
    snoozedUntil: row.snoozed_until ?? undefined,
  };
}

const upsert = compiledOnce(
  (
    db,
    { owner, id, now, due_at, noticing }: { owner: string; id: string; now: number; due_at: number; noticing: string },
  ) =>
    db
      .insertInto("noticings")
      .values({ owner, id, at: now, noticing, told: "[]", due_at })
      .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet({ noticing, due_at })),
);

/** Stores a new or changed noticing, and puts it before the gate. */
export async function saveNoticing(store: Store, noticing: Noticing, now: number): Promise<void> {
  await upsert(store, { id: noticing.id, now, due_at: now, noticing: JSON.stringify(noticing) });
}

const UNTIL_RELEASED = Number.MAX_SAFE_INTEGER;

/** Stores it, and keeps it from the gate until `releaseNoticings`. */
export async function holdNoticing(store: Store, noticing: Noticing, now: number): Promise<void> {
  await upsert(store, { id: noticing.id, now, due_at: UNTIL_RELEASED, noticing: JSON.stringify(noticing) });
}

export async function releaseNoticings({ db, owner }: Store, now: number): Promise<void> {
  const held = db.updateTable("noticings").where("owner", "=", owner).where("due_at", "=", UNTIL_RELEASED);
  await held.set({ due_at: now }).execute();
}

const selectDue = compiledOnce((db, { owner, now }: { owner: string; now: number }) =>
  db
    .selectFrom("noticings")
    .selectAll()
    .where("owner", "=", owner)
    .where("due_at", "<=", now)
    .orderBy("due_at")
    .orderBy("id"),
);

export const dueNoticings = async (store: Store, now: number): Promise<Kept[]> =>
  (await selectDue(store, { now })).map(fromRow);

export async function keptNoticing({ db, owner }: Store, id: string): Promise<Kept | undefined> {
  const row = await db
    .selectFrom("noticings")
    .selectAll()
    .where("owner", "=", owner)
    .where("id", "=", id)
    .executeTakeFirst();
  return row && fromRow(row);
}

const updateJudged = compiledOnce(
  (db, { owner, id, told, due_at }: { owner: string; id: string; told: string; due_at: number | null }) =>
    db.updateTable("noticings").set({ told, due_at }).where("owner", "=", owner).where("id", "=", id),
);

const selectLastDecision = compiledOnce((db, { owner, id }: { owner: string; id: string }) =>
  db
    .selectFrom("decisions")
    .select(["action", "rule"])
    .where("owner", "=", owner)
    .where("noticing", "=", id)
    .orderBy("seq", "desc")
    .limit(1),
);

const insertDecision = compiledOnce(
  (db, { owner, noticing, at, action, rule, reason }: Omit<Selectable<Tables["decisions"]>, "seq">) =>
    db.insertInto("decisions").values({ owner, noticing, at, action, rule, reason }),
);

/** A decision is listed only when it differs from the one before. */
export async function recordDecision(
  store: Store,
  id: string,
  decision: Decision,
  told: Telling[],
  now: number,
): Promise<void> {
  const { action, rule, reason, againAt = null } = decision;
  await updateJudged(store, { id, told: JSON.stringify(told), due_at: againAt });
  const [last] = await selectLastDecision(store, { id });
  if (last?.action !== action || last.rule !== rule)
    await insertDecision(store, { noticing: id, at: now, action, rule, reason });
}

/** Every noticing, oldest first, with its decisions. */
export async function allNoticings({ db, owner }: Store): Promise<(Noticing & { decisions: RecordedDecision[] })[]> {
  const rows = await db
    .selectFrom("noticings")
    .select("noticing")
    .where("owner", "=", owner)
    .orderBy("at")
    .orderBy("id")
    .execute();
  const noticings = rows.map((row) => ({
    ...(JSON.parse(row.noticing) as Noticing),
    decisions: [] as RecordedDecision[],
  }));
  const byId = new Map(noticings.map((noticing) => [noticing.id, noticing]));
  const decisions = await db.selectFrom("decisions").selectAll().where("owner", "=", owner).orderBy("seq").execute();
  for (const { noticing, at, action, rule, reason } of decisions)
    byId.get(noticing)?.decisions.push({ at, action, rule, reason });
  return noticings;
}
