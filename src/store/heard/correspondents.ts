import { sql } from "kysely";
import type { Message } from "../../events/event.ts";
import { handleOf } from "../../events/people.ts";
import { withinKeyLimit } from "../../events/stable-id.ts";
import { compiledOnce, type Store } from "../store.ts";

type Acquaintance = { heard: number; written: number };

const keyOf = (who: string) => withinKeyLimit(handleOf(who));

const count = compiledOnce(
  (db, { owner, handle, heard, written }: { owner: string; handle: string; heard: number; written: number }) =>
    db
      .insertInto("correspondents")
      .values({ owner, handle, heard, written })
      .onConflict((conflict) =>
        conflict.columns(["owner", "handle"]).doUpdateSet((eb) => ({
          heard: eb("correspondents.heard", "+", heard),
          written: eb("correspondents.written", "+", written),
        })),
      ),
);

// A mail to a whole list says little about any one name on it.
const MOST_COUNTED = 20;

/** Counts who wrote to the owner, and whom the owner wrote to. The counts outlive the messages. -1 takes them back. */
export async function countCorrespondents(store: Store, messages: readonly Message[], each = 1): Promise<void> {
  const counts = new Map<string, Acquaintance>();
  for (const { fromOwner, from, to = [], cc = [] } of messages) {
    for (const handle of new Set((fromOwner ? [...to, ...cc].slice(0, MOST_COUNTED) : [from]).map(keyOf))) {
      const counted = counts.get(handle) ?? { heard: 0, written: 0 };
      counted[fromOwner ? "written" : "heard"] += each;
      counts.set(handle, counted);
    }
  }
  for (const [handle, counted] of counts) await count(store, { handle, ...counted });
}

const select = compiledOnce((db, { owner, handle }: { owner: string; handle: string }) =>
  db.selectFrom("correspondents").select(["heard", "written"]).where("owner", "=", owner).where("handle", "=", handle),
);

export const acquaintanceWith = async (store: Store, who: string): Promise<Acquaintance> =>
  (await select(store, { handle: keyOf(who) }))[0] ?? { heard: 0, written: 0 };

const selectOwn = compiledOnce((db, { owner, source, thread }: { owner: string; source: string; thread: string }) =>
  db
    .selectFrom("messages")
    .select("seq")
    .where("owner", "=", owner)
    .where("source", "=", source)
    .where("thread", "=", thread)
    .where("from_owner", "=", sql.lit(1))
    .limit(1),
);

/** The owner has written to its sender, or in its chat. */
export const hasWrittenTo = async (store: Store, { from, source, thread }: Message): Promise<boolean> =>
  (await acquaintanceWith(store, from)).written > 0 || (await selectOwn(store, { source, thread })).length > 0;
