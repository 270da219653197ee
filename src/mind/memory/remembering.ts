import { stableId } from "../../events/stable-id.ts";
import { addMemory } from "../../store/mind/memories.ts";
import type { MemoryKind } from "../../store/mind/tables.ts";
import type { Moment } from "../moment.ts";
import { cleaned } from "../quoting.ts";

export const MOST_MEMORY_CHARACTERS = 1000;
export const MOST_STATE_CHARACTERS = 4000;

/** The same text twice is one memory. Returns its id. */
export async function remember(
  { store, now }: Moment,
  kind: MemoryKind,
  words: string,
  source: string,
  turn: string | null = null,
) {
  const text = cleaned(words);
  const id = stableId("memory", kind, text.toLowerCase());
  await addMemory(store, { id, at: now, kind, text, source: cleaned(source), turn });
  return id;
}
