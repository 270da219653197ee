import { type Insertable, sql } from "kysely";
import type { Outcome } from "../../events/event.ts";
import { flag } from "../columns.ts";
import { changing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";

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

const updateLast = compiledOnce(
  (db, { owner, signal, outcome }: { owner: string; signal: string; outcome: Outcome }) => {
    const rows = db.selectFrom("signals").where("owner", "=", owner).where("signal", "=", signal);
    return db
      .updateTable("signals")
      .set({ outcome })
      .where("owner", "=", owner)
      .where("seq", "=", rows.select("seq").orderBy("seq", "desc").limit(1));
  },
);

/** Gives a signal's last firing its final outcome, as the next one comes. */
export async function closeSignal(store: Store, signal: string, outcome: Outcome): Promise<void> {
  await updateLast(store, { signal, outcome });
}

/** For the signals that a wake carried, once it is known never to have arrived. */
export async function wokeNobody(store: Store, at: number, why: string): Promise<void> {
  await changing(store, "signals")
    .set({ woke: 0, reason: sql`reason || ${` ${why}`}` })
    .where("at", "=", at)
    .where("woke", "=", 1)
    .execute();
}

/** Newest first. */
export async function lastSignals({ db, owner }: Store, signal: string, most: number) {
  const rows = await db
    .selectFrom("signals")
    .select(["at", "forced", "woke", "outcome", "reason"])
    .where("owner", "=", owner)
    .where("signal", "=", signal)
    .orderBy("seq", "desc")
    .limit(most)
    .execute();
  return rows.map((row) => ({ ...row, forced: row.forced === 1, woke: row.woke === 1 }));
}

/** How often each of these signals has fired after an instant, by name. One that has not is left out. */
export async function timesFired(store: Store, signals: string[], after: number) {
  const fired = await rowsOf(store, "signals")
    .select("signal")
    .select(({ fn }) => fn.countAll().as("times"))
    .where("at", ">", after)
    .where("signal", "in", signals)
    .groupBy("signal")
    .orderBy("signal")
    .execute();
  return fired.map(({ signal, times }) => ({ signal, times: Number(times) }));
}
