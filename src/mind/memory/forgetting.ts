import { MINUTE } from "../../events/time.ts";
import { scrub, writeDownErasure } from "../../store/keeping/erasure.ts";
import { dropNoticings, dropRows } from "../../store/keeping/quotes.ts";
import { earlierIn, lineageOf, storedMemory } from "../../store/mind/memories.ts";
import { instructionWithId } from "../../store/noticed/instructions.ts";
import { changing, rowsOf } from "../../store/rows.ts";
import type { Store } from "../../store/store.ts";
import { withdrawInstruction } from "../instructions/instructions.ts";
import type { Moment } from "../moment.ts";
import type { Errand } from "../outbox/errand.ts";
import { blankCopies, FORGOTTEN } from "./copies.ts";
import { idFor } from "./remembering.ts";

export const REMEMBERED = "Remembered: ";

export const keptUnder = async (store: Store, id: string): Promise<{ at: number; text: string } | undefined> =>
  (await storedMemory(store, id)) ?? instructionWithId(store, id);

/** A memory and those that it took the place of, with every wording that they have had; and the others' texts. */
async function versionsOf(store: Store, id: string) {
  const all = await lineageOf(store).execute();
  const ids = new Set([id]);
  for (const newer of ids) for (const one of all) if (one.replacedBy === newer) ids.add(one.id);
  const versions = all.filter((one) => ids.has(one.id));
  const wordings = versions.flatMap((one) => [one.text, ...earlierIn(one)]);
  // One that was corrected before its wordings were kept still has the first in the deed that made it.
  for (const { id, kind, turn } of versions) {
    const deeds = await rowsOf(store, "deeds")
      .select("text")
      .where("turn", "=", turn ?? "")
      .execute();
    wordings.push(...deeds.map(({ text }) => text.slice(REMEMBERED.length)).filter((text) => idFor(kind, text) === id));
  }
  return { versions, wordings, others: all.filter((one) => !ids.has(one.id)).map(({ text }) => text) };
}

/**
 * Removes a memory in all its versions, or a standing instruction, and what Insula made of it. `askedIn` is the
 * conversation turn that asks, whose line may repeat it. False when there is none.
 */
export async function forget(moment: Moment, id: string, askedIn?: string): Promise<boolean> {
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
  const reminders = await rowsOf(store, "noticings").select("id").where("thread", "=", id).execute();
  await dropNoticings(
    store,
    reminders.map(({ id }) => id),
  );
  await blankCopies(store, [kept.text, ...wordings], others);
  const turns = versions.flatMap(({ turn }) => turn ?? []);
  for (const turn of [...turns, askedIn])
    if (turn) await changing(store, "conversation").set({ text: FORGOTTEN }).where("turn", "=", turn).execute();
  // Any turn since may have been shown it, or have put it in other words.
  const since = Math.min(kept.at, ...versions.map(({ at }) => at)) - 90 * MINUTE;
  await changing(store, "turns")
    .set({ trace: null })
    .where("trace", "is not", null)
    .where((eb) => eb("starts_at", ">=", since).or("id", "in", ["", ...turns]))
    .execute();
  await writeDownErasure(store, id, now);
  return true;
}

/** A turn that was under way at a forgetting still holds the text, and must keep no trace. */
export const forgotSince = async (store: Store, at: number): Promise<boolean> =>
  (await rowsOf(store, "outbox").select("key").where("kind", "=", "erase").where("at", ">=", at).executeTakeFirst()) !==
  undefined;

/** What an erasure leaves to do once its transaction has ended. */
export const erasing: Errand<unknown> = {
  lane: "delivery",
  limitMs: MINUTE,
  retriesMs: [],
  async perform({ store }) {
    await scrub(store);
    return { status: "sent" };
  },
  ended: async () => {},
};
