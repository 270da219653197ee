import type { Now } from "../../src/server/routes/mind.ts";
import { cell } from "../lib/cell.ts";
import type { TimeFormats } from "../lib/time.ts";
import type { Presence } from "./mark.tsx";

/** What the shell's mark shows, for the large one on an empty page to follow. */
export const shownPresence = cell<Presence>("resting");

interface Signs {
  now: Now | undefined;
  problem: string | null;
  lost: boolean;
}

/** The first that applies is what the mark shows. */
export function presenceOf(
  { now, problem, lost }: Signs,
  clock: TimeFormats,
): [Presence, word: string, detail?: string] {
  const trouble = problem ?? now?.trouble;
  if (lost) return ["away", "Out of reach"];
  if (trouble) return ["unwell", "Unwell", trouble];
  if (now?.running) return ["thinking", "Thinking", now.running.why];
  if (now?.quietUntil) return ["quiet", "Quiet", `until ${clock.when(now.quietUntil)}`];
  return ["resting", "Resting", now?.nextWake ? `until about ${clock.when(now.nextWake)}` : undefined];
}
