import type { Insertable } from "kysely";
import { compiledOnce, type Store } from "./store.ts";
import { flag, type Tables } from "./tables.ts";

const insert = compiledOnce(
  (db, { owner, at, signal, forced, woke, reason }: Omit<Insertable<Tables["signals"]>, "seq" | "outcome">) =>
    db.insertInto("signals").values({ owner, at, signal, forced, woke, reason }),
);

export async function addSignal(
  store: Store,
  { at, signal, forced, woke, reason }: { at: number; signal: string; forced: boolean; woke: boolean; reason: string },
): Promise<void> {
  await insert(store, { at, signal, forced: flag(forced), woke: flag(woke), reason });
}
