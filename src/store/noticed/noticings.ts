import type { Insertable, Selectable, Updateable } from "kysely";
import { handleOf } from "../../events/people.ts";
import { withinKeyLimit } from "../../events/stable-id.ts";
import type { Clearance, Decision } from "../../gate/decision.ts";
import { asDated, type Citation, type Noticing, type OwnDate, openUntil } from "../../noticing/noticing.ts";
import { changing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";

/** A noticing, with what the gate and the owner have done about it. */
export interface NoticingRecord {
  noticing: Noticing;
  cleared: Clearance[];
  markedDone: boolean;
  snoozedUntil?: number;
  /** It is a loose end then. */
  isOpenAt(now: number): boolean;
}

export type RecordedDecision = Omit<Decision, "againAt"> & { at: number };

export const noticingIn = (row: { noticing: string }): Noticing => JSON.parse(row.noticing);

export function recordFrom(row: Selectable<Tables["noticings"]>): NoticingRecord {
  const noticing = asDated(noticingIn(row));
  const cleared: Clearance[] = JSON.parse(row.told);
  const { done_at: doneAt } = row;
  // Done covers what the owner had been told. A flight that is moved afterwards is open again.
  const knewThen = row.done_news ?? cleared.findLast(({ at }) => at <= (doneAt ?? at))?.news ?? noticing.news;
  const markedDone = doneAt !== null && noticing.news <= knewThen;
  return {
    noticing,
    cleared,
    markedDone,
    snoozedUntil: row.snoozed_until ?? undefined,
    isOpenAt: (now) => !markedDone && (row.open_until ?? now) > now,
  };
}

export const partyKey = (who: string): string => withinKeyLimit(handleOf(who));

type Written = Omit<Required<Insertable<Tables["noticings"]>>, "told" | "done_at" | "done_news" | "snoozed_until">;

const upsert = compiledOnce((db, row: Written) => {
  const { owner, id, at, noticing, due_at, kind, thread, party, party_name, open_until } = row;
  const changes = { noticing, due_at, kind, thread, party, party_name, open_until };
  return db
    .insertInto("noticings")
    .values({ owner, id, at, told: "[]", ...changes })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet(changes));
});

const uncite = compiledOnce((db, { owner, noticing }: { owner: string; noticing: string }) =>
  db.deleteFrom("citations").where("owner", "=", owner).where("noticing", "=", noticing),
);

const cite = compiledOnce((db, { owner, noticing, source, id }: { [Column in keyof Tables["citations"]]: string }) =>
  db.insertInto("citations").values({ owner, noticing, source, id }),
);

export const UNTIL_RELEASED = Number.MAX_SAFE_INTEGER;

/** Stores a new or changed noticing, and puts it before the gate: now or, if `held`, at `releaseNoticings`. */
export async function saveNoticing(store: Store, noticing: Noticing, now: number, held = false): Promise<void> {
  const { id, kind, place, settled, sources } = noticing;
  await upsert(store, {
    id,
    at: now,
    noticing: JSON.stringify(noticing),
    due_at: held ? UNTIL_RELEASED : now,
    kind,
    thread: place.thread,
    party: partyKey(place.person),
    party_name: partyKey(place.personName ?? place.person),
    open_until: (settled && kind !== "secret") || noticing.asked === "relay" ? null : openUntil(asDated(noticing)),
  });
  await uncite(store, { noticing: id });
  for (const source of sources) await cite(store, { noticing: id, source: source.source, id: source.id });
}

type Marks = Pick<Updateable<Tables["noticings"]>, "done_at" | "done_news" | "snoozed_until">;

/** The owner's marks on a noticing, which then goes before the gate. */
export async function markNoticing(store: Store, id: string, marks: Marks, now: number): Promise<void> {
  await changing(store, "noticings")
    .set({ ...marks, due_at: now })
    .where("id", "=", id)
    .execute();
}

export async function setOwnDate(store: Store, id: string, ownDate: OwnDate | undefined, now: number): Promise<void> {
  for (const row of await selectOne(store, { id })) await saveNoticing(store, { ...noticingIn(row), ownDate }, now);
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

export const dueNoticings = async (store: Store, now: number): Promise<NoticingRecord[]> =>
  (await selectDue(store, { now })).map(recordFrom);

const selectOne = compiledOnce((db, { owner, id }: { owner: string; id: string }) =>
  db.selectFrom("noticings").selectAll().where("owner", "=", owner).where("id", "=", id),
);

export const noticingRecord = async (store: Store, id: string): Promise<NoticingRecord | undefined> =>
  (await selectOne(store, { id })).map(recordFrom)[0];

/** Without the owner's own date in force, as it must be saved again. */
export const storedNoticing = async (store: Store, id: string): Promise<Noticing | undefined> =>
  (await selectOne(store, { id })).map(noticingIn)[0];

const selectCiting = compiledOnce((db, { owner, source, id }: { owner: string; source: string; id: string }) => {
  const citing = db.selectFrom("citations").select("noticing").where("owner", "=", owner);
  return db
    .selectFrom("noticings")
    .select("noticing")
    .where("owner", "=", owner)
    .where("id", "in", citing.where("id", "=", id).where("source", "=", source))
    .orderBy("id");
});

export const noticingsCiting = async (store: Store, { source, id }: Citation): Promise<Noticing[]> =>
  (await selectCiting(store, { source, id })).map(noticingIn);

const updateJudged = compiledOnce(
  (db, { owner, id, told, due_at }: { owner: string; id: string; told: string; due_at: number | null }) =>
    db.updateTable("noticings").set({ told, due_at }).where("owner", "=", owner).where("id", "=", id),
);

const selectLastDecision = compiledOnce((db, { owner, id }: { owner: string; id: string }) =>
  db
    .selectFrom("decisions")
    .select(["action", "rule", "reason"])
    .where("owner", "=", owner)
    .where("noticing", "=", id)
    .orderBy("seq", "desc")
    .limit(1),
);

export const lastDecisionOn = async (store: Store, id: string) => (await selectLastDecision(store, { id }))[0];

const insertDecision = compiledOnce(
  (db, { owner, noticing, at, action, rule, reason }: Omit<Selectable<Tables["decisions"]>, "seq">) =>
    db.insertInto("decisions").values({ owner, noticing, at, action, rule, reason }),
);

/** A decision is listed only when it differs from the one before. */
export async function recordDecision(
  store: Store,
  id: string,
  decision: Decision,
  cleared: Clearance[],
  now: number,
): Promise<void> {
  const { action, rule, reason, againAt = null } = decision;
  await updateJudged(store, { id, told: JSON.stringify(cleared), due_at: againAt });
  const last = await lastDecisionOn(store, id);
  if (last?.action !== action || last.rule !== rule)
    await insertDecision(store, { noticing: id, at: now, action, rule, reason });
}

/** Every noticing, oldest first, with its decisions. */
export async function allNoticings(store: Store): Promise<(Noticing & { decisions: RecordedDecision[] })[]> {
  const rows = await rowsOf(store, "noticings").select("noticing").orderBy("at").orderBy("id").execute();
  const noticings = rows.map((row) => ({ ...noticingIn(row), decisions: [] as RecordedDecision[] }));
  const byId = new Map(noticings.map((noticing) => [noticing.id, noticing]));
  const decisions = await rowsOf(store, "decisions").selectAll().orderBy("seq").execute();
  for (const { noticing, at, action, rule, reason } of decisions)
    byId.get(noticing)?.decisions.push({ at, action, rule, reason });
  return noticings;
}
