import type { Citation } from "../noticing/noticing.ts";
import { rowsOf } from "../store/rows.ts";
import { wordsOf } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";
import { whatBecameOf } from "./journal.ts";

const UNTOLD: Record<string, string> = { silent: "I stayed silent.", hold: "I am holding it." };

async function outcomeOf(store: Store, noticing: string): Promise<string[]> {
  const words = await wordsOf(store).where("noticing", "=", noticing).execute();
  const decisions = rowsOf(store, "decisions").select(["action", "reason"]).where("noticing", "=", noticing);
  const last = await decisions.orderBy("seq", "desc").limit(1).executeTakeFirst();
  if (words.length > 0) return words.map(whatBecameOf);
  return last ? [`${UNTOLD[last.action] ?? "In shadow, I only wrote it down."} ${last.reason}`] : [];
}

/** For each of a page of messages, what was said about the noticings that cite it, or why nothing was. */
export async function outcomesOf(store: Store, messages: readonly Citation[]): Promise<string[][]> {
  const outcomes = [];
  for (const { source, id } of messages) {
    const citing = rowsOf(store, "citations").select("noticing").where("id", "=", id).where("source", "=", source);
    const own = [];
    for (const { noticing } of await citing.execute()) own.push(...(await outcomeOf(store, noticing)));
    outcomes.push(own);
  }
  return outcomes;
}
