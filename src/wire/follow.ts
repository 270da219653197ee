import { SECOND } from "../events/time.ts";
import type { Io } from "./io.ts";

const WAITS_MS = [1, 1, 2, 3, 4, 4, 5, 5].map((seconds) => seconds * SECOND);
const LIMIT_MS = 30 * SECOND;

/**
 * Asks what became of a send until `look` can tell, for about half a minute. A look that fails tells nothing: the
 * message has left by then, so no failure here may pass for one of the send.
 */
export async function pollForOutcome<Fate>(
  { pause, signal: stopping }: Pick<Io, "pause" | "signal">,
  look: (signal: AbortSignal) => Promise<Fate | undefined>,
): Promise<Fate | undefined> {
  const limit = AbortSignal.timeout(LIMIT_MS);
  let fate = await look(limit).catch(() => undefined);
  for (const ms of WAITS_MS) {
    if (fate || limit.aborted || stopping?.aborted) break;
    await pause(ms);
    fate = await look(limit).catch(() => undefined);
  }
  return fate;
}
