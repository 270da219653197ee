import type { Noticing } from "../../noticing/noticing.ts";
import type { Store } from "../store.ts";

interface Shadow {
  since: number | null;
  toldAt: number | null;
}

export const shadowOf = ({ db, owner }: Store): Promise<Shadow> =>
  db
    .selectFrom("minds")
    .select(["shadow_since as since", "shadow_told_at as toldAt"])
    .where("owner", "=", owner)
    .executeTakeFirstOrThrow();

export async function saveShadow({ db, owner }: Store, { since, toldAt }: Shadow): Promise<void> {
  await db
    .updateTable("minds")
    .set({ shadow_since: since, shadow_told_at: toldAt })
    .where("owner", "=", owner)
    .execute();
}

/** What the gate has found worth a word since an instant, newest first. */
export async function worthAWordSince({ db, owner }: Store, since: number): Promise<Noticing[]> {
  const spoken = db
    .selectFrom("decisions")
    .select("decisions.noticing")
    .where("decisions.owner", "=", owner)
    .where("decisions.at", ">=", since)
    .where("action", "in", ["note", "push"]);
  const noticings = db.selectFrom("noticings").select("noticing").where("owner", "=", owner).where("id", "in", spoken);
  return (await noticings.orderBy("at", "desc").orderBy("id").execute()).map((row) => JSON.parse(row.noticing));
}
