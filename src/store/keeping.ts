import { sql } from "kysely";
import type { Fact } from "../noticing/facts.ts";
import type { Citation } from "../noticing/noticing.ts";
import { messageFrom, type StoredMessage } from "./messages.ts";
import { dropTraces } from "./mind/turns.ts";
import type { Store } from "./store.ts";

// Keeps one transaction short, and a query under SQLite's limit on values.
const MOST_AT_ONCE = 1000;

async function stillOpen({ db, owner }: Store): Promise<{ cited: Set<string>; noticings: Set<string> }> {
  const rows = await db.selectFrom("facts").select("fact").where("owner", "=", owner).execute();
  const facts = rows.map((row): Fact => JSON.parse(row.fact));
  const noticings = facts.flatMap((fact) => ("noticing" in fact ? fact.noticing : []));
  const cited: Citation[] = [
    ...noticings.flatMap(({ sources }) => sources),
    ...facts.flatMap((fact) => (fact.type === "plan" ? fact.source : [])),
  ];
  return { cited: new Set(cited.map(({ id }) => id)), noticings: new Set(noticings.map(({ id }) => id)) };
}

async function inParts<Key>(keys: Key[], work: (part: Key[]) => Promise<unknown>): Promise<void> {
  for (let from = 0; from < keys.length; from += MOST_AT_ONCE) await work(keys.slice(from, from + MOST_AT_ONCE));
}

const dropMessages = ({ db, owner }: Store, rows: { seq: number }[]) =>
  inParts(
    rows.map(({ seq }) => seq),
    (part) => db.deleteFrom("messages").where("owner", "=", owner).where("seq", "in", part).execute(),
  );

/** Drops the messages from before an instant, and the noticings that quote them, but for what is still open. */
export async function dropBefore(store: Store, before: number): Promise<void> {
  const { db, owner } = store;
  const old = (table: "messages" | "noticings") =>
    db.selectFrom(table).where("owner", "=", owner).where("at", "<", before);
  await dropTraces(store, before);
  const messages = await old("messages").select(["seq", "id"]).execute();
  const noticings = await old("noticings").select("id").where("due_at", "is", null).execute();
  if (messages.length + noticings.length === 0) return;
  const open = await stillOpen(store);
  await dropMessages(
    store,
    messages.filter(({ id }) => !open.cited.has(id)),
  );
  await inParts(
    noticings.map(({ id }) => id).filter((id) => !open.noticings.has(id)),
    async (part) => {
      await db.deleteFrom("decisions").where("owner", "=", owner).where("noticing", "in", part).execute();
      await db.deleteFrom("noticings").where("owner", "=", owner).where("id", "in", part).execute();
    },
  );
}

/** `unwanted` sees each message without its text. */
export async function dropWhere(store: Store, unwanted: (message: StoredMessage) => boolean): Promise<void> {
  const rows = await store.db
    .selectFrom("messages")
    .select(["seq", "owner", "source", "id", "at", "thread", "sender", "from_owner", "details"])
    .where("owner", "=", store.owner)
    .execute();
  const dropped = rows.filter((row) => unwanted(messageFrom({ ...row, remark: null, subject: null, text: "" })));
  if (dropped.length === 0) return;
  await dropMessages(store, dropped);
  // Any trace may quote them, and the search index keeps a dropped message's words until it is rewritten.
  await dropTraces(store, Number.MAX_SAFE_INTEGER);
  if (store.engine === "sqlite")
    await sql`insert into message_words (message_words) values ('optimize')`.execute(store.db);
}
