// What quiet hours hold back. The gate, the door and delivery each ask here, since time passes between them.

import { type QuietHours, quietHoursEndAt } from "../events/quiet-hours.ts";
import type { GateFacts } from "./decision.ts";
import { earnsAPush } from "./urgency.ts";

/** Closing travel, a call for help from someone whom the owner knows, and what they asked to hear at any hour. */
export function passesQuietHours(facts: GateFacts): boolean {
  const { kind, urgent, known, asked } = facts.noticing;
  if (asked === "reminder" || facts.wishes.has("any-hour")) return true;
  return earnsAPush(facts) && (kind === "travel" || Boolean(urgent && known));
}

/**
 * Until when quiet hours hold a word, or undefined when it may go now. What `cannotWait` is a noticing that passes
 * them, a late dose, or the list that the owner set for this hour.
 */
export const quietUntil = (
  now: number,
  { quietHours, zone }: { quietHours: QuietHours | null; zone: string },
  cannotWait = false,
): number | undefined => (cannotWait ? undefined : quietHoursEndAt(now, quietHours, zone));
