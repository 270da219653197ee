import type { GateFacts } from "./decision.ts";
import { decide } from "./gate.ts";

export type PlannedWord = { at: number; via: "note" | "push" };

/** Runs the gate ahead, from each hold to its end, and gives the first word that it would let through by `lastAt`. */
export async function firstWordAhead(
  factsAt: (at: number) => GateFacts | Promise<GateFacts>,
  { fromAt, lastAt = Infinity, mostHolds }: { fromAt: number; lastAt?: number; mostHolds: number },
): Promise<PlannedWord | undefined> {
  let at: number | undefined = fromAt;
  for (let holds = 0; at !== undefined && at <= lastAt && holds < mostHolds; holds++) {
    const { action, againAt } = decide(await factsAt(at));
    if (action === "note" || action === "push") return { at, via: action };
    at = againAt;
  }
  return undefined;
}
