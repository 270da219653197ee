import { createHash } from "node:crypto";
import { MINUTE } from "../../events/time.ts";
import { removing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";
import type { PassKind } from "../tables.ts";

/** Only this is stored, so a copy of the store opens nothing. */
export const digestOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

// How stale "last used" may be, so that a page's many reads write once.
const USE_NOTED_EVERY_MS = 5 * MINUTE;

const passesOf = (store: Store) => removing(store, "passes");

/** A session's pushes end with it. */
export async function dropExpiredPasses(store: Store, now: number): Promise<void> {
  const expired = rowsOf(store, "passes").select("digest").where("expires_at", "<=", now);
  await removing(store, "subscriptions").where("holder", "in", expired).execute();
  await passesOf(store).where("expires_at", "<=", now).execute();
}

export async function addPass(store: Store, secret: string, kind: PassKind, now: number, expiresAt: number) {
  await dropExpiredPasses(store, now);
  const row = { owner: store.owner, digest: digestOf(secret), kind, made_at: now, expires_at: expiresAt };
  await store.db.insertInto("passes").values(row).execute();
}

/** Looks among every owner's, since the pass is what says whose mind is wanted. */
export async function passWith({ db }: Pick<Store, "db">, secret: string, now: number) {
  const pass = await db
    .selectFrom("passes")
    .select(["owner", "kind", "used_at"])
    .where("digest", "=", digestOf(secret))
    .where("expires_at", ">", now)
    .executeTakeFirst();
  return pass && { ...pass, usedLately: pass.used_at !== null && Math.abs(now - pass.used_at) < USE_NOTED_EVERY_MS };
}

export async function noteUse({ db }: Pick<Store, "db">, secret: string, now: number, device: string | null) {
  await db.updateTable("passes").set({ used_at: now, device }).where("digest", "=", digestOf(secret)).execute();
}

/** Every pass that is good, newest first, and then each subscription that was made with the owner's own token. */
export async function holders(store: Store, now: number) {
  const passes = await rowsOf(store, "passes")
    .select(["digest", "kind", "device", "made_at as madeAt", "used_at as usedAt", "expires_at as expiresAt"])
    .execute();
  const subscribed = await rowsOf(store, "subscriptions").select(["holder", "at"]).execute();
  const good = passes
    .filter(({ expiresAt }) => expiresAt > now)
    .sort((a, b) => (b.madeAt ?? 0) - (a.madeAt ?? 0) || a.digest.localeCompare(b.digest))
    .map((pass) => ({ ...pass, notified: subscribed.some(({ holder }) => holder === pass.digest) }));
  const loose = subscribed
    .filter(({ holder }) => !passes.some(({ digest }) => digest === holder))
    .map(({ holder: digest, at: madeAt }) => ({
      digest,
      kind: "subscription" as const,
      device: null,
      madeAt,
      usedAt: null,
      notified: true,
    }));
  return [...good, ...loose];
}

/** Ends a pass and its pushes. False when both were gone already. */
export async function revoke(store: Store, digest: string): Promise<boolean> {
  const passes = await passesOf(store).where("digest", "=", digest).returning("kind").execute();
  const pushes = await removing(store, "subscriptions").where("holder", "=", digest).returning("at").execute();
  return passes.length + pushes.length > 0;
}

/** Ends every session and link, and the pushes to every browser. */
export async function signEveryoneOut(store: Store): Promise<void> {
  await passesOf(store).execute();
  await removing(store, "subscriptions").execute();
}
