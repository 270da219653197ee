import type { EventOf } from "../events/event.ts";
import { compiledOnce, type Store } from "./store.ts";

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
