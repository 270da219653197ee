import type { EventOf } from "../../events/event.ts";
import { compiledOnce, type Store } from "../store.ts";

export async function saveInstruction({ db, owner }: Store, { id, at, text }: EventOf<"instruction">): Promise<void> {
  await db
    .insertInto("instructions")
    .values({ owner, id, at, text })
    .onConflict((conflict) => conflict.columns(["owner", "id"]).doUpdateSet({ at, text }))
    .execute();
}

const select = compiledOnce((db, { owner }) =>
  db.selectFrom("instructions").select(["id", "at", "text"]).where("owner", "=", owner).orderBy("at").orderBy("id"),
);

/** The owner's own words, oldest first. What they mean is worked out when they are used. */
export const standingInstructions = (store: Store) => select(store, {});

/** False when there is none such. What an instruction has silenced since `since` goes before the gate again. */
export async function removeInstruction(
  { db, owner }: Store,
  id: string,
  since: number,
  now: number,
): Promise<boolean> {
  const gone = await db
    .deleteFrom("instructions")
    .where("owner", "=", owner)
    .where("id", "=", id)
    .returning("id")
    .execute();
  if (gone.length === 0) return false;
  const silenced = db
    .selectFrom("decisions")
    .select("noticing")
    .where("owner", "=", owner)
    .where("rule", "=", "instructed")
    .where("at", ">=", since);
  await db
    .updateTable("noticings")
    .set({ due_at: now })
    .where("owner", "=", owner)
    .where("id", "in", silenced)
    .execute();
  return true;
}
