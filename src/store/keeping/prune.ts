import { DAY } from "../../events/time.ts";
import { dropExpiredPasses } from "../app/passes.ts";
import { compiledOnce, type Store } from "../store.ts";

const SIGNALS_KEPT_MS = 30 * DAY;

type Cutoff = { owner: string; before: number };

const deleteSignals = compiledOnce((db, { owner, before }: Cutoff) =>
  db.deleteFrom("signals").where("owner", "=", owner).where("at", "<", before),
);

/** Drops what nothing will read again. */
export async function prune(store: Store, now: number): Promise<void> {
  await dropExpiredPasses(store, now);
  await deleteSignals(store, { before: now - SIGNALS_KEPT_MS });
}
