import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import type { MemoryKind } from "./tables.ts";

interface Memory {
  id: string;
  at: number;
  kind: MemoryKind;
  text: string;
  /** Where it came from. */
  source: string;
  turn: string | null;
}

/** The same id again is the same memory, opened anew. */
export async function addMemory({ db, owner }: Store, memory: Memory): Promise<void> {
  await db
    .insertInto("memories")
    .values({ owner, ...memory })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet({ closed_at: null, text: memory.text }))
    .execute();
}

/** Newest first. */
export const memoriesOf = (store: Store) =>
  rowsOf(store, "memories")
    .select(["id", "at", "kind", "text", "source", "turn", "closed_at as closedAt"])
    .orderBy("seq", "desc");

export const storedMemory = (store: Store, id: string) => memoriesOf(store).where("id", "=", id).executeTakeFirst();

export const openMemories = (store: Store, kind: MemoryKind, most: number) =>
  memoriesOf(store).where("kind", "=", kind).where("closed_at", "is", null).limit(most).execute();

export async function changeMemory(store: Store, id: string, change: { text: string } | { closed_at: number | null }) {
  await changing(store, "memories").set(change).where("id", "=", id).execute();
}
