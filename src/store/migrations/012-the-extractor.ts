import { type CreateTableBuilder, type Kysely, sql } from "kysely";
import { handleOf } from "../../events/people.ts";
import { withinKeyLimit } from "../../events/stable-id.ts";
import { DAY } from "../../events/time.ts";

type Row = Record<string, string | number | null>;
type Database = Kysely<Record<string, Row>>;
type Citation = { source: string; id: string };

interface OldNoticing {
  id: string;
  kind: string;
  claim: string;
  line: string;
  sources: Citation[];
  place: { thread: string; person: string; personName?: string };
  newestAt: number;
  closesAt: number | null;
  changed?: boolean;
  settled?: unknown;
}

const COLUMNS = [
  ["minds", "extractor_rests_until", "bigint"],
  ["messages", "findings", "text"],
  ["messages", "plan", "text"],
  ["messages", "plan_at", "bigint"],
  ["noticings", "open_until", "bigint"],
  ["syncs", "began_at", "bigint"],
  ["syncs", "unread", "integer"],
] as const;

const REQUIRED = [
  ["inbox", "stage", "new"],
  ["inbox", "heard", "live"],
  ["noticings", "kind", ""],
  ["noticings", "thread", ""],
  ["noticings", "party", ""],
  ["noticings", "party_name", ""],
] as const;

async function reshape({ schema }: Database): Promise<void> {
  const index = (table: string, ...columns: string[]) =>
    schema
      .createIndex(`${table}_by_${columns.join("_")}`)
      .on(table)
      .columns(["owner", ...columns]);
  const statements = [
    ...COLUMNS.map(([table, name, type]) => schema.alterTable(table).addColumn(name, type)),
    ...REQUIRED.map(([table, name, value]) =>
      schema.alterTable(table).addColumn(name, "text", (column) => column.notNull().defaultTo(value)),
    ),
    schema.alterTable("minds").dropColumn("facts_revision"),
    ["owner", "noticing", "source", "id"].reduce<CreateTableBuilder<string, string>>(
      (table, name) => table.addColumn(name, "text", (column) => column.notNull()),
      schema.createTable("citations"),
    ),
    index("citations", "noticing"),
    index("citations", "id"),
    schema.dropIndex("inbox_by_at"),
    index("messages", "source", "thread").where(sql.ref("from_owner"), "=", sql.lit(1)),
    index("inbox", "stage", "at", "seq"),
    index("messages", "plan_at").where(sql.ref("plan_at"), "is not", null),
    ...["thread", "party", "party_name", "kind"].map((column) =>
      index("noticings", column, "open_until", "id").where(sql.ref("open_until"), "is not", null),
    ),
  ];
  for (const statement of statements) await statement.execute();
}

const rowsOf = (db: Database, table: string) => db.selectFrom(table).selectAll();
const parsed = (json: unknown) => JSON.parse(String(json));

/** A queued message was a second copy of its text. Now it is named. */
const named = ({ at, source, id }: Row) => JSON.stringify({ type: "message", at, source, id });

async function joinQueues(db: Database): Promise<void> {
  for (const { seq = 0, event } of await rowsOf(db, "inbox").where("type", "=", "message").execute())
    await db
      .updateTable("inbox")
      .set({ event: named(parsed(event)) })
      .where("seq", "=", seq)
      .execute();
  for (const { owner, at, earlier, event } of await rowsOf(db, "backlog").orderBy("seq").execute()) {
    const { type } = parsed(event);
    const stage = type === "message" && earlier ? "backlog" : "new";
    const row = { owner, at, type, event: type === "message" ? named(parsed(event)) : event };
    await db
      .insertInto("inbox")
      .values({ ...row, stage, heard: earlier ? "earlier" : "late" })
      .execute();
  }
  for (const row of await rowsOf(db, "unread").orderBy("seq").execute()) {
    const { owner, at } = row;
    await db
      .insertInto("inbox")
      .values({ owner, at, type: "message", event: named(row), stage: "model" })
      .execute();
  }
}

const cited = (owner: string, { source, id }: Citation) => ({ owner, source, id });

/** Where a copied line stands in its message's body, however the message broke its lines. */
async function spanOf(db: Database, owner: string, citation: Citation, line: string) {
  const message = await rowsOf(db, "messages")
    .where((row) => row.and(cited(owner, citation)))
    .executeTakeFirst();
  const pattern = line
    .replace(/…$/, "")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const found = pattern && new RegExp(pattern).exec(String(message?.text ?? ""));
  return found ? { part: 1, start: found.index, end: found.index + found[0].length } : undefined;
}

/** It keeps the words that it had, and they are told as they would have been. */
async function rewrite(db: Database, owner: string, old: OldNoticing, more: { sure: number; allDay?: boolean }) {
  const { claim, line, changed, ...rest } = old;
  const { id, kind, place, closesAt, newestAt, settled } = old;
  const sources = [];
  for (const source of old.sources) {
    sources.push({ ...source, quote: await spanOf(db, owner, source, line) });
    await db
      .insertInto("citations")
      .values({ noticing: id, ...cited(owner, source) })
      .execute();
  }
  const change = changed ? (/cancel/i.test(claim) ? "cancelled" : "moved") : undefined;
  const lingers = closesAt === null || kind === "deadline" || kind === "waiting";
  const columns = {
    noticing: JSON.stringify({ ...rest, ...more, sources, change, wording: claim }),
    kind,
    thread: place.thread,
    party: withinKeyLimit(handleOf(place.person)),
    party_name: withinKeyLimit(handleOf(place.personName ?? place.person)),
    open_until: settled && kind !== "secret" ? null : (closesAt ?? newestAt) + (lingers ? 30 * DAY : 0),
  };
  await db
    .updateTable("noticings")
    .set(columns)
    .where((row) => row.and({ owner, id }))
    .execute();
}

async function foldFactsOf(db: Database, owner: string): Promise<void> {
  const facts = (await rowsOf(db, "facts").where("owner", "=", owner).execute()).map(({ fact }) => parsed(fact));
  const tasks = new Map(facts.filter(({ noticing }) => noticing).map((fact) => [fact.noticing.id, fact]));
  for (const row of await rowsOf(db, "noticings").where("owner", "=", owner).execute()) {
    await rewrite(db, owner, parsed(row.noticing), { sure: 1, allDay: tasks.get(row.id)?.allDay });
    tasks.delete(row.id);
  }
  // These were found in mail from before Insula listened, and never came before the gate. They are listed only.
  for (const [id, { at, noticing, allDay }] of tasks) {
    await db.insertInto("noticings").values({ owner, id, at, noticing: "", told: "[]" }).execute();
    await rewrite(db, owner, noticing, { sure: 0, allDay });
  }
  for (const { type, source, line, when, alsoAt, stance, offer, change } of facts) {
    if (type !== "plan") continue;
    const plan = {
      ...when,
      alsoAt,
      stance,
      offer,
      moved: change,
      sure: 1,
      quote: await spanOf(db, owner, source, line),
    };
    const columns = { plan: JSON.stringify(plan), plan_at: when.at };
    await db
      .updateTable("messages")
      .set(columns)
      .where((row) => row.and(cited(owner, source)))
      .execute();
  }
}

/** Three queues become one, and the noticer's facts become noticings and plans that hold spans. */
export async function up(unknown: Kysely<unknown>): Promise<void> {
  const db = unknown as Database;
  await reshape(db);
  await joinQueues(db);
  for (const { owner } of await db.selectFrom("minds").select("owner").execute()) await foldFactsOf(db, String(owner));
  for (const table of ["backlog", "unread", "facts"]) await db.schema.dropTable(table).execute();
}
