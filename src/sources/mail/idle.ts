import { MINUTE } from "../../events/time.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { withServer } from "./connection.ts";
import { examine, type Folder } from "./folders.ts";

// A server that keeps dropping the line is only polled.
const MOST_OPENINGS = 5;
const OPENINGS_COUNT_FOR_MS = 10 * MINUTE;

/**
 * Holds one IDLE line a folder, which reads nothing and only prompts a poll. The function returned opens any that are
 * down. It is called after a good poll alone, so these lines never try a wrong password and need no back-off.
 */
export function idleLines(account: MailAccount, prompt: () => void, signal: AbortSignal) {
  const open = new Set<string>();
  const openings = new Map<string, number[]>();

  const hold = (folder: Folder) =>
    withServer(account, signal, async (client) => {
      client.on("exists", prompt);
      await examine(client, folder);
      // Mail may have come between the poll and now.
      prompt();
      // It renews itself, and returns when the line ends.
      await client.idle();
    });

  return (folders: Folder[], now: number): void => {
    for (const folder of folders) {
      const { path } = folder;
      const lately = (openings.get(path) ?? []).filter((at) => Math.abs(now - at) < OPENINGS_COUNT_FOR_MS);
      if (open.has(path) || lately.length >= MOST_OPENINGS) continue;
      open.add(path);
      openings.set(path, [...lately, now]);
      // The poll that follows finds out what went wrong, and reports it.
      const ended = () => {
        open.delete(path);
        prompt();
      };
      hold(folder).then(ended, ended);
    }
  };
}
