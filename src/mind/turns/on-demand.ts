import { MOST_ASKED, tooManyAsked } from "../../drives/waking/by-hand.ts";
import { stableId } from "../../events/stable-id.ts";
import { lastTurnsFor } from "../../store/mind/turns.ts";
import type { StoreContext } from "../moment.ts";
import { beginTurn } from "./turn.ts";

const WHY = { manual: "You asked for a wake.", uncanny: "Something was out of pattern." };

/** One at a time: a second call while the first has not ended gets the first, unless it brings words of the owner's. */
export async function wakeOnDemand(moment: StoreContext, reason: keyof typeof WHY, about?: string) {
  const { store, now } = moment;
  const latest = await lastTurnsFor(store, reason, MOST_ASKED);
  const [last] = latest;
  const open = latest.filter(({ state }) => state === "waiting" || state === "running");
  if (last && open.includes(last) && !(reason === "manual" && about))
    return { id: last.id, status: "already-running" as const };
  if (open.length === MOST_ASKED) throw tooManyAsked();
  const id = stableId(reason, store.owner, now, last?.id ?? "");
  await beginTurn(moment, id, { reason, why: WHY[reason], about });
  return { id, status: "queued" as const };
}
