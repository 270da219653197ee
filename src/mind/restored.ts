import type { Decision, GateFacts } from "../gate/decision.ts";
import { decide } from "../gate/gate.ts";
import { restoredAt } from "../store/drives/minds.ts";
import type { Moment } from "./moment.ts";

type When = Pick<Moment, "store" | "now">;

export const MAY_BE_A_REPEAT = "It fell due before the store was restored from a backup, and may have been told then.";

/** A restore that lies ahead was stamped by a clock since set back. */
async function lastRestore({ store, now }: When): Promise<number> {
  const at = await restoredAt(store);
  return at !== null && at <= now ? at : Number.NEGATIVE_INFINITY;
}

/** A restored store knows nothing of what was done since its backup, so what fell due by then is a note at most. */
export const wasBeforeRestore = async (when: When, dueAt: number): Promise<boolean> =>
  dueAt <= (await lastRestore(when));

/** The gate's decision, less a push that it would have let through by the time of the restore. */
export async function decideMindingRestore(when: When, facts: GateFacts): Promise<Decision> {
  const decision = decide(facts);
  if (decision.action !== "push") return decision;
  const now = await lastRestore(when);
  const fellDue = facts.noticing.newestAt <= now && decide({ ...facts, now, quietHours: null }).action === "push";
  return fellDue ? { ...decision, action: "note", reason: MAY_BE_A_REPEAT } : decision;
}
