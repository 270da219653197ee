import { setMaxListeners } from "node:events";
import { promptPoll } from "../../mind/listening/polls.ts";
import type { Mind } from "../../mind/mind.ts";
import { inMoment } from "../../mind/moment.ts";
import type { Surroundings } from "./edges.ts";
import { loggable } from "./log.ts";

// A file that is being written changes many times a second.
const GATHER_MS = 100;

/** Lets each listener that can tell when something has come prompt its own poll. Returns a function that ends it. */
export function watchListeners(mind: Mind, { world, log }: Surroundings): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  setMaxListeners(0, signal);
  for (const listener of mind.listeners ?? []) {
    let gathering = false;
    const poll = () => {
      gathering = false;
      if (signal.aborted) return;
      inMoment(mind, world.now(), (moment) => promptPoll(moment, listener)).catch((error: unknown) =>
        log.error({ error: loggable(error) }, "a poll could not be queued"),
      );
    };
    listener.watch?.(() => {
      if (!gathering && !signal.aborted) world.after(GATHER_MS, poll);
      gathering = true;
    }, signal);
  }
  return () => watching.abort();
}
