import { restingDrives } from "../../drives/state.ts";
import { saveDrives, storedDrives } from "../drives/minds.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { OWNED } from "./owned.ts";

/**
 * What was waiting to leave when a backup was made has most likely left since, and once claimed it is never repeated.
 * What fell due since is known by the time of the restore. A browser may have been signed out since, so all are.
 */
export async function makeSafeToResume(store: Store, now: number): Promise<void> {
  await changing(store, "minds").set({ restored_at: now }).execute();
  await changing(store, "outbox")
    .set({ status: "claimed" })
    .where("status", "=", "waiting")
    .where("due_at", "<=", now)
    .execute();
  for (const table of Object.keys(OWNED) as (keyof Tables)[])
    if (OWNED[table] === "stays") await removing(store, table).execute();
}

const LEDGER = [
  "at",
  "day",
  "reason",
  "model",
  "micros",
  "settled",
  "input_tokens",
  "cached_tokens",
  "output_tokens",
] as const;

/** What counts against the daily caps: each call of a model, and an outside agent's wakes on its last day. */
export const spendIn = async (store: Store) => ({
  calls: await rowsOf(store, "ledger").select(LEDGER).orderBy("seq").execute(),
  wakes: (await storedDrives(store))?.spent,
});

export type Spend = Awaited<ReturnType<typeof spendIn>>;

/**
 * Adds what the replaced store had spent beyond this one. A ledger only grows, so of each day's calls for one reason
 * and model, those past the count that is here are new, whatever the clock said. Their turns are gone.
 */
export async function carrySpend(store: Store, { calls, wakes }: Spend, now: number): Promise<void> {
  const keyOf = ({ day, reason, model }: Spend["calls"][number]) => JSON.stringify([day, reason, model]);
  const own = await spendIn(store);
  const known = new Map<string, number>();
  for (const key of own.calls.map(keyOf)) known.set(key, (known.get(key) ?? 0) + 1);
  for (const call of calls) {
    const left = known.get(keyOf(call)) ?? 0;
    if (left > 0) known.set(keyOf(call), left - 1);
    else
      await store.db
        .insertInto("ledger")
        .values({ ...call, owner: store.owner, turn: "" })
        .execute();
  }
  const drives = (await storedDrives(store)) ?? restingDrives(now);
  if (wakes && (wakes.day - drives.spent.day || wakes.wakes - drives.spent.wakes) > 0)
    await saveDrives(store, { ...drives, spent: wakes });
}
