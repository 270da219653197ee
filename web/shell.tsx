import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Now } from "../src/server/routes/mind.ts";
import type { Overview } from "../src/server/web/overview.ts";
import { awaited, connection, followDaemon, refresh, unreadable, useLive } from "./lib/live.ts";
import { OverviewContext, useClock, useOverview } from "./lib/overview.ts";
import { place } from "./lib/place.ts";
import { Badge } from "./lib/push.ts";
import { tapNotice } from "./lib/tap.ts";
import { Chat } from "./pages/chat/chat.tsx";
import { Drives } from "./pages/drives/drives.tsx";
import { LooseEnds } from "./pages/loose-ends/loose-ends.tsx";
import { Memory } from "./pages/memory/memory.tsx";
import { SetUp } from "./pages/set-up/set-up.tsx";
import { Settings } from "./pages/settings/settings.tsx";
import { OneMessage } from "./pages/thoughts/message.tsx";
import { Thoughts } from "./pages/thoughts/thoughts.tsx";
import { Today } from "./pages/today/today.tsx";
import { Replay } from "./pages/welcome/replay.tsx";
import { Icon, type IconName } from "./parts/icons.tsx";
import { Mark } from "./parts/mark.tsx";
import { presenceOf, shownPresence } from "./parts/presence.ts";
import { useSlow, Waiting } from "./parts/waiting.tsx";

const NOTICE_MS = 6000;

const PAGES = new Map<string, ComponentType<{ part?: string }>>([
  ["today", Today],
  ["loose-ends", LooseEnds],
  ["thoughts", Thoughts],
  ["message", OneMessage],
  ["chat", Chat],
  ["drives", Drives],
  ["memory", Memory],
  ["settings", Settings],
  ["replay", Replay],
  ["set-up", SetUp],
]);

const TABS: IconName[] = ["today", "loose-ends", "thoughts", "chat", "drives", "memory", "settings"];

function Presence() {
  const signs = {
    now: useLive<Now>("/api/mind/now"),
    problem: useOverview().problem,
    lost: [connection.use() === "lost", unreadable.use()].some(Boolean),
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

/** A failure stays until it is seen. Anything else passes. */
function Notices() {
  const [shown, lost, problem] = [tapNotice.use(), connection.use() === "lost", unreadable.use()];
  const slow = useSlow(awaited.use() > 0);
  useEffect(() => {
    if (!shown || shown.failed) return;
    const timer = setTimeout(() => tapNotice.set(undefined), NOTICE_MS);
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
          <button type="button" class="plain" onClick={() => tapNotice.set(undefined)}>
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
    // What could not be read may have left with the last page.
    if (unreadable.get()) void refresh();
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
              <span>{tab.replace("-", " ")}</span>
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

export function Shell() {
  useEffect(followDaemon, []);
  const problem = unreadable.use();
  const overview = useLive<Overview>("/api/overview");
  return (
    <OverviewContext.Provider value={overview}>
      {overview ? <Frame /> : <Waiting problem={problem} />}
      {overview && <Notices />}
      <Badge />
    </OverviewContext.Provider>
  );
}
