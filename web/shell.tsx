import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Now } from "../src/server/routes/mind.ts";
import type { Overview } from "../src/server/web/overview.ts";
import { awaited, connection, followDaemon, unreadable, useLive } from "./lib/live.ts";
import { OverviewContext, useClock, useOverview } from "./lib/overview.ts";
import { place } from "./lib/place.ts";
import { Badge } from "./lib/push.ts";
import { notice } from "./lib/tap.ts";
import { Chat } from "./pages/chat/chat.tsx";
import { Drives } from "./pages/drives/drives.tsx";
import { Memory } from "./pages/memory/memory.tsx";
import { Settings } from "./pages/settings/settings.tsx";
import { Thoughts } from "./pages/thoughts/thoughts.tsx";
import { Today } from "./pages/today/today.tsx";
import { Replay } from "./pages/welcome/replay.tsx";
import { Icon, type IconName } from "./parts/icons.tsx";
import { Mark } from "./parts/mark.tsx";
import { presenceOf, shownPresence } from "./parts/presence.ts";

const NOTICE_MS = 6000;
const SLOW_AFTER_MS = 1000;

const PAGES = new Map<string, ComponentType<{ part?: string }>>([
  ["today", Today],
  ["thoughts", Thoughts],
  ["chat", Chat],
  ["drives", Drives],
  ["memory", Memory],
  ["settings", Settings],
  ["replay", Replay],
]);

const TABS: IconName[] = ["today", "thoughts", "chat", "drives", "memory", "settings"];

function Presence() {
  const signs = {
    now: useLive<Now>("/api/mind/now"),
    problem: useOverview().problem,
    lost: connection.use() === "lost",
  };
  const [presence, word, detail] = presenceOf(signs, useClock());
  useEffect(() => shownPresence.set(presence), [presence]);
  return (
    <a class="presence" href={presence === "unwell" ? "#/settings" : "#/drives"}>
      <Mark presence={presence} />
      <span class="name">Insula</span>
      <span class="state">
        <b>{word}</b> {detail}
      </span>
    </a>
  );
}

function useSlow(): boolean {
  const waiting = awaited.use() > 0;
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = waiting ? setTimeout(() => setSlow(true), SLOW_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [waiting]);
  return slow;
}

/** A failure stays until it is seen. Anything else passes. */
function Notices() {
  const [shown, lost, problem] = [notice.use(), connection.use() === "lost", unreadable.use()];
  const slow = useSlow();
  useEffect(() => {
    if (!shown || shown.failed) return;
    const timer = setTimeout(() => notice.set(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" role="status">
      {slow && !lost && !problem && <p>Waiting for Insula…</p>}
      {lost && <p>The connection is lost, so this may be out of date. Trying again…</p>}
      {problem && !lost && <p class="failed">Part of this page could not be read. {problem}</p>}
      {shown && (
        <p class={shown.failed ? "failed" : undefined}>
          {shown.text}
          <button type="button" class="plain" onClick={() => notice.set(undefined)}>
            OK
          </button>
        </p>
      )}
    </div>
  );
}

function Frame() {
  const [named = "", part] = place.use();
  const page = PAGES.has(named) ? named : "today";
  const Shown = PAGES.get(page) ?? Today;
  const main = useRef<HTMLElement>(null);
  const last = useRef(page);
  useLayoutEffect(() => {
    if (last.current === page) return;
    last.current = page;
    window.scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [page]);
  return (
    <div class="frame">
      <header class="rail">
        <Presence />
        <nav aria-label="Insula">
          {TABS.map((tab) => (
            <a key={tab} class={`to-${tab}`} href={`#/${tab}`} aria-current={tab === page ? "page" : undefined}>
              <Icon name={tab} />
              <span>{tab}</span>
            </a>
          ))}
        </nav>
        {useOverview().isExample && <p class="example">An invented week. Nothing is sent.</p>}
      </header>
      <main ref={main} tabIndex={-1} class={`on-${page}`}>
        <Shown part={part} />
      </main>
    </div>
  );
}

/** Stands in for the whole app until the daemon has first answered. */
function Unread() {
  const [problem, slow] = [unreadable.use(), useSlow()];
  if (!problem && !slow) return null;
  return (
    <main class="threshold">
      <Mark size="large" presence="away" />
      <h1>Insula</h1>
      <p class="lead" role="status">
        {problem ? `${problem} Trying again…` : "Waiting for Insula…"}
      </p>
    </main>
  );
}

export function Shell() {
  useEffect(followDaemon, []);
  const overview = useLive<Overview>("/api/overview");
  return (
    <OverviewContext.Provider value={overview}>
      {overview ? <Frame /> : <Unread />}
      {overview && <Notices />}
      <Badge />
    </OverviewContext.Provider>
  );
}
