import { Conflict } from "../../events/errors.ts";
import { wallTime } from "../../events/time.ts";
import type { DriveState } from "../state.ts";
import type { DriveWorld } from "../table.ts";
import { wakesToday } from "../timing/due.ts";
import { caughtUp } from "./catch-up.ts";
import { askedInWords } from "./prompt.ts";

export const MOST_ASKED = 20;

export const BY_HAND = { signal: "manual", pressure: 1, forced: false, reason: "Your owner asked for this wake." };

export const promptByHand = (asked: string[] = []): string =>
  [
    "Insula woke you because your owner asked it to.",
    asked.length > 0 ? askedInWords(asked) : "Look over your work, and see to whatever needs you.",
    "If nothing needs your owner, tell them nothing.",
  ].join("\n\n");

export const tooManyAsked = (): Conflict =>
  new Conflict(`${MOST_ASKED} wakes by hand are waiting already. Try again when they have gone.`);

/**
 * The owner's own wake passes quiet mode and releases no drive. It is counted, and is still one at a time: words that
 * come during a wake go with the next.
 */
export function wakeByHand(
  state: DriveState,
  about: string | undefined,
  now: number,
  world: DriveWorld,
): { status: "begun" | "under-way" | "spent"; state: DriveState } {
  const draft = caughtUp(state, now, world);
  const wakes = wakesToday(draft, now, world.zone);
  if (draft.wake && !about) return { status: "under-way", state };
  if (wakes >= world.dailyWakes) return { status: "spent", state };
  const asked = [...new Set([...(draft.asked ?? []), ...(about ? [about] : [])])];
  if (about && asked.length > MOST_ASKED) throw tooManyAsked();
  if (draft.wake) return { status: "under-way", state: { ...draft, asked } };
  return {
    status: "begun",
    state: {
      ...draft,
      asked: undefined,
      spent: { day: wallTime(now, world.zone).day, wakes: wakes + 1 },
      wake: { startedAt: now, carried: [], followUps: [], asked, before: draft.lastWake },
      lastWake: { startedAt: now, why: "You asked for it." },
    },
  };
}
