import { dots, FLOOR, ramps, TOP, WIDTH } from "../../../src/drives/chart.ts";
import type { Timeline } from "../../../src/server/web/looking-back.ts";
import { HOUR, MINUTE, type TimeFormats } from "../../lib/time.ts";
import { counted } from "../../lib/words.ts";

// Every zone's hours begin on one of these.
const QUARTER = 15 * MINUTE;

export const wentThrough = ({ state }: Timeline["wakes"][number]): boolean => state === "done" || state === "running";

interface ChartProps {
  timeline: Timeline;
  drives: Record<string, { pressure: number }>;
  clock: TimeFormats;
}

function ticksOf(from: number, until: number, clock: TimeFormats): { at: number; label: string }[] {
  const long = until - from > 48 * HOUR;
  const ticks = [];
  for (let at = Math.ceil(from / QUARTER) * QUARTER; at < until; at += QUARTER) {
    const time = clock.time(at);
    if (time === "00:00") ticks.push({ at, label: clock.weekday(at) });
    else if (!long && /^(06|12|18):00/.test(time)) ticks.push({ at, label: time });
  }
  return ticks;
}

export function Chart({ timeline, drives, clock }: ChartProps) {
  const [from, until] = [Date.parse(timeline.from), Date.parse(timeline.until)];
  const xOf = (at: string | number) => Math.round(((new Date(at).getTime() - from) / (until - from)) * WIDTH * 10) / 10;
  const places = (items: { at: string }[]) => items.map(({ at }) => xOf(at));
  const ticks = ticksOf(from, until, clock);
  const rules = ticks.map(({ at }) => `M${xOf(at)} 0V30`).join("");
  const marksOf = (wakes: Timeline["wakes"], y: number) => ({
    wakes: dots(places(wakes.filter(wentThrough)), y),
    failed: dots(places(wakes.filter((wake) => !wentThrough(wake))), y),
  });
  const lanes = Object.entries(drives).map(([name, { pressure }]) => {
    const signals = timeline.signals.filter(({ signal }) => signal === name);
    const wakes = timeline.wakes.filter(({ signal }) => signal === name);
    const label = `${counted(signals.length, "signal")}, ${counted(wakes.filter(wentThrough).length, "wake")}`;
    return { name, label, trace: ramps(places(signals), pressure), ...marksOf(wakes, TOP), words: "" };
  });
  const others = timeline.wakes.filter(({ signal }) => signal === null || !(signal in drives));
  const words = places(timeline.words);
  const told = {
    name: "to you",
    label: `${counted(words.length, "word")}, ${counted(others.filter(wentThrough).length, "other wake")}`,
    trace: "",
    ...marksOf(others, TOP + 3),
    words: words.map((x) => `M${x} ${FLOOR}v-12`).join(""),
  };
  return (
    <figure class={until - from > 48 * HOUR ? "chart long" : "chart"}>
      {[...lanes, told].map((lane) => (
        <div class="lane" key={lane.name}>
          <span>{lane.name}</span>
          <svg viewBox={`0 0 ${WIDTH} 30`} preserveAspectRatio="none" role="img" aria-label={lane.label}>
            <path class="rule" d={`${rules}M0 ${FLOOR}H${WIDTH}`} />
            <path class="trace" d={lane.trace} />
            <path class="words" d={lane.words} />
            <path class="failed" d={lane.failed} />
            <path class="wakes" d={lane.wakes} />
          </svg>
        </div>
      ))}
      <div class="axis" aria-hidden="true">
        {ticks.map(({ at, label }) => (
          <span key={at} style={{ left: `${(xOf(at) / WIDTH) * 100}%` }}>
            {label}
          </span>
        ))}
      </div>
      <figcaption class="aside">
        {timeline.signals.length === 0 && "No drive has fired in this time. "}Each peak is a signal, each dot a wake,
        and each stroke a word to you.
        {!timeline.wakes.every(wentThrough) && " A small rust dot is a wake that did not go through."}
      </figcaption>
    </figure>
  );
}
