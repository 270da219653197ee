import type { Citation } from "../../noticing/noticing.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

// Keeps a query under each engine's limit on values.
const MOST_AT_ONCE = 1000;

function* inParts<Key>(keys: readonly Key[]): Generator<Key[]> {
  for (let from = 0; from < keys.length; from += MOST_AT_ONCE) yield keys.slice(from, from + MOST_AT_ONCE);
}

export async function dropRows<Table extends keyof Tables>(
  store: Store,
  table: Table,
  column: keyof Tables[Table] & string,
  keys: readonly (string | number)[],
): Promise<void> {
  const named = store.db.dynamic.ref(column);
  for (const part of inParts(keys))
    await removing(store, table as "minds")
      .where(named, "in", part)
      .execute();
}

/** Whether a citation is among these. */
export function among(citations: readonly Citation[]): (citation: Citation) => boolean {
  const keyOf = ({ source, id }: Citation) => `${source}\0${id}`;
  const keys = new Set(citations.map(keyOf));
  return (citation) => keys.has(keyOf(citation));
}

/** The noticings that cite any of these. */
export async function citingAny(store: Store, dropped: readonly Citation[]): Promise<string[]> {
  const isDropped = among(dropped);
  const noticings: string[] = [];
  for (const part of inParts(dropped.map(({ id }) => id))) {
    const rows = await rowsOf(store, "citations").selectAll().where("id", "in", part).execute();
    noticings.push(...rows.filter(isDropped).map(({ noticing }) => noticing));
  }
  return noticings;
}

/** The lessons that were learned from any of these messages. */
export async function lessonsFrom(store: Store, messages: readonly Citation[]): Promise<string[]> {
  const isAmong = among(messages);
  const lessons = await rowsOf(store, "lessons").select(["id", "source", "message"]).execute();
  return lessons.filter(({ source, message }) => isAmong({ source, id: message })).map(({ id }) => id);
}

/** Such a lesson goes on as one about its sender alone. */
export async function unquoteLessons(store: Store, messages: readonly Citation[]): Promise<void> {
  for (const id of await lessonsFrom(store, messages))
    await changing(store, "lessons").set({ line: null, subject: null }).where("id", "=", id).execute();
}

/** Journal entries, each with its turn and the conversation inside it. */
export async function dropEntries(store: Store, ids: readonly string[]): Promise<void> {
  await dropRows(store, "journal", "id", ids);
  await dropRows(store, "conversation", "entry", ids);
  await dropRows(store, "deeds", "turn", ids);
  await dropRows(store, "offers", "turn", ids);
  for (const part of inParts(ids))
    await removing(store, "turns").where("id", "in", part).where("state", "not in", ["waiting", "running"]).execute();
}

/** Noticings, and all that was decided, drafted, said, pushed and journaled about them. */
export async function dropNoticings(store: Store, ids: readonly string[]): Promise<void> {
  await dropRows(store, "decisions", "noticing", ids);
  await dropRows(store, "citations", "noticing", ids);
  await dropRows(store, "choices", "id", ids);
  await dropRows(store, "noticings", "id", ids);
  for (const part of inParts(ids))
    await removing(store, "pages").where("kind", "=", "draft").where("name", "in", part).execute();
  const words: { id: string; entry: string }[] = [];
  for (const part of inParts(ids))
    words.push(...(await removing(store, "words").where("noticing", "in", part).returning(["id", "entry"]).execute()));
  if (words.length === 0) return;
  await dropEntries(
    store,
    words.map(({ entry }) => entry),
  );
  const said = new Set(words.map(({ id }) => id));
  const acts = rowsOf(store, "outbox").select(["key", "payload"]).where("kind", "in", ["push", "silent-note"]);
  const carrying = (await acts.execute()).filter(({ key, payload }) => said.has(JSON.parse(payload).word ?? key));
  await dropRows(
    store,
    "outbox",
    "key",
    carrying.map(({ key }) => key),
  );
}
