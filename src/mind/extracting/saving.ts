import { isDeepStrictEqual } from "node:util";
import { type Noticing, openUntil, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { syncsOf } from "../../store/heard/syncs.ts";
import { saveNoticing, storedNoticing } from "../../store/noticed/noticings.ts";
import type { Timeliness } from "../../store/tables.ts";
import type { Mind } from "../mind.ts";
import type { StoreContext } from "../moment.ts";

/** Outside any transaction, and only for reading: what is to be written comes back as a `Commit`. */
export type ExtractingContext = Pick<Mind, "store" | "settings" | "extractor">;

/** Stores what was made of an event, inside the transaction that takes it from the queue. */
export type Commit = (moment: StoreContext) => Promise<void>;

/** A noticing has changed or gone while the extractor worked, as when the owner gave it a date. */
export class Outdated extends Error {}

/** `before` are the open noticings as they were read. Throws `Outdated` rather than write over a later change. */
export async function saveAll(
  moment: StoreContext,
  noticings: readonly Noticing[],
  before: readonly Noticing[],
  heard: Timeliness,
) {
  const { store, now } = moment;
  for (const noticing of noticings) {
    const asRead = before.find(({ id }) => id === noticing.id);
    if (asRead && !isDeepStrictEqual(asRead, await storedNoticing(store, noticing.id))) throw new Outdated();
    // From before Insula listened, only what closes in the future is worth a word. The rest is listed while it is open.
    const isOldNews = !asRead && heard === "earlier" && (noticing.closesAt ?? now) <= now;
    if (isOldNews && openUntil(noticing) <= now) continue;
    const sure = isOldNews ? Math.min(noticing.sure, SURE_ENOUGH.listed) : noticing.sure;
    // Only the end of a sync releases what is held.
    const isHeld = heard !== "live" && (await syncsOf(store, {})).length > 0;
    await saveNoticing(store, { ...noticing, sure }, now, isHeld);
  }
}
