import type { EventOf } from "../events/event.ts";
import { flag } from "./columns.ts";
import { removing } from "./rows.ts";
import { compiledOnce, type Store } from "./store.ts";

export type CareItem = EventOf<"care"> & {
  /** The first slot that has not been checked yet, or null when there are no more. */
  nextSlotAt: number | null;
  /** The zone in which its slots were worked out. */
  zone?: string;
  /** The slots of the last week that were alerted to. Each stays in view until it is logged or skipped. */
  missed?: number[];
  /** The slots of its first day that had passed when it was added. They can be logged, and never alert. */
  unwatched?: number[];
};

export async function saveCare({ db, owner }: Store, item: CareItem, dueAt: number | null): Promise<void> {
  const row = { item: JSON.stringify(item), due_at: dueAt };
  await db
    .insertInto("care")
    .values({ owner, id: item.id, ...row })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet(row))
    .execute();
}

const selectItems = compiledOnce((db, { owner }) =>
  db.selectFrom("care").select("item").where("owner", "=", owner).orderBy("id"),
);

export const careItems = async (store: Store): Promise<CareItem[]> =>
  (await selectItems(store, {})).map((row) => JSON.parse(row.item));

/** A dose that was given is never turned into one that was skipped, lest it be given again. */
export async function logDose(
  { db, owner }: Store,
  { care, at, skipped }: EventOf<"dose">,
  slotAt: number,
): Promise<void> {
  const row = { logged_at: at, skipped: flag(skipped) };
  await db
    .insertInto("doses")
    .values({ owner, care, slot_at: slotAt, ...row })
    .onConflict((conflict) =>
      conflict.columns(["owner", "care", "slot_at"]).doUpdateSet(row).where("doses.skipped", ">=", row.skipped),
    )
    .execute();
}

export async function unlogDose(store: Store, care: string, slotAt: number): Promise<void> {
  await removing(store, "doses").where("care", "=", care).where("slot_at", "=", slotAt).execute();
}

/** Removes and returns an item's logs, from a slot on. */
export const takeDoses = ({ db, owner }: Store, care: string, since: number) =>
  db
    .deleteFrom("doses")
    .where("owner", "=", owner)
    .where("care", "=", care)
    .where("slot_at", ">=", since)
    .returning(["slot_at as slotAt", "logged_at as loggedAt", "skipped"])
    .execute();

export async function loggedSlots({ db, owner }: Store, care: string, since: number): Promise<Set<number>> {
  const rows = await db
    .selectFrom("doses")
    .select("slot_at")
    .where("owner", "=", owner)
    .where("care", "=", care)
    .where("slot_at", ">=", since)
    .execute();
  return new Set(rows.map((row) => row.slot_at));
}

export const dosesSince = ({ db, owner }: Store, since: number) =>
  db
    .selectFrom("doses")
    .select(["care", "slot_at as slotAt", "logged_at as loggedAt", "skipped"])
    .where("owner", "=", owner)
    .where("slot_at", ">=", since)
    .execute();
