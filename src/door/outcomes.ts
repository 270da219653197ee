import type { Citation } from "../noticing/noticing.ts";
import { idsCiting } from "../store/noticed/history.ts";
import { lastDecisionOn } from "../store/noticed/noticings.ts";
import { wordsAbout } from "../store/said/words.ts";
import type { Store } from "../store/store.ts";
import { whatBecameOf } from "./journal.ts";

const UNTOLD: Record<string, string> = { silent: "I stayed silent.", hold: "I am holding it." };

async function outcomeOf(store: Store, noticing: string): Promise<string[]> {
  const words = await wordsAbout(store, noticing);
  if (words.length > 0) return words.map(whatBecameOf);
  const last = await lastDecisionOn(store, noticing);
  return last ? [`${UNTOLD[last.action] ?? "In shadow, I only wrote it down."} ${last.reason}`] : [];
}

/** For each of a page of messages, what was said about the noticings that cite it, or why nothing was. */
export async function outcomesOf(store: Store, messages: readonly Citation[]): Promise<string[][]> {
  const outcomes = [];
  for (const message of messages) {
    const own = [];
    for (const noticing of await idsCiting(store, message)) own.push(...(await outcomeOf(store, noticing)));
    outcomes.push(own);
  }
  return outcomes;
}
