import type { Event } from "../../events/event.ts";
import { DAY, MINUTE } from "../../events/time.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { addToBacklog, endSyncs, saveSync, syncsOf, takeFromBacklog } from "../../store/heard/backlog.ts";
import type { Arrival } from "../../store/heard/inbox.ts";
import { holdNoticing, keptNoticing, releaseNoticings } from "../../store/noticed/noticings.ts";
import { noticerFor, takeForNoticing } from "../intake/arrivals.ts";
import { type Intake, takeIn } from "../intake/ingest.ts";
import type { Moment } from "../moment.ts";
import { sense } from "../waking/signals.ts";

// What is older is only stored: the noticer would have let go of nearly all of it by now.
const READ_BACK_MS = 90 * DAY;
// A sync that breaks off keeps the rest of the backlog waiting for no longer than this.
const NEXT_BATCH_WITHIN_MS = 10 * MINUTE;
const MOST_IN_A_STEP = 100;

export interface Batch {
  events: Event[];
  /** From before Insula listened: noticed only where it is still open and closes in the future. */
  earlier?: Event[];
  /** About how many more are to come. Until none are, nothing of this source's is noticed. */
  remaining?: number;
}

/**
 * Stores a batch of a source's messages and calendar entries. Batches come in any order, and a later one may answer an
 * earlier, so they wait in the backlog until the last is in. So does whatever the source hears meanwhile.
 */
export async function takeBatch(moment: Moment, name: string, batch: Batch): Promise<Intake> {
  const { store, settings, now } = moment;
  const { events, earlier = [], remaining = 0 } = batch;
  const sync = (await syncsOf(store, {})).find((one) => one.name === name);
  if (!sync && earlier.length === 0 && remaining === 0) return takeIn(store, settings, events);

  const old = await takeIn(store, settings, earlier, async (arrival) => {
    if (arrival.type !== "message" || arrival.at >= now - READ_BACK_MS) await addToBacklog(store, arrival, true);
  });
  const fresh = await takeIn(store, settings, events, (arrival) => addToBacklog(store, arrival, false));
  const taken = (sync?.taken ?? 0) + [...earlier, ...events].filter(({ type }) => type === "message").length;
  await saveSync(store, { name, taken, remaining, due_at: remaining > 0 ? now + NEXT_BATCH_WITHIN_MS : now });
  return { accepted: old.accepted + fresh.accepted, duplicates: old.duplicates + fresh.duplicates };
}

async function read(
  moment: Moment,
  noticer: Awaited<ReturnType<typeof noticerFor>>,
  arrival: Arrival,
  earlier: boolean,
) {
  const { store, now } = moment;
  if (arrival.type !== "message" && arrival.type !== "calendar") return;
  if (arrival.type === "message" && !earlier && !arrival.fromOwner) sense(moment, arrival);
  await takeForNoticing(moment, noticer, arrival, async (noticing: Noticing) => {
    const ahead = (noticing.closesAt ?? now) > now;
    if (!earlier || ahead || (await keptNoticing(store, noticing.id))) await holdNoticing(store, noticing, now);
  });
}

/**
 * Reads a little of the backlog, oldest first, and leaves the rest of the step its turn.
 * What is noticed in it comes before the gate only when all of it has been read.
 */
export async function readBacklog(moment: Moment): Promise<void> {
  const { store, now } = moment;
  const noticer = await noticerFor(moment);
  const taken = await takeFromBacklog(store, MOST_IN_A_STEP);
  for (const { arrival, earlier } of taken) await read(moment, noticer, arrival, earlier);
  if (taken.length === MOST_IN_A_STEP) return;
  await endSyncs(store);
  await releaseNoticings(store, now);
}

export type ImportPart = Required<Pick<Batch, "events" | "earlier">> & { more: boolean };

export const takeImport = (moment: Moment, { more, ...batch }: ImportPart): Promise<Intake> =>
  takeBatch(moment, "import", { ...batch, remaining: more ? 1 : 0 });
