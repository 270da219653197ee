import { html } from "hono/html";
import { dots, FLOOR, ramps, TOP, WIDTH } from "../../../drives/chart.ts";
import { DEFAULT_DRIVES } from "../../../drives/table.ts";
import { counted } from "../../../events/counted.ts";
import { civil, instantOf, wallTime } from "../../../events/time.ts";
import { longDate, shortDate } from "../../../events/time-in-words.ts";
import type { Replayed } from "../../../run/replay/replayed.ts";

// Past this, a day's signals are too close to tell apart.
const MOST_DAYS_DRAWN = 10;
const WEEK = 7;
const MOST_BARS = 120;
const BAR_HEIGHT = 64;

const range = (length: number) => Array.from({ length }, (_, index) => index);
const tenths = (value: number) => Math.round(value * 10) / 10;

function daysOf({ from, until, zone }: Replayed) {
  const first = wallTime(from, zone).day;
  return { first, count: wallTime(until, zone).day - first + 1 };
}

const readIn = ({ messagesByDay }: Replayed, first: number, count: number) =>
  range(count).reduce((sum, index) => sum + (messagesByDay.get(first + index) ?? 0), 0);

/** The whole span at a glance: a bar for what was read, and under it a dot where something was said. */
export function overviewChart(replayed: Replayed, spokenAt: number[]) {
  const { first, count } = daysOf(replayed);
  if (count <= MOST_DAYS_DRAWN) return "";
  const daysABar = Math.ceil(count / MOST_BARS);
  const read = range(Math.ceil(count / daysABar)).map((bar) => readIn(replayed, first + bar * daysABar, daysABar));
  const [most, step] = [Math.max(1, ...read), WIDTH / read.length];
  const bars = read.map((messages, bar) => {
    const height = messages && Math.max(1, tenths((messages / most) * BAR_HEIGHT));
    return `M${tenths((bar + 0.15) * step)} ${BAR_HEIGHT}v-${height}h${tenths(step * 0.7)}v${height}z`;
  });
  const spoken = new Set(spokenAt.map((at) => Math.floor((wallTime(at, replayed.zone).day - first) / daysABar)));
  const places = [...spoken].map((bar) => tenths((bar + 0.5) * step));
  const each = daysABar === 1 ? "one day" : `${daysABar} days`;
  return html`<figure class="overview">
<svg viewBox="0 0 ${WIDTH} ${BAR_HEIGHT + 12}" preserveAspectRatio="none" role="img" aria-label="Messages over time">
<path class="rule" d="M0 ${BAR_HEIGHT}H${WIDTH}"/><path class="bars" d="${bars.join("")}"/><path class="spoken" d="${dots(places, BAR_HEIGHT + 8)}"/></svg>
<figcaption class="aside">Each bar is ${each}, the tallest ${counted(most, "message")}. A dot marks a word to you.</figcaption>
</figure>`;
}

function busiestWeek(replayed: Replayed) {
  const span = daysOf(replayed);
  const firsts = [...replayed.messagesByDay.keys()].map((day) => Math.min(day, span.first + span.count - WEEK));
  const [busiest] = firsts.map((day) => ({ day, read: readIn(replayed, day, WEEK) })).sort((a, b) => b.read - a.read);
  return { first: busiest?.day ?? span.first, count: WEEK };
}

/** A lane for each drive: the whole of a short replay, and the busiest week of a long one. */
export function driveChart(replayed: Replayed) {
  const { signals, words, wakes, zone } = replayed;
  if (signals.length === 0) return html`<p class="nothing">No drive fired in this span.</p>`;
  const isWhole = daysOf(replayed).count <= MOST_DAYS_DRAWN;
  const { first, count } = isWhole ? daysOf(replayed) : busiestWeek(replayed);
  const midnight = (day: number) => instantOf({ day, minute: 0 }, zone);
  const [from, until] = [midnight(first), midnight(first + count)];
  const xOf = (at: number) => tenths(((at - from) / (until - from)) * WIDTH);
  const places = (items: { at: number }[]) => items.flatMap(({ at }) => (at >= from && at < until ? xOf(at) : []));
  const days = range(count).map((index) => first + index);
  const rules = `${days.map((day) => `M${xOf(midnight(day))} 0V30`).join("")}M0 ${FLOOR}H${WIDTH}`;

  const lane = (name: string, label: string, paths: Record<string, string>) =>
    html`<div class="lane"><span>${name}</span><svg viewBox="0 0 ${WIDTH} 30" preserveAspectRatio="none" role="img" aria-label="${label}">
${Object.entries({ rule: rules, ...paths }).map(([look, path]) => path && html`<path class="${look}" d="${path}"/>`)}</svg></div>`;
  const lanes = Object.keys(DEFAULT_DRIVES).map((name) => {
    const own = signals.filter(({ signal }) => signal === name);
    const [fired, woke] = [places(own), places(own.filter((signal) => signal.woke))];
    const label = `${counted(fired.length, "signal")}, ${counted(woke.length, "wake")}`;
    return lane(name, label, { trace: ramps(fired), wakes: dots(woke, TOP) });
  });
  const said = places(words);
  const cost =
    wakes > 0 ? `They woke the agent ${counted(wakes, "time")}.` : "None woke an agent, so they cost nothing.";
  return html`<p class="prose">${counted(signals.length, "signal")} fired. ${cost}</p>
<figure class="chart ${count > 2 && "long"}">${lanes}
${lane("to you", counted(said.length, "word"), { words: said.map((x) => `M${x} ${FLOOR}v-12`).join("") })}
<div class="days" aria-hidden="true">${days.map((day) => html`<span>${shortDate(day).slice(0, 2)}<br>${civil(day).date}</span>`)}</div>
<figcaption class="aside">${!isWhole && `This is the busiest week, from ${longDate(first)}. `}Each peak is a signal, ${wakes > 0 && "each dot a wake, "}and each stroke a word to you.</figcaption>
</figure>`;
}
