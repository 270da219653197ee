import { MINUTE } from "../../events/time.ts";
import { ERASURE, queueErasure, scrub } from "../../store/keeping/erasure.ts";
import { dropNoticings, dropRows } from "../../store/keeping/quotes.ts";
import { rewriteLines } from "../../store/mind/conversation.ts";
import { allLineages, earlierIn, storedMemory } from "../../store/mind/memories.ts";
import { deedsIn, dropTracesSince } from "../../store/mind/turns.ts";
import { idsInThread } from "../../store/noticed/history.ts";
import { instructionWithId } from "../../store/noticed/instructions.ts";
import { hasActSince } from "../../store/said/outbox.ts";
import type { Store } from "../../store/store.ts";
import { withdrawInstruction } from "../instructions/instructions.ts";
import type { StoreContext } from "../moment.ts";
import type { ActHandler } from "../outbox/handler.ts";
import { blankCopies, FORGOTTEN } from "./copies.ts";
import { idFor } from "./remembering.ts";

export const REMEMBERED = "Remembered: ";

export const keptUnder = async (store: Store, id: string): Promise<{ at: number; text: string } | undefined> =>
  (await storedMemory(store, id)) ?? instructionWithId(store, id);

/** A memory and those that it took the place of, with every wording that they have had; and the others' texts. */
async function versionsOf(store: Store, id: string) {
  const all = await allLineages(store);
  const ids = new Set([id]);
  for (const newer of ids) for (const one of all) if (one.replacedBy === newer) ids.add(one.id);
  const versions = all.filter((one) => ids.has(one.id));
  const wordings = versions.flatMap((one) => [one.text, ...earlierIn(one)]);
  // One that was corrected before its wordings were kept still has the first in the deed that made it.
  for (const { id, kind, turn } of versions) {
    const deeds = await deedsIn(store, [turn ?? ""]);
    wordings.push(...deeds.map(({ text }) => text.slice(REMEMBERED.length)).filter((text) => idFor(kind, text) === id));
  }
  return { versions, wordings, others: all.filter((one) => !ids.has(one.id)).map(({ text }) => text) };
}

/**
 * Removes a memory in all its versions, or a standing instruction, and what Insula made of it. `askedIn` is the
 * conversation turn that asks, whose line may repeat it. False when there is none.
 */
export async function forget(moment: StoreContext, id: string, askedIn?: string): Promise<boolean> {
  const { store, now } = moment;
  const kept = await keptUnder(store, id);
  if (!kept) return false;
  const { versions, wordings, others } = await versionsOf(store, id);
  await dropRows(
    store,
    "memories",
    "id",
    versions.map((one) => one.id),
  );
  await withdrawInstruction(moment, id);
  await dropNoticings(store, await idsInThread(store, id));
  await blankCopies(store, [kept.text, ...wordings], others);
  const turns = versions.flatMap(({ turn }) => turn ?? []);
  for (const turn of [...turns, askedIn]) if (turn) await rewriteLines(store, turn, FORGOTTEN);
  // Any turn since may have been shown it, or have put it in other words.
  const since = Math.min(kept.at, ...versions.map(({ at }) => at)) - 90 * MINUTE;
  await dropTracesSince(store, since, turns);
  await queueErasure(store, id, now);
  return true;
}

/** A turn that was under way at a forgetting still holds the text, and must keep no trace. */
export const forgotSince = (store: Store, at: number): Promise<boolean> => hasActSince(store, ERASURE, at);

/** What an erasure leaves to do once its transaction has ended. */
export const erasureHandler: ActHandler<unknown> = {
  lane: "delivery",
  limitMs: MINUTE,
  retriesMs: [],
  async perform({ store }) {
    await scrub(store);
    return { status: "sent" };
  },
  ended: async () => {},
};
