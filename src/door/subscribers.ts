import { dropSubscription, subscriptions } from "../store/app/subscriptions.ts";
import type { Store } from "../store/store.ts";
import type { Subscribers } from "./phone.ts";
import { pushedLately, today } from "./today.ts";

/** How many notes and pushes wait on Today. `arriving` is the noticing, or else the word, of a push on its way. */
export async function badgeCount(store: Store, now: number, arriving?: string): Promise<number> {
  const waiting = [...(await today(store, now)), ...(await pushedLately(store, now))];
  return new Set(waiting.map(({ noticing, id }) => noticing ?? id).concat(arriving ?? [])).size;
}

/** For use outside any transaction. */
export const subscribersIn = (store: Store, now: number, arriving: string): Subscribers => ({
  all: () => subscriptions(store),
  drop: (subscription) => dropSubscription(store, subscription),
  badge: () => badgeCount(store, now, arriving),
});
