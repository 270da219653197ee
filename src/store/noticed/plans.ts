import type { Citation } from "../../noticing/noticing.ts";
import type { Plan } from "../../noticing/plans/plan.ts";
import { messageFrom, type StoredMessage } from "../heard/messages.ts";
import { changing } from "../rows.ts";
import { compiledOnce, type Store } from "../store.ts";

export type MessageWithPlan = StoredMessage & { plan: Plan };

/** Without a plan, the message's own no longer holds. */
export async function savePlan(store: Store, { source, id }: Citation, plan?: Plan): Promise<void> {
  const columns = { plan: plan ? JSON.stringify(plan) : null, plan_at: plan?.at ?? null };
  await changing(store, "messages").set(columns).where("id", "=", id).where("source", "=", source).execute();
}

const MOST_PLANS = 60;

const selectBetween = compiledOnce((db, { owner, since, until }: { owner: string; since: number; until: number }) =>
  db
    .selectFrom("messages")
    .selectAll()
    .where("owner", "=", owner)
    .where("plan_at", ">", since)
    .where("plan_at", "<=", until)
    .orderBy("plan_at")
    .orderBy("seq")
    .limit(MOST_PLANS),
);

/** The messages whose plans fall in a span, soonest first. */
export const plansBetween = async (store: Store, span: { since: number; until: number }): Promise<MessageWithPlan[]> =>
  (await selectBetween(store, span)).map(messageFrom) as MessageWithPlan[];
