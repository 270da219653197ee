import { type Contact, handleOf } from "../../events/people.ts";
import { compiledOnce, type Store } from "../store.ts";

const insert = compiledOnce((db, { owner, handle, name }: { owner: string; handle: string; name: string }) =>
  db.insertInto("contacts").values({ owner, handle, name }),
);

/** A number or an address that two people share, such as a home's, names neither. */
export async function replaceContacts(
  store: Store,
  contacts: readonly Contact[],
  isLeftOut: (handle: string) => boolean,
): Promise<void> {
  const names = new Map<string, string | null>();
  for (const { name, handles } of contacts) {
    for (const handle of handles.map(handleOf))
      names.set(handle, !names.has(handle) || names.get(handle) === name ? name : null);
  }
  await store.db.deleteFrom("contacts").where("owner", "=", store.owner).execute();
  for (const [handle, name] of names) if (name && !isLeftOut(handle)) await insert(store, { handle, name });
}

const select = compiledOnce((db, { owner, handle }: { owner: string; handle: string }) =>
  db.selectFrom("contacts").select("name").where("owner", "=", owner).where("handle", "=", handle),
);

export const contactName = async (store: Store, who: string): Promise<string | undefined> =>
  (await select(store, { handle: handleOf(who) }))[0]?.name;
