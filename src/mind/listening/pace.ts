import { SECOND } from "../../events/time.ts";
import type { Sync } from "../../store/heard/syncs.ts";

/** At the pace so far, or null while there is none to go by. */
const secondsFor = (left: number, done: number, tookMs: number) =>
  left > 0 && done > 0 && tookMs > 0 ? Math.ceil((left * tookMs) / done / SECOND) : null;

/** Until a source has given all that it has. */
export const secondsToFetch = ({ remaining, taken, began_at }: Sync, now: number): number | null =>
  secondsFor(remaining, taken, now - (began_at ?? now));

/** Until the extractor has read the backlog, which it begins when the last sync has its last batch. */
export function secondsToRead(syncs: readonly Sync[], unread: number, now: number): number | null {
  const last = syncs.toSorted((a, b) => a.due_at - b.due_at).at(-1);
  return last?.unread ? secondsFor(unread, last.unread - unread, now - last.due_at) : null;
}
