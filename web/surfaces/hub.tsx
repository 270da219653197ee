import { render } from "preact";
import type { HubFeed } from "../../src/port/surfaces.ts";
import { path } from "../lib/api.ts";
import { steadyButtons } from "../lib/steady.ts";
import { tapNotice } from "../lib/tap.ts";
import type { TimeFormats } from "../lib/time.ts";
import { Doses } from "../pages/today/doses.tsx";
import { Mark } from "../parts/mark.tsx";
import { Nothing } from "../parts/page.tsx";
import { callAsSurface, Surface } from "./surface.tsx";

function busyInWords({ start, end, beganEarlier, endsLater }: HubFeed["busy"][number], clock: TimeFormats): string {
  if (beganEarlier) return endsLater ? "All day" : `Until ${clock.time(end)}`;
  return `${clock.time(start)} to ${endsLater ? clock.when(end) : clock.time(end)}`;
}

function Hub({ feed, clock, look }: { feed: HubFeed; clock: TimeFormats; look(): Promise<void> }) {
  const { now, glance, busy, doses } = feed;
  const log = (care: string, how: object, more = "") =>
    callAsSurface("POST", path`hub/doses/${care}` + more, how).finally(look);
  return (
    <main class="hub">
      <header>
        <Mark />
        <p class="label">{clock.date(now)}</p>
        <h1>{clock.time(now)}</h1>
        <p class="lead">{glance.title}</p>
        {busy.length > 0 && <h2 class="label">On the calendar</h2>}
        {busy.map(({ start, end, ...more }) => (
          <p key={start + end} class={Date.parse(end) < clock.nowAt ? "struck" : "prose"}>
            {busyInWords({ start, end, ...more }, clock)}
          </p>
        ))}
      </header>
      <section>
        <h2 class="label">Doses today</h2>
        <Doses doses={doses} clock={clock} log={log} />
        {doses.length === 0 && <Nothing>None. Add one in the app’s settings.</Nothing>}
        <p class="refusal" role="alert">
          {tapNotice.use()?.text}
        </p>
      </section>
    </main>
  );
}

steadyButtons();
render(
  <Surface<HubFeed> name="hub">{(feed, clock, look) => <Hub feed={feed} clock={clock} look={look} />}</Surface>,
  document.body,
);
