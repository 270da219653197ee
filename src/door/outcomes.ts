import type { Citation, Noticing } from "../noticing/noticing.ts";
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
  if (messages.length === 0) return [];
  const mayCite = messages.map(({ id }) => `%${JSON.stringify(id).replaceAll("\\", "_")}%`);
  const rows = await rowsOf(store, "noticings")
    .select(["id", "noticing"])
    .where((row) => row.or(mayCite.map((pattern) => row("noticing", "like", pattern))))
    .orderBy("at")
    .execute();
  const outcomes = messages.map((): string[] => []);
  for (const row of rows) {
    const { sources } = JSON.parse(row.noticing) as Noticing;
    const outcome = await outcomeOf(store, row.id);
    for (const [index, { source, id }] of messages.entries())
      if (sources.some((cited) => cited.source === source && cited.id === id)) outcomes[index]?.push(...outcome);
  }
  return outcomes;
}
