import { DAY, utc } from "../events/time.ts";
import type { Store } from "../store/store.ts";
import { wordsOf } from "../store/words.ts";

// Long enough that a note outlasts a few days away.
const STAYS_MS = 7 * DAY;
const MOST_NOTES = 200;

/** Notes, and pushes that did not surely arrive, newest first. */
export async function today(store: Store, now: number) {
  const words = await wordsOf(store)
    .where("noted_at", ">", now - STAYS_MS)
    .clearOrderBy()
    .orderBy("noted_at", "desc")
    .orderBy("seq", "desc")
    .limit(MOST_NOTES)
    .execute();
  return words.map(({ id, at, text, noticing, origin }) => ({ id, at: utc(at), text, noticing, origin }));
}
