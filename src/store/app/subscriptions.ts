import type { Store } from "../store.ts";
import { digestOf } from "./passes.ts";

/** Where one browser takes pushes, and the keys that they are encrypted to. */
export interface Subscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

// A browser that was wiped never says so, so the oldest gives way.
const MOST_DEVICES = 10;

const removing = ({ db, owner }: Store) => db.deleteFrom("subscriptions").where("owner", "=", owner);
const newestFirst = ({ db, owner }: Store) =>
  db.selectFrom("subscriptions").where("owner", "=", owner).orderBy("at", "desc").orderBy("holder");

/** Every device's or, given a session or a token, the one that it made. */
export async function subscriptions(store: Store, holder?: string): Promise<Subscription[]> {
  const all = newestFirst(store).select(["endpoint", "p256dh", "auth"]);
  const rows = await (holder === undefined ? all : all.where("holder", "=", digestOf(holder))).execute();
  return rows.map(({ endpoint, ...keys }) => ({ endpoint, keys }));
}

export async function unsubscribe(store: Store, holder: string): Promise<void> {
  await removing(store).where("holder", "=", digestOf(holder)).execute();
}

export async function unsubscribeAll(store: Store): Promise<void> {
  await removing(store).execute();
}

export async function dropSubscription(store: Store, { endpoint }: Subscription): Promise<void> {
  await removing(store).where("endpoint", "=", endpoint).execute();
}

/** For a browser that signs in again: its pushes go on, under the new session. */
export async function handOver({ db, owner }: Store, endpoint: string, holder: string): Promise<void> {
  const held = db.updateTable("subscriptions").where("owner", "=", owner).where("endpoint", "=", endpoint);
  await held.set({ holder: digestOf(holder) }).execute();
}

/** A holder has one subscription, and a subscription one holder. Call it in a transaction. */
export async function subscribe(store: Store, holder: string, subscription: Subscription, at: number): Promise<void> {
  await unsubscribe(store, holder);
  await dropSubscription(store, subscription);
  const staying = newestFirst(store)
    .select("holder")
    .limit(MOST_DEVICES - 1);
  await removing(store).where("holder", "not in", staying).execute();
  const { endpoint, keys } = subscription;
  const row = { owner: store.owner, holder: digestOf(holder), endpoint, p256dh: keys.p256dh, auth: keys.auth, at };
  await store.db.insertInto("subscriptions").values(row).execute();
}
