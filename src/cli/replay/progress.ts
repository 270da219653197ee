import type { WriteStream } from "node:tty";
import { SECOND } from "../../events/time.ts";
import { timeLeft } from "../../events/time-in-words.ts";
import { realWorld } from "../../run/real-world.ts";

const WIDTH = 30;
// Before this, a stage's pace is mostly its start.
const PACE_KNOWN_MS = 2 * SECOND;

/** A bar with the time left on a terminal, and nothing in a pipe. It is drawn again only when its text changes. */
export function progressBar(out: WriteStream, elapsedMs = realWorld.elapsedMs) {
  let shown = "";
  const draw = (line: string) => {
    if (out.isTTY && line !== shown) out.write(`\r\x1b[K${line}`);
    shown = line;
  };
  return {
    stage(name: string) {
      let beganMs: number | undefined;
      return (done: number, inAll: number) => {
        beganMs ??= elapsedMs();
        const [share, tookMs] = [Math.min(1, done / Math.max(1, inAll)), elapsedMs() - beganMs];
        const bar = "█".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, "░");
        const left = tookMs >= PACE_KNOWN_MS && share > 0 ? `, ${timeLeft((tookMs * (1 - share)) / share)}` : "";
        draw(`${name.padEnd(10)}${bar} ${Math.floor(share * 100)}%${left}`);
      };
    },
    clear: () => draw(""),
  };
}
