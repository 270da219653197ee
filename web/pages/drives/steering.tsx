import type { DriveStatus } from "../../../src/mind/waking/views.ts";
import type { Timeline } from "../../../src/server/web/looking-back.ts";
import { call } from "../../lib/api.ts";
import { useClock } from "../../lib/overview.ts";
import { tap, tapNotice } from "../../lib/tap.ts";
import { capitalised } from "../../lib/words.ts";
import { Section } from "../../parts/page.tsx";

const QUIET_HOURS = { "1 hour": 1, "4 hours": 4, "A day": 24 };

const ABOUT = new Map([
  ["uncanny", "Something is out of pattern"],
  ["anxiety", "Did anything fail?"],
  ["social", "Is anyone waiting?"],
  ["maintenance", "Time to tidy up"],
  ["curiosity", "What is new?"],
  ["stale", "Do the facts still hold?"],
  ["drift", "Am I changing?"],
  ["boredom", "Time of my own"],
]);

const WOKEN: Record<string, string> = {
  queued: "A wake has begun.",
  "already-running": "A wake is under way already.",
  "nobody-to-wake": "There is no model or agent to wake.",
};

interface SteeringProps {
  status: DriveStatus;
  lastTry?: Timeline["wakes"][number];
}

export function Steering({ status: { quiet_until, last_wake, last_wake_reason }, lastTry }: SteeringProps) {
  const clock = useClock();
  const quiet = (hours: number) => tap(() => call("POST", "/api/drives/quiet", { hours }));
  async function wake(): Promise<void> {
    const answer = await tap(() => call<{ status: string }>("POST", "/api/mind/wake"));
    if (answer) tapNotice.set({ text: WOKEN[answer.status] ?? answer.status });
  }
  return (
    <>
      <Section title="Quiet mode" about={quiet_until ? `On until ${clock.when(quiet_until)}.` : "Holds every signal."}>
        <div class="actions">
          {Object.entries(QUIET_HOURS).map(([label, hours]) => (
            <button key={label} type="button" onClick={() => quiet(hours)}>
              {label}
            </button>
          ))}
          {quiet_until && (
            <button type="button" class="strong" onClick={() => quiet(0)}>
              End it
            </button>
          )}
        </div>
      </Section>
      <Section title="Waking">
        {lastTry?.detail && (
          <p class="refusal">
            The wake at {clock.when(lastTry.at)} {lastTry.state === "failed" ? "did not go" : "may not have gone"}{" "}
            through: {lastTry.detail}.
          </p>
        )}
        {last_wake && !(lastTry?.state === "unconfirmed" && lastTry.at === last_wake) && (
          <p class="aside">
            Last at {clock.when(last_wake)}. {capitalised(last_wake_reason ?? "")}
          </p>
        )}
        <div class="actions">
          <button type="button" onClick={wake}>
            Wake now
          </button>
        </div>
      </Section>
    </>
  );
}

export function Pressures({ status }: { status: DriveStatus }) {
  const clock = useClock();
  async function boost(signal: string): Promise<void> {
    const answer = await tap(() => call<{ fired: boolean }>("POST", "/api/drives/boost", { signal }));
    if (answer?.fired) tapNotice.set({ text: `${capitalised(signal)} fired.` });
  }
  return (
    <Section title="Pressure now" about="A drive fires when its line is full.">
      <ul class="pressures">
        {Object.entries(status.drive_pressures).map(([name, { pressure, next_firing, blind, sensor }]) => (
          <li key={name}>
            <p>
              <b>{name}</b> <span class="aside">{ABOUT.get(name)}</span>
            </p>
            <progress value={pressure} aria-label={`${name}’s pressure`} />
            <span class="aside">
              {next_firing ? `Fires ${clock.relative(next_firing)}` : "Fires on a cause"}
              {blind && status.has_agent && `. With no ${sensor} sensor, it must wake your agent to look.`}
            </span>
            <button type="button" class="plain" aria-label={`Boost ${name}`} onClick={() => boost(name)}>
              Boost
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
