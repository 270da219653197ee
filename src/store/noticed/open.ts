import type { Kind, Noticing } from "../../noticing/noticing.ts";
import { rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import { type NoticingRecord, noticingIn, partyKey, recordFrom, UNTIL_RELEASED } from "./noticings.ts";

const MOST_OF_EACH = 16;

/** Those that stay open longest, which are mostly the newest. */
const openBy = (column: "thread" | "party" | "party_name" | "kind") =>
  compiledOnce((db, { owner, value, at }: { owner: string; value: string; at: number }) =>
    db
      .selectFrom("noticings")
      .select(["id", "noticing"])
      .where("owner", "=", owner)
      .where(column, "=", value)
      .where("open_until", ">", at)
      .orderBy("open_until", "desc")
      .orderBy("id", "desc")
      .limit(MOST_OF_EACH),
  );

const OPEN_BY = { thread: openBy("thread"), party: openBy("party"), name: openBy("party_name"), kind: openBy("kind") };

interface Near {
  at: number;
  thread: string;
  parties: readonly string[];
  /** These are looked for in any chat. */
  kinds: readonly Kind[];
}

/**
 * The open noticings that a new message is set beside. Each query reads a bounded number of rows from an index, so the
 * cost of a message does not grow with what is open.
 */
export async function openNear(store: Store, { at, thread, parties, kinds }: Near): Promise<Noticing[]> {
  const searches = [
    [OPEN_BY.thread, thread] as const,
    ...parties.map(partyKey).flatMap((party) => [[OPEN_BY.party, party] as const, [OPEN_BY.name, party] as const]),
    ...kinds.map((kind) => [OPEN_BY.kind, kind] as const),
  ];
  const found = new Map<string, { noticing: string }>();
  for (const [select, value] of searches) for (const row of await select(store, { value, at })) found.set(row.id, row);
  return [...found.values()].map(noticingIn);
}

/** `dueAt` is when the gate next looks at it, if it ever does. */
export type OpenNoticing = NoticingRecord & { dueAt: number | null };

/** Every noticing that is still a loose end, newest first. */
export async function openNoticings(store: Store, now: number): Promise<OpenNoticing[]> {
  const open = rowsOf(store, "noticings").selectAll().where("open_until", ">", now);
  return (await open.orderBy("at", "desc").orderBy("id").execute())
    .map((row) => ({ ...recordFrom(row), dueAt: row.due_at === UNTIL_RELEASED ? now : row.due_at }))
    .filter(({ markedDone }) => !markedDone);
}
