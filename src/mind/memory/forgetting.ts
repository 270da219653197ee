import { sql } from "kysely";
import { MINUTE } from "../../events/time.ts";
import { scrub, writeDownErasure } from "../../store/keeping/erasure.ts";
import { storedMemory } from "../../store/mind/memories.ts";
import { standingInstructions } from "../../store/noticed/instructions.ts";
import { changing, removing, rowsOf } from "../../store/rows.ts";
import type { Store } from "../../store/store.ts";
import type { Moment } from "../moment.ts";
import type { Errand } from "../outbox/errand.ts";
import { withdrawInstruction } from "../today/instructions.ts";

const FORGOTTEN = "[forgotten]";
// A shorter text is a common word, and blanking it everywhere would wreck what has nothing to do with it.
const LEAST_SOUGHT = 8;

/** Where Insula may have copied it, as plain text or as a string inside JSON. */
const COPIES = {
  plain: [
    ["conversation", "text"],
    ["deeds", "text"],
    ["journal", "what_noticed"],
    ["journal", "why"],
    ["memories", "text"],
    ["offers", "text"],
    ["offers", "result"],
    ["pages", "text"],
    ["words", "text"],
  ],
  json: [
    ["offers", "input"],
    ["outbox", "payload"],
    ["turns", "brief"],
  ],
} as const;

async function blankCopies({ db, owner }: Store, text: string): Promise<void> {
  const forms = { plain: text, json: JSON.stringify(text).slice(1, -1) };
  for (const form of ["plain", "json"] as const) {
    for (const [table, name] of COPIES[form]) {
      const column = sql.ref(name);
      const blanked = sql`replace(${column}, ${forms[form]}, ${FORGOTTEN})`;
      await sql`update ${sql.table(table)} set ${column} = ${blanked} where owner = ${owner} and ${column} <> ${blanked}`.execute(
        db,
      );
    }
  }
}

export const keptUnder = async (
  store: Store,
  id: string,
): Promise<{ at: number; text: string; turn?: string | null } | undefined> =>
  (await storedMemory(store, id)) ?? (await standingInstructions(store)).find((one) => one.id === id);

/** Removes a memory or a standing instruction, and what Insula made of it. `askedIn` is the conversation turn that asks, whose line may repeat it. False when there is none. */
export async function forget(moment: Moment, id: string, askedIn?: string): Promise<boolean> {
  const { store, now } = moment;
  const kept = await keptUnder(store, id);
  if (!kept) return false;
  await removing(store, "memories").where("id", "=", id).execute();
  await withdrawInstruction(moment, id);
  if (kept.text.length >= LEAST_SOUGHT) await blankCopies(store, kept.text);
  for (const turn of [kept.turn, askedIn])
    if (turn) await changing(store, "conversation").set({ text: FORGOTTEN }).where("turn", "=", turn).execute();
  // Any turn since may have been shown it, or have put it in other words.
  await changing(store, "turns")
    .set({ trace: null })
    .where("trace", "is not", null)
    .where((eb) => eb("starts_at", ">=", kept.at - 90 * MINUTE).or("id", "=", kept.turn ?? ""))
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
