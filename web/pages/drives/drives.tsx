import { useState } from "preact/hooks";
import type { SpendReport } from "../../../src/mind/spend/report.ts";
import type { Status } from "../../../src/mind/steering/views.ts";
import type { Timeline } from "../../../src/server/web/looking-back.ts";
import { useLive } from "../../lib/live.ts";
import { useClock, useOverview } from "../../lib/overview.ts";
import { dollars } from "../../lib/words.ts";
import { Figure, Page, Section } from "../../parts/page.tsx";
import { Chart } from "./chart.tsx";
import { Pressures, Steering } from "./steering.tsx";

const SPANS = { Day: 24, Week: 168 };

function Traces({ status }: { status: Status }) {
  const clock = useClock();
  const [hours, setHours] = useState(SPANS.Day);
  const timeline = useLive<Timeline>(`/api/drives/timeline?hours=${hours}`);
  return (
    <section class="traces" aria-label="Signals over time">
      <div class="tabs">
        {Object.entries(SPANS).map(([name, span]) => (
          <button key={name} type="button" aria-pressed={span === hours} onClick={() => setHours(span)}>
            {name}
          </button>
        ))}
      </div>
      {timeline && <Chart timeline={timeline} drives={status.drive_pressures} clock={clock} />}
    </section>
  );
}

/** A timer's cost is an estimate: its count, at what a wake has cost here today. */
function Cost({ status }: { status: Status }) {
  const { hasAgent, hasModel } = useOverview();
  const clock = useClock();
  const spend = useLive<SpendReport>("/api/mind/spend?days=1");
  const turns = useLive<Timeline>("/api/drives/timeline?hours=25")?.turns.filter(
    ({ at }) => clock.date(at) === clock.date(clock.nowAt),
  );
  if (!spend || !turns || !(hasAgent || hasModel)) return null;
  const { timer_wakes_today: timer } = status;
  const wakesUsd = turns.reduce((sum, { usd }) => sum + usd, 0);
  const timerUsd = wakesUsd > 0 && (wakesUsd / turns.length) * timer;
  return (
    <Section title="Beside a timer" about="Since midnight. Only a wake costs anything.">
      <div class="figures">
        <Figure value={status.wakes_today + turns.length}>wakes, each for a reason</Figure>
        <Figure value={timer}>for a 30-minute timer</Figure>
      </div>
      {(hasModel || spend.spentTodayUsd > 0) && (
        <div class="figures">
          <Figure value={dollars(spend.spentTodayUsd)}>spent, of {dollars(spend.dailyCapUsd)} a day</Figure>
          {timerUsd && <Figure value={dollars(timerUsd)}>for that timer, at today’s cost a wake</Figure>}
        </div>
      )}
      {hasAgent && (
        <p class="aside">Your agent pays for its own turns, and may be woken {status.daily_wakes} times a day.</p>
      )}
    </Section>
  );
}

export function Drives() {
  const status = useLive<Status>("/api/drives");
  return (
    <Page name="Drives" lead="Each builds until it fires. Few firings are worth a wake.">
      {status && (
        <>
          <Traces status={status} />
          <Steering status={status} />
          <Cost status={status} />
          <Pressures status={status} />
        </>
      )}
    </Page>
  );
}
