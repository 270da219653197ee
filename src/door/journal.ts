import type { OfferState } from "../store/mind-tables.ts";
import { type JournalQuery, lastEntries } from "../store/said/journal.ts";
import type { SaidWord } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";

function whatBecameOfReply({ text, status, detail }: SaidWord): string {
  if (status === "sent") return `Sent a reply in the chat: ${text}`;
  if (status === "unconfirmed") return `Tried a reply that may not have arrived (${detail}): ${text}`;
  return status === "refused" ? `Could not reply (${detail}): ${text}` : `Waiting to reply: ${text}`;
}

const OFFER_FATES: Record<OfferState, string> = {
  open: "Not done.",
  declined: "You declined.",
  accepted: "You accepted, and it is under way.",
  done: "You accepted.",
  failed: "You accepted, and it failed.",
};

export const deedInWords = ({ text, state }: { text: string; state: OfferState | null }): string =>
  state === null ? text : `Offered to ${text}. ${OFFER_FATES[state]}`;

/** "Sent" is written only when the channel took it. */
export function whatBecameOf(word: SaidWord): string {
  const { via, text, status, detail } = word;
  if (via === "reply") return whatBecameOfReply(word);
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
export async function thoughts(store: Store, most: number, query?: JournalQuery) {
  return (await lastEntries(store, most, query)).map(({ words, deeds, ...entry }) => ({
    ...entry,
    whatIDid: [...words.map(whatBecameOf), ...deeds.map(deedInWords)],
    reached: words.some((word) => word.notedAt !== null || word.status === "sent"),
  }));
}
