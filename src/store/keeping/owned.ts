import type { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

/**
 * Every table that holds an owner's rows, and whether an export carries it. A new table does not compile until it is
 * listed. Only what lets someone in to this installation, such as a session, "stays".
 */
export const OWNED: Record<keyof Tables, "travels" | "stays"> = {
  minds: "travels",
  inbox: "travels",
  messages: "travels",
  correspondents: "travels",
  calendar: "travels",
  instructions: "travels",
  noticings: "travels",
  citations: "travels",
  choices: "travels",
  lessons: "travels",
  decisions: "travels",
  words: "travels",
  outbox: "travels",
  journal: "travels",
  signals: "travels",
  follow_ups: "travels",
  listeners: "travels",
  syncs: "travels",
  contacts: "travels",
  care: "travels",
  doses: "travels",
  turns: "travels",
  deeds: "travels",
  ledger: "travels",
  memories: "travels",
  pages: "travels",
  conversation: "travels",
  offers: "travels",
  rhythms: "travels",
  stand_downs: "travels",
  passes: "stays",
  subscriptions: "stays",
};

/** Removes every row of the owner's, their mind's too. Call it in a transaction. */
export async function removeAllRows({ db, owner }: Store): Promise<void> {
  for (const table of Object.keys(OWNED) as (keyof Tables)[])
    await db.deleteFrom(table).where("owner", "=", owner).execute();
}
