import type { Store } from "../store.ts";

/** A wake that an outside agent asked for. `about` is its own words, and it may read them back. */
export interface FollowUp {
  id: string;
  about: string;
  dueAt: number;
}

export async function addFollowUp({ db, owner }: Store, { id, about, dueAt }: FollowUp): Promise<void> {
  await db.insertInto("follow_ups").values({ owner, id, about, due_at: dueAt }).execute();
}

/** Soonest first. */
export const waitingFollowUps = ({ db, owner }: Store): Promise<FollowUp[]> =>
  db
    .selectFrom("follow_ups")
    .select(["id", "about", "due_at as dueAt"])
    .where("owner", "=", owner)
    .orderBy("due_at")
    .orderBy("id")
    .execute();

export async function takeDueFollowUps(store: Store, now: number): Promise<FollowUp[]> {
  const due = (await waitingFollowUps(store)).filter(({ dueAt }) => dueAt <= now);
  await store.db.deleteFrom("follow_ups").where("owner", "=", store.owner).where("due_at", "<=", now).execute();
  return due;
}
