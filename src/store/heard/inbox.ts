import type { Event, EventOf, Message } from "../../events/event.ts";
import { compiledOnce, type Store } from "../store.ts";

/** A message as ingest leaves it: its secrets replaced, and named in `secrets` by what they were. */
export type Arrival = Exclude<Event, Message> | (Message & { fromOwner: boolean; secrets?: string[] });

const insert = compiledOnce((db, row: { owner: string; at: number; type: string; event: string }) =>
  db.insertInto("inbox").values({ owner: row.owner, at: row.at, type: row.type, event: row.event }),
);

export async function addToInbox(store: Store, arrival: Arrival): Promise<void> {
  await insert(store, { at: arrival.at, type: arrival.type, event: JSON.stringify(arrival) });
}

const inOrder = <Taken extends Arrival>(rows: { at: number; seq: number; event: string }[]): Taken[] =>
  rows.sort((a, b) => a.at - b.at || a.seq - b.seq).map((row) => JSON.parse(row.event));

const removeDue = compiledOnce((db, { owner, now, most }: { owner: string; now: number; most: number }) => {
  const due = db.selectFrom("inbox").select("seq").where("owner", "=", owner).where("at", "<=", now);
  return db
    .deleteFrom("inbox")
    .where("seq", "in", due.orderBy("at").orderBy("seq").limit(most))
    .returning(["at", "seq", "event"]);
});

/** Removes and returns the oldest arrivals whose time has come. */
export const takeFromInbox = async (store: Store, now: number, most: number): Promise<Arrival[]> =>
  inOrder(await removeDue(store, { now, most }));

export async function careInInbox({ db, owner }: Store): Promise<string[]> {
  const rows = await db
    .selectFrom("inbox")
    .select("event")
    .where("owner", "=", owner)
    .where("type", "=", "care")
    .execute();
  return rows.map((row) => JSON.parse(row.event).id);
}

/** Removes and returns the care items and doses whose time has come, oldest first, wherever they stand in line. */
export async function takeCareFromInbox(store: Store, now: number): Promise<(EventOf<"care"> | EventOf<"dose">)[]> {
  const rows = await store.db
    .deleteFrom("inbox")
    .where("owner", "=", store.owner)
    .where("type", "in", ["care", "dose"])
    .where("at", "<=", now)
    .returning(["at", "seq", "event"])
    .execute();
  return inOrder(rows);
}
