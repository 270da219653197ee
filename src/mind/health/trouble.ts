import { agendaOf } from "../../store/agenda.ts";
import type { StateContext } from "../moment.ts";
import { FAILURES_WORTH_A_WORD } from "./faults.ts";
import { listenerHealth } from "./listeners.ts";

/** Why the mind is unwell, or null. One failed try is weather, so this waits as long as a note about it would. */
export async function troubleOf({ mind, store, drives }: StateContext): Promise<string | null> {
  if (mind.agent && (drives.down?.failures ?? 0) >= FAILURES_WORTH_A_WORD) return "I cannot reach your agent.";
  if ((await agendaOf(store)).extractorRestsUntil !== null)
    return "I cannot read your messages: the extractor is out of order.";
  const sources = await listenerHealth({ store, listeners: mind.listeners });
  const deaf = sources.filter(({ failures }) => failures >= FAILURES_WORTH_A_WORD).map(({ name }) => name);
  return deaf.length > 0 ? `I cannot hear from ${deaf.join(" or ")}.` : null;
}
