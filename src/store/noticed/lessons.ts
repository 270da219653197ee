import type { Insertable } from "kysely";
import { type Lesson, lessonWordsOf } from "../../gate/lessons.ts";
import { changing, removing, rowsOf } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";
import type { Tables } from "../tables.ts";

export async function addLesson({ db, owner }: Store, row: Omit<Insertable<Tables["lessons"]>, "owner">) {
  await db
    .insertInto("lessons")
    .values({ owner, ...row })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const selectAll = compiledOnce((db, { owner }) =>
  db.selectFrom("lessons").selectAll().where("owner", "=", owner).orderBy("at", "desc").orderBy("id"),
);

/** Newest first. */
export const storedLessons = (store: Store) => selectAll(store, {});

export const lessonsOf = async (store: Store): Promise<Lesson[]> =>
  (await storedLessons(store)).map(({ verdict, kind, person, from_owner, line, subject, at }) => ({
    verdict,
    kind,
    person,
    fromOwner: from_owner === 1,
    words: lessonWordsOf(line ?? ""),
    subject: lessonWordsOf(subject ?? ""),
    at,
  }));

/** False when there is none. What was only listed goes before the gate again. */
export async function removeLesson(store: Store, id: string, now: number): Promise<boolean> {
  if ((await removing(store, "lessons").where("id", "=", id).returning("id").execute()).length === 0) return false;
  await changing(store, "noticings")
    .set({ due_at: now })
    .where("open_until", ">", now)
    .where("due_at", "is", null)
    .where("id", "in", rowsOf(store, "decisions").select("noticing").where("rule", "=", "listed"))
    .execute();
  return true;
}
