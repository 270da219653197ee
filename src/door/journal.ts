import { lastEntries } from "../store/journal.ts";
import type { Store } from "../store/store.ts";
import type { SaidWord } from "../store/words.ts";

/** "Sent" is written only when the channel took it. */
function whatBecameOf({ via, text, status, detail }: SaidWord): string {
  if (via === "note") return `Left a note: ${text}`;
  switch (status) {
    case "sent":
      return `Sent a push: ${text}`;
    case "withdrawn":
      return `Dropped a push that was no longer needed: ${text}`;
    case "refused":
      return `Could not push (${detail}), so left a note: ${text}`;
    case "unconfirmed":
      return `Tried a push that may not have arrived (${detail}), and left a note: ${text}`;
    default:
      return `Waiting to push: ${text}`;
  }
}

/** The journal's last entries, newest first. */
export async function thoughts(store: Store, most: number) {
  return (await lastEntries(store, most)).map(({ words, ...entry }) => ({
    ...entry,
    whatIDid: words.map(whatBecameOf),
    reached: words.some((word) => word.notedAt !== null || word.status === "sent"),
  }));
}
