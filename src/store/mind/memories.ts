import type { Updateable } from "kysely";
import type { MemoryKind, MindTables } from "../mind-tables.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

/** Its `source` says where it came from. */
type Memory = Pick<MindTables["memories"], "id" | "at" | "kind" | "text" | "source" | "turn">;

/** The same id again is the same memory, opened anew in the words that it has. */
export async function addMemory({ db, owner }: Store, memory: Memory): Promise<void> {
  await db
    .insertInto("memories")
    .values({ owner, ...memory })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet({ closed_at: null, replaced_by: null }))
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

export async function changeMemory(store: Store, id: string, change: Updateable<MindTables["memories"]>) {
  await changing(store, "memories").set(change).where("id", "=", id).execute();
}

/** Memories with their lineage: the wordings that the owner corrected, and what took each one's place. */
const lineageOf = (store: Store) => memoriesOf(store).select(["earlier", "replaced_by as replacedBy"]);

export const allLineages = (store: Store) => lineageOf(store).execute();

export const lineageWithId = (store: Store, id: string) => lineageOf(store).where("id", "=", id).executeTakeFirst();

/** Every memory that was ever corrected, and the one with this id. */
export const correctedOr = (store: Store, id: string) =>
  lineageOf(store)
    .where((eb) => eb("earlier", "is not", null).or("id", "=", id))
    .execute();

export const earlierIn = ({ earlier }: { earlier: string | null }): string[] => JSON.parse(earlier ?? "[]");
