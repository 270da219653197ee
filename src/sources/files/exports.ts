import { DAY, MINUTE } from "../../events/time.ts";
import type { Batch } from "../../mind/edges/listener.ts";
import type { ReadResult } from "../../readers/result.ts";
import { eventsIn, splitAt } from "../source.ts";

const BATCH = { results: 500, characters: 1024 * 1024, ms: MINUTE };
// An export is made for its last lines, which may still be waiting for an answer.
const FRESH_MS = 2 * DAY;

/** The next results, few enough for one transaction or one request. */
export async function nextResults<Found>(results: AsyncIterator<Found>): Promise<{ found: Found[]; done: boolean }> {
  const found: Found[] = [];
  let characters = 0;
  const enough = AbortSignal.timeout(BATCH.ms);
  while (found.length < BATCH.results && characters < BATCH.characters && !enough.aborted) {
    const next = await results.next();
    if (next.done) return { found, done: true };
    found.push(next.value);
    characters += JSON.stringify(next.value).length;
  }
  return { found, done: false };
}

/** An export's last two days count as new, and the rest as history. */
export function batchOf(found: ReadResult[], now: number): Required<Pick<Batch, "events" | "earlier">> {
  const events = eventsIn(found).map((event) => ({ ...event, at: Math.min(event.at, now) }));
  return splitAt(now - FRESH_MS, events);
}
