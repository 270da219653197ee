import { stableId } from "../../events/stable-id.ts";
import { turnsOf } from "../../store/mind/turns.ts";
import type { Moment } from "../moment.ts";
import { beginTurn } from "../turns/turn.ts";

const WHY = { manual: "You asked for a wake.", uncanny: "Something was out of pattern." };

/** One at a time: a second call while the first has not ended gets the first. */
export async function wakeOnDemand(moment: Moment, reason: keyof typeof WHY, about?: string) {
  const { store, now } = moment;
  const last = await turnsOf(store)
    .where("reason", "=", reason)
    .orderBy("at", "desc")
    .orderBy("seq", "desc")
    .executeTakeFirst();
  if (last?.state === "waiting" || last?.state === "running")
    return { id: last.id, status: "already-running" as const };
  const id = stableId(reason, store.owner, now, last?.id ?? "");
  await beginTurn(moment, id, { reason, why: WHY[reason], about });
  return { id, status: "queued" as const };
}
