import type { MindPort } from "../../mind/port.ts";
import type { Listener } from "./edges.ts";
import { type Log, loggable } from "./log.ts";

/** Polls each listener apart from the others, so that a slow one delays none but itself. */
export function listening(listeners: readonly Listener[], mind: MindPort, log: Log) {
  const polls = new Map<Listener, Promise<void>>();
  let stopped = false;
  const attempt = async ({ name }: Listener, work: () => Promise<void> | void) => {
    try {
      await work();
    } catch (error) {
      log.warn({ listener: name, error: loggable(error) }, "a listener failed");
    }
  };
  return {
    poll(): void {
      for (const listener of listeners) {
        if (stopped || polls.has(listener)) continue;
        const poll = attempt(listener, () => listener.poll(mind));
        polls.set(
          listener,
          poll.finally(() => polls.delete(listener)),
        );
      }
    },
    async stop(): Promise<void> {
      stopped = true;
      await Promise.all(listeners.map((listener) => attempt(listener, () => listener.stop?.())));
      await Promise.all(polls.values());
    },
  };
}
