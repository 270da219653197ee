import type { MindEvent } from "../../mind/mind.ts";
import { broadcast, hearBroadcasts } from "../../store/fleet/news.ts";
import type { Fleet } from "./fleet.ts";
import type { Announce } from "./minds.ts";

// PostgreSQL commits notifications one at a time, so they go in batches and in no step's transaction.
const GATHER_MS = 25;
const LISTEN_AGAIN_MS = 250;

type News = [owner: string, mindEvent: MindEvent][];

/** Passes the minds' events on to every server. They only prompt a watcher, so one that is lost loses no data. */
export function announcer({ db, surroundings: { world } }: Fleet): Announce {
  let gathered: News = [];
  let sent = Promise.resolve();
  function send(): void {
    const news = gathered;
    gathered = [];
    sent = sent.then(() => broadcast(db, news)).catch(() => {});
  }
  return (owner, mindEvent) => {
    if (gathered.push([owner, mindEvent]) === 1) world.after(GATHER_MS, send);
  };
}

/** Hears every process's events until the fleet is closed. */
export function newsOf(fleet: Fleet) {
  const watchers = new Map<string, Set<(mindEvent: MindEvent) => void>>();
  const pool = fleet.pool({ max: 1 });
  let connected = false;

  const on = {
    listening() {
      connected = true;
    },
    news(news: unknown) {
      for (const [owner, mindEvent] of news as News)
        for (const watcher of watchers.get(owner) ?? []) watcher(mindEvent);
    },
  };

  return {
    isConnected: () => connected,
    /** Resolves when it first listens, or has failed to. */
    listen: () =>
      new Promise<void>((resolve) => {
        const listening = () => resolve(on.listening());
        void (async () => {
          while (!fleet.closing.aborted) {
            await hearBroadcasts(pool, { ...on, listening }, fleet.closing).catch(() => resolve());
            connected = false;
            await fleet.pause(LISTEN_AGAIN_MS);
          }
        })();
      }),
    watch(owner: string, watcher: (mindEvent: MindEvent) => void): () => void {
      const own = watchers.get(owner) ?? new Set();
      watchers.set(owner, own.add(watcher));
      return () => void (own.delete(watcher) && own.size === 0 && watchers.delete(owner));
    },
  };
}
