import { createHash } from "node:crypto";
import { removing } from "../rows.ts";
import type { Store } from "../store.ts";
import type { PassKind } from "../tables.ts";

/** Only this is stored, so a copy of the store opens nothing. */
export const digestOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

const passesOf = ({ db, owner }: Store) => db.deleteFrom("passes").where("owner", "=", owner);

export async function addPass(store: Store, secret: string, kind: PassKind, now: number, expiresAt: number) {
  await passesOf(store).where("expires_at", "<=", now).execute();
  const row = { owner: store.owner, digest: digestOf(secret), kind, expires_at: expiresAt };
  await store.db.insertInto("passes").values(row).execute();
}

/** Looks among every owner's, since the pass is what says whose mind is wanted. */
export const passWith = ({ db }: Pick<Store, "db">, secret: string, now: number) =>
  db
    .selectFrom("passes")
    .select(["owner", "kind"])
    .where("digest", "=", digestOf(secret))
    .where("expires_at", ">", now)
    .executeTakeFirst();

/** False when it was gone already. */
export async function removePass(store: Store, secret: string): Promise<boolean> {
  return (await passesOf(store).where("digest", "=", digestOf(secret)).returning("kind").execute()).length > 0;
}

/** Ends every session and link, and the pushes to every browser. */
export async function signEveryoneOut(store: Store): Promise<void> {
  await passesOf(store).execute();
  await removing(store, "subscriptions").execute();
}
