// Moves every owner to the fleet's current key, each in a transaction of their own, while the fleet runs.
import { UsageError } from "../../events/errors.ts";
import { signingOut } from "../../mind/health/signing-out.ts";
import { inMoment } from "../../mind/moment.ts";
import { unsubscribeAll } from "../../store/app/subscriptions.ts";
import { awaitNewOwners, hostsWithout } from "../../store/fleet/keys.ts";
import { changeOwner, enrolled, type OwnerRow, ownersAfter } from "../../store/fleet/owners.ts";
import { storeOf } from "../../store/fleet/tables.ts";
import { inTransaction } from "../../store/store.ts";
import type { Fleet } from "./fleet.ts";
import { type Minds, withAfterCommit } from "./minds.ts";

const AT_ONCE = 32;
const MOST_NAMED = 5;
const WHY_PUSHES_ENDED = "The key that signs them was replaced.";

export interface Rotation {
  /** Also replaces the secrets that sign buttons, Web Push and webhooks, which an earlier key would give away. */
  leaked: boolean;
}

/** False when there was nothing left to do, as after another run. */
function move({ db, settings, surroundings: { world } }: Fleet, minds: Minds, owner: string, { leaked }: Rotation) {
  return withAfterCommit((after) =>
    inTransaction(storeOf(db, owner), async (store) => {
      const row = await enrolled(store);
      if (!row || settings.isRotated(row, leaked)) return false;
      await changeOwner(store, settings.rotated(row, leaked, world.newSecret()));
      if (!leaked) return true;
      // A browser takes pushes only under the key that it subscribed with.
      await minds.within(store, row, after, (mind) =>
        inMoment(mind, world.now(), (moment) => signingOut(moment, () => unsubscribeAll(store), WHY_PUSHES_ENDED)),
      );
      return true;
    }),
  );
}

/** One go through all owners. One who cannot be moved holds up no other. */
async function moveAll(fleet: Fleet, minds: Minds, how: Rotation) {
  const stuck: string[] = [];
  let moved = 0;
  async function moveOne(row: OwnerRow): Promise<void> {
    try {
      if (!fleet.settings.isRotated(row, how.leaked) && (await move(fleet, minds, row.owner, how))) moved += 1;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      stuck.push(`${row.owner}: ${error.message}`);
    }
  }
  await awaitNewOwners(fleet.db);
  for (let last: string | undefined = ""; last !== undefined; ) {
    const rows: OwnerRow[] = await ownersAfter(fleet.db, last, AT_ONCE);
    await Promise.all(rows.map(moveOne));
    last = rows.at(-1)?.owner;
  }
  return { moved, stuck };
}

/** Returns how many owners it moved. When it does, none is under the old key. It may be cut off and run again. */
export async function rotateKey(fleet: Fleet, minds: Minds, how: Rotation): Promise<number> {
  const { id } = fleet.settings.keys;
  if (!id) throw new UsageError("INSULA_FLEET_KEY is not set, so there is no key to move to.");
  const behind = await hostsWithout(fleet.db, id);
  if (behind.length > 0)
    throw new UsageError(
      `A server or a worker at ${behind.join(", ")} has another INSULA_FLEET_KEY, so nothing was changed. ` +
        "Restart each with the new key there, and the old one in INSULA_FLEET_OLD_KEY. Then run this again.",
    );
  // An owner who is added meanwhile may be under the old key, so it goes round until it finds none.
  for (let total = 0; ; ) {
    const { moved, stuck } = await moveAll(fleet, minds, how);
    total += moved;
    if (moved > 0) continue;
    if (stuck.length === 0) return total;
    const lead = `All owners but ${stuck.length} are under INSULA_FLEET_KEY. Keep the old key, and run this again after:`;
    throw new UsageError([lead, ...stuck.slice(0, MOST_NAMED)].join("\n"));
  }
}
