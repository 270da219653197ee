import type { OfferState } from "../mind-tables.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

type Offer = { id: string; at: number; turn: string; tool: string; input: string; text: string };

/** False when it was made already. */
export async function addOffer({ db, owner }: Store, offer: Offer): Promise<boolean> {
  const insert = db.insertInto("offers").values({ owner, ...offer, state: "open" });
  return (
    (
      await insert
        .onConflict((conflict) => conflict.doNothing())
        .returning("id")
        .execute()
    ).length > 0
  );
}

const offersOf = (store: Store) =>
  rowsOf(store, "offers")
    .select(["id", "at", "turn", "tool", "input", "text", "state", "result"])
    .orderBy("seq", "desc");

/** Newest first. */
export const storedOffers = (store: Store, most: number) => offersOf(store).limit(most).execute();

export const storedOffer = (store: Store, id: string) => offersOf(store).where("id", "=", id).executeTakeFirst();

/** Compare and set, so that two taps act once. */
export async function moveOffer(store: Store, id: string, from: OfferState, state: OfferState, result?: string) {
  const offer = changing(store, "offers").where("id", "=", id).where("state", "=", from);
  return (
    (
      await offer
        .set({ state, result: result ?? null })
        .returning("id")
        .execute()
    ).length > 0
  );
}
