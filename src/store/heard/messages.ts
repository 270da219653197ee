import { type Expression, expressionBuilder, type Insertable, type Selectable, type SqlBool } from "kysely";
import type { CalendarEntry, Message } from "../../events/event.ts";
import type { Findings } from "../../extraction/findings.ts";
import { CALENDAR, type Citation, type Place } from "../../noticing/noticing.ts";
import type { Plan } from "../../noticing/plans/plan.ts";
import { flag } from "../columns.ts";
import { changing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { calendarEntry } from "./calendar.ts";

/** `remark` is what the noticer made of it. A message that was never noticed has none. */
export type StoredMessage = Message & {
  fromOwner: boolean;
  secrets?: string[];
  remark?: string;
  findings?: Findings;
  plan?: Plan;
  /** The recipients of the owner's own message, as their contacts name them. */
  contacts?: string[];
  /** It has since been put in the trash, or marked as spam. */
  binned?: boolean;
  /** The id of its copy from another source, which was not stored. */
  twin?: string;
};

type Row = Selectable<Tables["messages"]>;

export const messageFrom = (row: Row): StoredMessage => ({
  type: "message",
  id: row.id,
  at: row.at,
  source: row.source,
  thread: row.thread,
  from: row.sender,
  fromOwner: row.from_owner === 1,
  ...(row.subject === null ? {} : { subject: row.subject }),
  text: row.text,
  ...JSON.parse(row.details),
  ...(row.remark === null ? {} : { remark: row.remark }),
  ...(row.findings ? { findings: JSON.parse(row.findings) } : {}),
  ...(row.plan ? { plan: JSON.parse(row.plan) } : {}),
});

type Made = "remark" | "findings" | "plan" | "plan_at";

const insert = compiledOnce((db, row: Omit<Required<Insertable<Tables["messages"]>>, "seq" | Made>) => {
  const { owner, source, id, at, thread, sender, from_owner, details, subject, text } = row;
  return db
    .insertInto("messages")
    .values({ owner, source, id, at, thread, sender, from_owner, details, subject, text })
    .onConflict((conflict) => conflict.doNothing())
    .returning("seq");
});

/** False when the store holds it already. Only ingest calls this, so that no secret is stored. */
export async function addMessage(store: Store, message: StoredMessage): Promise<boolean> {
  const { type: _, source, id, at, thread, from, fromOwner, subject = null, text, ...details } = message;
  const row = { source, id, at, thread, sender: from, from_owner: flag(fromOwner), subject, text };
  return (await insert(store, { ...row, details: JSON.stringify(details) })).length > 0;
}

/** Makes way for the owner's own copy of a mail that also came to their inbox. True when there was such a one. */
export async function dropReceivedCopy({ db, owner }: Store, { source, id }: Citation): Promise<boolean> {
  const copy = db.deleteFrom("messages").where("owner", "=", owner).where("id", "=", id).where("source", "=", source);
  return (await copy.where("from_owner", "=", 0).returning("seq").execute()).length > 0;
}

export async function addDetails(
  store: Store,
  { source, id }: Citation,
  added: Pick<StoredMessage, "binned" | "twin">,
): Promise<void> {
  const rows = rowsOf(store, "messages").select(["seq", "details"]).where("id", "=", id).where("source", "=", source);
  for (const { seq, details } of await rows.execute()) {
    const marked = JSON.stringify({ ...JSON.parse(details), ...added });
    await changing(store, "messages").set({ details: marked }).where("seq", "=", seq).execute();
  }
}

type Read = { owner: string; source: string; id: string; remark: string; findings: string | null };

const updateRead = compiledOnce((db, { owner, source, id, remark, findings }: Read) =>
  db
    .updateTable("messages")
    .set({ remark, findings })
    .where("owner", "=", owner)
    .where("id", "=", id)
    .where("source", "=", source),
);

/** What was made of a message. It has no findings where the extractor failed. */
export async function saveFindings(store: Store, { source, id }: Citation, remark: string, findings?: Findings) {
  await updateRead(store, { source, id, remark, findings: findings ? JSON.stringify(findings) : null });
}

const selectById = compiledOnce((db, { owner, id }: { owner: string; id: string }) =>
  db.selectFrom("messages").selectAll().where("owner", "=", owner).where("id", "=", id).orderBy("source"),
);

/** Two sources may use one id. */
export const messagesWithId = async (store: Store, id: string): Promise<StoredMessage[]> =>
  (await selectById(store, { id })).map(messageFrom);

export const citedMessage = async (store: Store, { source, id }: Citation): Promise<StoredMessage | undefined> =>
  (await messagesWithId(store, id)).find((message) => message.source === source);

/** What a noticing cites: a message, or a calendar entry. Undefined once it is past keeping. */
export const citedSource = (store: Store, citation: Citation): Promise<StoredMessage | CalendarEntry | undefined> =>
  citation.source === CALENDAR ? calendarEntry(store, citation.id) : citedMessage(store, citation);

type Thread = Pick<Place, "source" | "thread">;
type Span = { since: number; until: number; most: number };
type InThread = Thread & Span & { owner: string };

const newestIn = (db: Store["db"], { owner, source, thread, since, until, most }: InThread) =>
  db
    .selectFrom("messages")
    .where("owner", "=", owner)
    .where("source", "=", source)
    .where("thread", "=", thread)
    .where("at", ">=", since)
    .where("at", "<=", until)
    .orderBy("at", "desc")
    .orderBy("seq", "desc")
    .limit(most);

const selectRecent = compiledOnce((db, given: InThread) => newestIn(db, given).selectAll());
const selectLines = compiledOnce((db, given: InThread) => newestIn(db, given).select(["sender as from", "text"]));

/** A thread's last messages within a span, newest first. */
export const recentInThread = async (store: Store, { source, thread }: Thread, span: Span): Promise<StoredMessage[]> =>
  (await selectRecent(store, { source, thread, ...span })).map(messageFrom);

/** The same as who said what, which is all that ingest needs of them. */
export const recentLines = (store: Store, { source, thread }: Thread, span: Span) =>
  selectLines(store, { source, thread, ...span });

const selectBetween = compiledOnce((db, { owner, since, until }: { owner: string; since: number; until: number }) =>
  db
    .selectFrom("messages")
    .selectAll()
    .where("owner", "=", owner)
    .where("at", ">=", since)
    .where("at", "<=", until)
    .orderBy("at")
    .orderBy("seq")
    .limit(500),
);

/** In any chat, oldest first. For a short span. */
export const messagesBetween = async (store: Store, since: number, until: number): Promise<StoredMessage[]> =>
  (await selectBetween(store, { since, until })).map(messageFrom);

/** For `lastMessages`. */
export const messagesOfId = (id: string): Expression<SqlBool> => expressionBuilder<Tables, "messages">()("id", "=", id);

type Position = { at: number; seq: number };

/** One page, newest first. `next` is where the page after it begins. */
export async function lastMessages({ db, owner }: Store, most: number, before?: Position, only?: Expression<SqlBool>) {
  const all = db.selectFrom("messages").where("owner", "=", owner);
  const { total } = await all.select(({ fn }) => fn.countAll().as("total")).executeTakeFirstOrThrow();
  const earlier = before
    ? all.where("at", "<=", before.at).where((eb) => eb("at", "<", before.at).or("seq", "<", before.seq))
    : all;
  const rows = await (only ? earlier.where(only) : earlier)
    .selectAll()
    .orderBy("at", "desc")
    .orderBy("seq", "desc")
    .limit(most + 1)
    .execute();
  const next: Position | undefined = rows.length > most ? rows[most - 1] : undefined;
  return { total: Number(total), messages: rows.slice(0, most).map(messageFrom), next };
}

export async function hasMessageAfter({ db, owner }: Store, source: string, at: number): Promise<boolean> {
  const own = db.selectFrom("messages").select("seq").where("owner", "=", owner);
  return (await own.where("at", ">", at).where("source", "=", source).limit(1).executeTakeFirst()) !== undefined;
}
