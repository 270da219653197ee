import type { Event, EventOf, Message } from "../../events/event.ts";
import type { Citation } from "../../noticing/noticing.ts";
import { changing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Stage, Timeliness } from "../tables.ts";

/** An event that waits to be dealt with. A message is stored already, and only named here. */
export type Arrival = Exclude<Event, Message> | (Citation & Pick<Message, "type" | "at">);

export interface InboxItem<Event extends Arrival = Arrival> {
  seq: number;
  heard: Timeliness;
  event: Event;
}

type Row = { at: number; type: string; event: string; stage: Stage; heard: Timeliness };

const insert = compiledOnce((db, { owner, at, type, event, stage, heard }: Row & { owner: string }) =>
  db.insertInto("inbox").values({ owner, at, type, event, stage, heard }),
);

export async function addToInbox(store: Store, given: Arrival, stage: Stage = "new", heard: Timeliness = "live") {
  const { at, type } = given;
  const event = given.type === "message" ? { type, at, source: given.source, id: given.id } : given;
  await insert(store, { at, type, event: JSON.stringify(event), stage, heard });
}

const COLUMNS = ["at", "seq", "heard", "event"] as const;

const inOrder = <Event extends Arrival>(rows: { at: number; seq: number; heard: Timeliness; event: string }[]) =>
  rows
    .sort((a, b) => a.at - b.at || a.seq - b.seq)
    .map(({ seq, heard, event }): InboxItem<Event> => ({ seq, heard, event: JSON.parse(event) }));

type Page = { owner: string; stage: Stage; most: number };

const oldest = (db: Store["db"], { owner, stage, most }: Page) =>
  db.selectFrom("inbox").where("owner", "=", owner).where("stage", "=", stage).orderBy("at").orderBy("seq").limit(most);

const removeDue = compiledOnce((db, given: Page & { now: number }) =>
  db
    .deleteFrom("inbox")
    .where("seq", "in", oldest(db, given).select("seq").where("at", "<=", given.now))
    .returning(COLUMNS),
);

/** Removes and returns the oldest new arrivals whose time has come. */
export const takeFromInbox = async (store: Store, now: number, most: number): Promise<InboxItem[]> =>
  inOrder(await removeDue(store, { stage: "new", now, most }));

/** Past the first stage there are only messages and calendar entries. */
export type UnreadItem = InboxItem<Extract<Arrival, { type: "message" | "calendar" }>>;

const selectOldest = compiledOnce((db, given: Page) => oldest(db, given).select(COLUMNS));

/** The oldest at a stage. They stay until `dequeue`, so that a kill loses none. */
export const waitingAt = async (store: Store, stage: Exclude<Stage, "new">, most: number): Promise<UnreadItem[]> =>
  inOrder(await selectOldest(store, { stage, most }));

// SQLite gives a deleted row's number to the next, so the number alone may name another event by now.
const remove = compiledOnce((db, { owner, seq, event }: { owner: string; seq: number; event: string }) =>
  db.deleteFrom("inbox").where("owner", "=", owner).where("seq", "=", seq).where("event", "=", event).returning("seq"),
);

/** Of any number of callers, one gets true. */
export const dequeue = async (store: Store, { seq, event }: InboxItem): Promise<boolean> =>
  (await remove(store, { seq, event: JSON.stringify(event) })).length > 0;

/** How many are waiting for the extractor. */
export async function unreadCount(store: Store): Promise<number> {
  const unread = rowsOf(store, "inbox").where("stage", "in", ["extract", "backlog"]);
  return Number((await unread.select(({ fn }) => fn.countAll().as("size")).executeTakeFirstOrThrow()).size);
}

/** Until when the extractor is not tried again, or null once it works. */
export async function restExtractorUntil(store: Store, at: number | null): Promise<void> {
  await changing(store, "minds").set({ extractor_rests_until: at }).execute();
}

export async function careInInbox(store: Store): Promise<string[]> {
  const rows = await rowsOf(store, "inbox")
    .select("event")
    .where("stage", "=", "new")
    .where("type", "=", "care")
    .execute();
  return rows.map((row) => JSON.parse(row.event).id);
}

/** Removes and returns the care items and doses whose time has come, oldest first, wherever they stand in line. */
export async function takeCareFromInbox(store: Store, now: number): Promise<EventOf<"care" | "dose">[]> {
  const rows = await store.db
    .deleteFrom("inbox")
    .where("owner", "=", store.owner)
    .where("stage", "=", "new")
    .where("type", "in", ["care", "dose"])
    .where("at", "<=", now)
    .returning(COLUMNS)
    .execute();
  return inOrder<EventOf<"care" | "dose">>(rows).map(({ event }) => event);
}
