// The extractor may fail on a message for want of memory or time, or by a fault that the next model lacks.
import { DAY, MINUTE } from "../../events/time.ts";
import { addToInbox, type UnreadItem } from "../../store/heard/inbox.ts";
import { recentInThread, type StoredMessage, saveFindings } from "../../store/heard/messages.ts";
import type { StoreContext } from "../moment.ts";

export const FAILED = "The extractor failed on this message.";

const WAIT_MS = { least: 10 * MINUTE, most: DAY };
// By then most of what it would open has faded.
const TRIED_FOR_DAYS = 30;
const MOST_REPLIES = 10;

/** It comes back through the inbox after a wait as long as its age, so the waits double. */
export async function tryLater({ store, settings, now }: StoreContext, { event, heard }: UnreadItem): Promise<void> {
  if (event.type !== "message") return;
  if (heard !== "again") await saveFindings(store, event, FAILED);
  const at = now + Math.min(Math.max(now - event.at, WAIT_MS.least), WAIT_MS.most);
  // What waits in the inbox is never dropped, so it must not wait past its keeping.
  const days = Math.min(TRIED_FOR_DAYS, settings.keepDays ?? TRIED_FOR_DAYS);
  if (at <= event.at + days * DAY) await addToInbox(store, { ...event, at }, "new", heard);
}

/** For a message that has been read at last: what was read meanwhile may have answered it. */
export async function readRepliesAgain({ store, now }: StoreContext, message: StoredMessage): Promise<void> {
  for (const later of await recentInThread(store, message, { since: message.at + 1, until: now, most: MOST_REPLIES }))
    if (later.findings) await addToInbox(store, later, "extract", "again");
}
