import { andTimeLeft } from "../../../src/events/time-in-words.ts";
import type { Sources } from "../../../src/server/routes/sources.ts";
import { useLive } from "../../lib/live.ts";
import { useClock } from "../../lib/overview.ts";
import type { Clock } from "../../lib/time.ts";
import { counted } from "../../lib/words.ts";
import { Nothing, Section } from "../../parts/page.tsx";

function healthOf({ heardAt, failures, detail, sync }: Sources["items"][number], clock: Clock): string {
  const heard = heardAt ? `Last heard ${clock.relative(heardAt)}.` : "Not heard from yet.";
  if (failures > 0) return `Failed ${counted(failures, "time")} in a row: ${detail}. ${heard}`;
  return sync
    ? `Catching up: ${sync.taken.toLocaleString("en")} in, ${sync.remaining.toLocaleString("en")} to go${andTimeLeft(sync.secondsLeft)}.`
    : heard;
}

export function SourceHealth() {
  const clock = useClock();
  const sources = useLive<Sources>("/api/sources");
  return (
    <Section title="Sources" about="Where I listen.">
      <ul class="list">
        {sources?.items.map((source) => (
          <li key={source.name} class={source.failures > 0 ? "source failing" : "source"}>
            <p class="prose">{source.name}</p>
            <p class="aside">{healthOf(source, clock)}</p>
          </li>
        ))}
      </ul>
      {sources && sources.backlog > 0 && (
        <p class="aside">
          Still to be looked through: {counted(sources.backlog, "message")}
          {andTimeLeft(sources.backlogSecondsLeft)}.
        </p>
      )}
      {sources?.items.length === 0 && (
        <Nothing>
          None is set. <code>insula init</code> adds one.
        </Nothing>
      )}
      <p class="aside">
        <a href="#/replay">Replay an export</a>
      </p>
    </Section>
  );
}
