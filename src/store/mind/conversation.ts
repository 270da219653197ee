import { flag } from "../columns.ts";
import { rowsOf } from "../rows.ts";
import type { Store } from "../store.ts";

interface Line {
  at: number;
  turn: string;
  /** The journal entry that it is inside. */
  entry?: string;
  speaker: "owner" | "insula";
  text: string;
  /** It was written by a turn that had read other people's text. */
  exposed?: boolean;
}

export async function addLine({ db, owner }: Store, { entry = "", exposed, ...line }: Line): Promise<void> {
  await db
    .insertInto("conversation")
    .values({ owner, ...line, entry, exposed: flag(exposed) })
    .execute();
}

/** The lines of the main conversation, or of one entry's, newest first. */
export const linesOf = (store: Store, entry = "") =>
  rowsOf(store, "conversation")
    .select(["seq", "at", "turn", "speaker", "text", "exposed"])
    .where("entry", "=", entry)
    .orderBy("seq", "desc");

export const lineIn = (store: Store, turn: string, speaker: Line["speaker"]) =>
  rowsOf(store, "conversation")
    .select(["seq", "text"])
    .where("turn", "=", turn)
    .where("speaker", "=", speaker)
    .orderBy("seq")
    .executeTakeFirst();
