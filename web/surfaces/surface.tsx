import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, messageOf, signedOut } from "../lib/api.ts";
import { clockIn, type TimeFormats } from "../lib/time.ts";
import { startServiceWorker } from "../lib/worker.ts";
import { Mark } from "../parts/mark.tsx";
import { Waiting } from "../parts/waiting.tsx";
import "../styles/surfaces.css";

const LOOK_EVERY_MS = 15_000;

startServiceWorker();
window.addEventListener("hashchange", () => location.reload());

/** A surface's token is its link's fragment, so that a bookmark is all that the device needs. */
export const callAsSurface = <Answer,>(method: string, path: string, body?: unknown) =>
  call<Answer>(method, `/surface/${path}`, body, { token: location.hash.replace(/\W/g, "") || "none" });

interface SurfaceProps<Feed> {
  name: "screen" | "hub";
  children(feed: Feed, clock: TimeFormats, look: () => Promise<void>): ComponentChildren;
}

/** Keeps a feed fresh for as long as it hangs on the wall, and says so when it is not. */
export function Surface<Feed extends { now: string; timeZone: string }>({ name, children }: SurfaceProps<Feed>) {
  const [feed, setFeed] = useState<Feed>();
  const [problem, setProblem] = useState<string>();
  async function look(): Promise<void> {
    try {
      setFeed(await callAsSurface<Feed>("GET", name));
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  }
  useEffect(() => {
    void look();
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);

  if (signedOut.use())
    return (
      <main class="threshold">
        <Mark size="large" presence="quiet" />
        <h1>This {name} needs its link.</h1>
        <p class="lead">
          Make one in the app’s settings, or with <code>insula open {name}</code>.
        </p>
      </main>
    );
  if (!feed) return <Waiting problem={problem} />;
  return (
    <>
      {children(feed, clockIn(feed.timeZone, feed.now), look)}
      <div class="notices" role="status">
        {problem && <p class="failed">{problem} This may be out of date. Trying again…</p>}
      </div>
    </>
  );
}
