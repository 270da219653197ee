import { useEffect, useState } from "preact/hooks";
import { call, messageOf, sessionKey, signedOut } from "./api.ts";
import { cell } from "./cell.ts";

const GATHER_MS = 200;
// The daemon beats every 25 seconds.
const DEAD_AFTER_MS = 60_000;
const LONGEST_RETRY_MS = 8000;
const MOST_KEPT = 40;

export const connection = cell<"live" | "lost">("live");
/** Why something on the page could not be read. */
export const unreadable = cell<string | undefined>(undefined);
/** How many taps, and first reads of a page's parts, wait for their answers. */
export const awaited = cell(0);

export function awaiting<Answer>(answer: Promise<Answer>): Promise<Answer> {
  awaited.set(awaited.get() + 1);
  return answer.finally(() => awaited.set(awaited.get() - 1));
}

const loaders = new Set<() => Promise<void>>();
const lastSeen = new Map<string, unknown>();

/** Resolves once all that is on the page has been read again. */
export async function refresh(): Promise<void> {
  const results = await Promise.allSettled([...loaders].map((load) => load()));
  const failed = results.find((result) => result.status === "rejected");
  unreadable.set(failed && messageOf(failed.reason));
}

/** What a route answers, kept up to date. Undefined until it first has. */
export function useLive<Answer>(path: string): Answer | undefined {
  const [latest, setLatest] = useState<{ path: string; answer: Answer }>();
  useEffect(() => {
    let [asked, shown] = [0, 0];
    async function load(): Promise<void> {
      const turn = ++asked;
      const answer = await call<Answer>("GET", path);
      if (turn < shown || !loaders.has(load)) return;
      shown = turn;
      if (lastSeen.size > MOST_KEPT) lastSeen.clear();
      lastSeen.set(path, answer);
      setLatest({ path, answer });
    }
    loaders.add(load);
    awaiting(load()).catch((error) => loaders.has(load) && unreadable.set(messageOf(error)));
    return () => void loaders.delete(load);
  }, [path]);
  return latest?.path === path ? latest.answer : (lastSeen.get(path) as Answer | undefined);
}

let [gathering, stale] = [false, false];

/** However fast news comes, one round of reads is under way at a time. */
async function refreshSoon(): Promise<void> {
  stale = true;
  if (gathering) return;
  gathering = true;
  while (stale) {
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    stale = false;
    await refresh();
  }
  gathering = false;
}

/** Follows the daemon while the page is in view, since a browser allows a host only six connections. */
export function followDaemon(): () => void {
  let stream: EventSource | undefined;
  let timer: number | undefined;
  let failures = 0;

  function after(ms: number, work: () => void): void {
    clearTimeout(timer);
    timer = window.setTimeout(work, ms);
  }

  function hangUp(): void {
    stream?.close();
    clearTimeout(timer);
  }

  function lost(): void {
    hangUp();
    connection.set("lost");
    // A stream does not say why it failed, and a read does: the session may have ended.
    void refreshSoon();
    after(Math.min(LONGEST_RETRY_MS, 500 * 2 ** failures++), connect);
  }

  function connect(): void {
    hangUp();
    if (document.hidden || signedOut.get()) return;
    stream = new EventSource(`/api/live?key=${sessionKey.get()}`);
    stream.onerror = lost;
    stream.onmessage = () => {
      failures = 0;
      connection.set("live");
      after(DEAD_AFTER_MS, lost);
      void refreshSoon();
    };
    after(DEAD_AFTER_MS, lost);
  }

  const ended = new AbortController();
  document.addEventListener("visibilitychange", connect, { signal: ended.signal });
  window.addEventListener("online", connect, { signal: ended.signal });
  window.addEventListener("offline", lost, { signal: ended.signal });
  connect();
  return () => {
    ended.abort();
    hangUp();
    lastSeen.clear();
  };
}
