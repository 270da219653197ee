import { useState } from "preact/hooks";
import type { SpendReport } from "../../../src/mind/spend/report.ts";
import type { DriveStatus } from "../../../src/mind/waking/views.ts";
import type { Timeline } from "../../../src/server/web/looking-back.ts";
import { useLive } from "../../lib/live.ts";
import { useClock, useOverview } from "../../lib/overview.ts";
import { capitalised, counted, dollars } from "../../lib/words.ts";
import { Figure, Page, Section } from "../../parts/page.tsx";
import { Chart, wentThrough } from "./chart.tsx";
import { Pressures, Steering } from "./steering.tsx";

const SPANS = { Day: 24, Week: 168 };

interface Shown {
  status: DriveStatus;
  timeline: Timeline;
}

/** It counts what the chart draws. A timer's cost is an estimate: its count, at what a wake has cost here. */
function Cost({ status, timeline: { wakes, timerWakes }, span }: Shown & { span: string }) {
  const { hasAgent, hasModel } = useOverview();
  const spend = useLive<SpendReport>("/api/mind/spend?days=1");
  if (!spend || !(hasAgent || hasModel)) return null;
  const done = wakes.filter(wentThrough);
  const paid = done.filter(({ usd }) => usd > 0);
  const timerUsd = paid.length > 0 && (paid.reduce((sum, { usd }) => sum + usd, 0) / paid.length) * timerWakes;
  const failed = wakes.length - done.length;
  return (
    <Section title="Beside a timer" about={`In the last ${span.toLowerCase()}. Only a wake costs anything.`}>
      <div class="figures">
        <Figure value={done.length}>{done.length === 1 ? "wake," : "wakes, each"} for a reason</Figure>
        <Figure value={timerWakes}>for a 30-minute timer</Figure>
      </div>
      {failed > 0 && <p class="refusal">{capitalised(counted(failed, "other wake"))} did not go through.</p>}
      {(hasModel || spend.spentTodayUsd > 0) && (
        <div class="figures">
          <Figure value={dollars(spend.spentTodayUsd)}>spent today, of {dollars(spend.dailyCapUsd)}</Figure>
          {timerUsd && <Figure value={dollars(timerUsd)}>for that timer, at these wakes’ cost</Figure>}
        </div>
      )}
      {hasAgent && (
        <p class="aside">Your agent pays for its own turns, and may be woken {status.daily_wakes} times a day.</p>
      )}
    </Section>
  );
}

export function Drives() {
  const clock = useClock();
  const [span, setSpan] = useState<keyof typeof SPANS>("Day");
  const status = useLive<DriveStatus>("/api/drives");
  const timeline = useLive<Timeline>(`/api/drives/timeline?hours=${SPANS[span]}`);
  return (
    <Page name="Drives" lead="Each builds until it fires. Few firings are worth a wake.">
      {status && (
        <>
          <section class="traces" aria-label="Signals over time">
            <div class="tabs">
              {(["Day", "Week"] as const).map((name) => (
                <button key={name} type="button" aria-pressed={name === span} onClick={() => setSpan(name)}>
                  {name}
                </button>
              ))}
            </div>
            {timeline && <Chart timeline={timeline} drives={status.drive_pressures} clock={clock} />}
          </section>
          <Steering status={status} lastTry={timeline?.wakes.at(-1)} />
          {timeline && <Cost status={status} timeline={timeline} span={span} />}
          <Pressures status={status} />
        </>
      )}
    </Page>
  );
}
