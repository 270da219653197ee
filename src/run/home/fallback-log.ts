import { writeFileSync } from "node:fs";
import { stableId } from "../../events/stable-id.ts";
import type { FallbackLog, FallbackStatus } from "../../mind/edges/fallback-log.ts";
import { fileIn, readText } from "../../settings/home.ts";

// One block of any disk. It is taken while there is room, and only ever written over.
const BYTES = 4096;
const MOST_KEPT = 100;

/** The home's fallback log. If even that cannot be written, it holds for as long as the process lives. */
export function fallbackLogIn(home: string): FallbackLog {
  const path = fileIn(home, "fallbackLog");
  const text = readText(path);
  const lines = [...(text ?? "").matchAll(/^(\w+) (sent|unconfirmed|refused)$/gm)];
  const kept = new Map(lines.map(([, id, status]) => [id, status as FallbackStatus]));
  function save(flag: "w" | "r+"): void {
    const last = [...kept].slice(-MOST_KEPT).map((entry) => `${entry.join(" ")}\n`);
    try {
      writeFileSync(path, last.join("").padEnd(BYTES), { flag, mode: 0o600, flush: true });
    } catch {
      // A disk that copies on write has no room even for this.
    }
  }
  if (text?.length !== BYTES) save("w");
  return {
    read: (subject) => kept.get(stableId(subject)),
    write(subject, status) {
      if (status) kept.set(stableId(subject), status);
      else kept.delete(stableId(subject));
      save("r+");
    },
  };
}
