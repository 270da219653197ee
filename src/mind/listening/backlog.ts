import { DAY, HOUR, MINUTE } from "../../events/time.ts";
import { addToInbox, unreadCount } from "../../store/heard/inbox.ts";
import { recentInThread } from "../../store/heard/messages.ts";
import { saveSync, syncsOf } from "../../store/heard/syncs.ts";
import type { IngestCounts } from "../access.ts";
import type { Batch } from "../edges/listener.ts";
import { takeIn } from "../intake/ingest.ts";
import type { StoreContext } from "../moment.ts";

// What is older is only stored: nearly all that it opened would have faded by now.
const READ_BACK_MS = 90 * DAY;
// A sync that breaks off keeps the rest of the backlog waiting for no longer than this.
const NEXT_BATCH_WITHIN_MS = 10 * MINUTE;
// So new that it may be urgent, and is unlikely to have an answer in a later batch.
const LIVE_MS = HOUR / 2;
const MOST_ANSWERS = 10;

/**
 * Stores a batch of a source's messages and calendar entries. Batches come in any order, and a later one may answer an
 * earlier, so they wait in the backlog until the last is in. What has only just arrived does not wait.
 */
export async function takeBatch(moment: StoreContext, name: string, batch: Batch): Promise<IngestCounts> {
  const { store, settings, now } = moment;
  const { events, earlier = [], remaining = 0 } = batch;
  const sync = (await syncsOf(store, {})).find((one) => one.name === name);
  if (!sync && earlier.length === 0 && remaining === 0) return takeIn(store, settings, events);

  const readAgain = new Set<string>();
  const old = await takeIn(store, settings, earlier, async (arrival) => {
    if (arrival.type !== "message") return addToInbox(store, arrival, "new", "earlier");
    if (arrival.at < now - READ_BACK_MS) return;
    await addToInbox(store, arrival, "backlog", "earlier");
    if (arrival.source !== "mail") return;
    // Its answer may have been read long before its own folder was.
    for (const later of await recentInThread(store, arrival, {
      since: arrival.at + 1,
      until: now,
      most: MOST_ANSWERS,
    })) {
      if (!later.findings || readAgain.has(later.id)) continue;
      readAgain.add(later.id);
      await addToInbox(store, later, "backlog", "again");
    }
  });
  const fresh = await takeIn(store, settings, events, (arrival) =>
    addToInbox(store, arrival, "new", arrival.at > now - LIVE_MS ? "live" : "late"),
  );
  const taken = (sync?.taken ?? 0) + [...earlier, ...events].filter(({ type }) => type === "message").length;
  const state =
    remaining > 0
      ? { due_at: now + NEXT_BATCH_WITHIN_MS, unread: null }
      : { due_at: now, unread: await unreadCount(store) };
  await saveSync(store, { name, taken, remaining, began_at: sync?.began_at ?? now, ...state });
  return { accepted: old.accepted + fresh.accepted, duplicates: old.duplicates + fresh.duplicates };
}

export type ImportPart = Required<Pick<Batch, "events" | "earlier">> & { more: boolean };

export const takeImport = (moment: StoreContext, { more, ...batch }: ImportPart): Promise<IngestCounts> =>
  takeBatch(moment, "import", { ...batch, remaining: more ? 1 : 0 });
