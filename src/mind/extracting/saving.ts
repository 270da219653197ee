import { type Noticing, openUntil, SURE_ENOUGH } from "../../noticing/noticing.ts";
import { keptNoticing, saveNoticing } from "../../store/noticed/noticings.ts";
import type { Heard } from "../../store/tables.ts";
import type { Mind } from "../mind.ts";
import type { StoreContext } from "../moment.ts";

/** Outside any transaction, and only for reading: what is to be written comes back as a `Commit`. */
export type ExtractingContext = Pick<Mind, "store" | "settings" | "extractor">;

/** Stores what was made of an event, inside the transaction that takes it from the queue. */
export type Commit = (moment: StoreContext) => Promise<void>;

/** `before` are the open noticings as they were read. One that has been dropped since is not brought back. */
export async function saveAll(
  moment: StoreContext,
  noticings: readonly Noticing[],
  before: readonly Noticing[],
  heard: Heard,
) {
  const { store, now } = moment;
  for (const noticing of noticings) {
    const isNew = !before.some(({ id }) => id === noticing.id);
    if (!isNew && !(await keptNoticing(store, noticing.id))) continue;
    // From before Insula listened, only what closes in the future is worth a word. The rest is listed while it is open.
    const isOldNews = isNew && heard === "earlier" && (noticing.closesAt ?? now) <= now;
    if (isOldNews && openUntil(noticing) <= now) continue;
    const sure = isOldNews ? Math.min(noticing.sure, SURE_ENOUGH.listed) : noticing.sure;
    await saveNoticing(store, { ...noticing, sure }, now, heard !== "live");
  }
}
