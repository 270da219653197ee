import { stableId } from "../../events/stable-id.ts";
import { addMemory, changeMemory, correctedOr, earlierIn, lineageWithId } from "../../store/mind/memories.ts";
import type { MemoryKind } from "../../store/mind-tables.ts";
import type { Store } from "../../store/store.ts";
import type { StoreContext } from "../moment.ts";
import { cleaned } from "../quoting.ts";

export const MOST_MEMORY_CHARACTERS = 1000;
export const MOST_STATE_CHARACTERS = 4000;

/** A memory keeps the id of its first wording. */
export const idFor = (kind: MemoryKind, text: string): string => stableId("memory", kind, text.toLowerCase());

const gist = (text: string) =>
  text
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[\s.!]+$/, "");

/** The corrected memory that has, or once had, these words. `outdated` when the owner corrected them away. */
export async function correctionOf(store: Store, kind: MemoryKind, words: string) {
  const text = cleaned(words);
  const known = await correctedOr(store, idFor(kind, text));
  const saysIt = (wording: string) => gist(wording) === gist(text);
  const current = known.find((one) => one.kind === kind && saysIt(one.text));
  const found = current ?? known.find((one) => one.id === idFor(kind, text) || earlierIn(one).some(saysIt));
  return found && { id: found.id, outdated: !current };
}

/** The same text twice is one memory, and a wording that the owner has corrected changes nothing. Returns its id. */
export async function remember(
  { store, now }: StoreContext,
  kind: MemoryKind,
  words: string,
  source: string,
  turn: string | null = null,
) {
  const text = cleaned(words);
  const { id, outdated } = (await correctionOf(store, kind, text)) ?? { id: idFor(kind, text) };
  if (!outdated) await addMemory(store, { id, at: now, kind, text, source: cleaned(source), turn });
  return id;
}

/** The owner's own rewording. The old words are kept beside it, to be refused and, in the end, forgotten with it. */
export async function correct(store: Store, id: string, words: string): Promise<void> {
  const text = cleaned(words);
  const kept = await lineageWithId(store, id);
  if (!kept || kept.text === text) return;
  await changeMemory(store, id, { text, earlier: JSON.stringify([...new Set([...earlierIn(kept), kept.text])]) });
}
