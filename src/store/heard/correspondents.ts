import type { Message } from "../../events/event.ts";
import { handleOf } from "../../events/people.ts";
import { withinKeyLimit } from "../../events/stable-id.ts";
import type { Acquaintance } from "../../noticing/reading/sender.ts";
import { compiledOnce, type Store } from "../store.ts";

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

/** Counts who wrote to the owner, and whom the owner wrote to. The counts outlive the messages. */
export async function countCorrespondents(store: Store, message: Message): Promise<void> {
  if (!message.fromOwner) {
    await count(store, { handle: keyOf(message.from), heard: 1, written: 0 });
    return;
  }
  for (const handle of new Set([...(message.to ?? []), ...(message.cc ?? [])].slice(0, MOST_COUNTED).map(keyOf))) {
    await count(store, { handle, heard: 0, written: 1 });
  }
}

const select = compiledOnce((db, { owner, handle }: { owner: string; handle: string }) =>
  db.selectFrom("correspondents").select(["heard", "written"]).where("owner", "=", owner).where("handle", "=", handle),
);

export const acquaintanceWith = async (store: Store, who: string): Promise<Acquaintance> =>
  (await select(store, { handle: keyOf(who) }))[0] ?? { heard: 0, written: 0 };
