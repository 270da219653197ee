import { flag } from "../columns.ts";
import { changing, rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

interface ConversationMessage {
  at: number;
  turn: string;
  /** The journal entry that it is inside. */
  entry?: string;
  speaker: "owner" | "insula";
  text: string;
  /** It was written by a turn that had read other people's text. */
  exposed?: boolean;
}

export async function addLine(
  { db, owner }: Store,
  { entry = "", exposed, ...line }: ConversationMessage,
): Promise<void> {
  await db
    .insertInto("conversation")
    .values({ owner, ...line, entry, exposed: flag(exposed) })
    .execute();
}

const linesOf = (store: Store, entry = "") =>
  rowsOf(store, "conversation")
    .select(["seq", "at", "turn", "speaker", "text", "exposed"])
    .where("entry", "=", entry)
    .orderBy("seq", "desc");

/** One page of the main conversation, or of one entry's, newest first. */
export function lastLines(store: Store, { entry, before, limit }: { entry?: string; before?: number; limit: number }) {
  const last = linesOf(store, entry).limit(limit);
  return (before === undefined ? last : last.where("seq", "<", before)).execute();
}

/** The same, less what the owner has said from one line on. */
export const linesLeadingTo = (store: Store, seq: number, { entry, limit }: { entry?: string; limit: number }) =>
  linesOf(store, entry)
    .where((eb) => eb("seq", "<", seq).or("speaker", "=", "insula"))
    .limit(limit)
    .execute();

export async function rewriteLines(store: Store, turn: string, text: string): Promise<void> {
  await changing(store, "conversation").set({ text }).where("turn", "=", turn).execute();
}

export const lineIn = (store: Store, turn: string, speaker: ConversationMessage["speaker"]) =>
  rowsOf(store, "conversation")
    .select(["seq", "text"])
    .where("turn", "=", turn)
    .where("speaker", "=", speaker)
    .orderBy("seq")
    .executeTakeFirst();
