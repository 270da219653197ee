import { html } from "hono/html";
import { counted } from "../../../events/counted.ts";
import { clockFace, utc, wallTime } from "../../../events/time.ts";
import { longDate } from "../../../events/time-in-words.ts";
import { oneLine } from "../../terminal.ts";
import { quietLine, type Stretch, type TimelineRow } from "../stretches.ts";

// With the cut on each text, this bounds the page whatever the mailbox.
const MOST_ROWS = 1000;
const MOST_CHARACTERS = 500;
// Past this, months are folded, and a browser lays out only the one that is open.
const MOST_UNFOLDED = 40;

const WAYS: Record<string, string> = {
  push: "A push to the phone",
  note: "A note, with no buzz",
  reply: "A reply in the chat",
  you: "You said",
  hold: "Held",
  silent: "Let be",
  why: "Why",
};

const rowsIn = (stretches: Stretch[]) => stretches.reduce((sum, { rows }) => sum + rows.length, 0);

const entry = ({ at, way, text, under, faint }: TimelineRow, zone: string) =>
  html`<li${way === "push" && html` class="marked"`}><time datetime="${utc(at)}">${clockFace(wallTime(at, zone).minute)}</time><div><p class="label">${WAYS[way] ?? way}</p><p class="${faint ? "nothing" : "said"}">${oneLine(text, MOST_CHARACTERS)}</p>${under.map((line) => html`<p class="aside">${oneLine(line, MOST_CHARACTERS)}</p>`)}</div></li>\n`;

const day = (stretch: Stretch, zone: string) =>
  stretch.rows.length === 0
    ? html`<p class="aside still">${quietLine(stretch)}</p>\n`
    : html`<div class="day"><h3>${longDate(stretch.firstDay)} <span class="aside">${stretch.messages > 0 && counted(stretch.messages, "message")}</span></h3><ol>${stretch.rows.map((row) => entry(row, zone))}</ol></div>\n`;

function latest(stretches: Stretch[]): Stretch[] {
  const kept: Stretch[] = [];
  let room = MOST_ROWS;
  for (const stretch of stretches.toReversed()) {
    if (room <= 0) break;
    kept.push({ ...stretch, rows: stretch.rows.slice(-room) });
    room -= stretch.rows.length;
  }
  return kept.reverse();
}

function byMonth(stretches: Stretch[], zone: string) {
  const months = new Map<string, Stretch[]>();
  for (const stretch of stretches) {
    const month = longDate(stretch.firstDay).split(" ").slice(2).join(" ");
    months.set(month, [...(months.get(month) ?? []), stretch]);
  }
  const [open] = [...months].findLast(([, own]) => rowsIn(own) > 0) ?? [];
  return [...months].map(([month, own]) => {
    const count = rowsIn(own);
    const inside =
      count === 0 ? "nothing to say" : count === 1 ? "1 entry" : `${count.toLocaleString("en-US")} entries`;
    return html`<details${month === open && " open"}><summary>${month} <span class="aside">${inside}</span></summary>${own.map((stretch) => day(stretch, zone))}</details>`;
  });
}

/** The timeline, day by day. */
export function days(all: Stretch[], zone: string) {
  if (all.length === 0) return html`<p class="nothing">No message fell in this span.</p>`;
  const shown = latest(all);
  const leftOut = rowsIn(all) - rowsIn(shown);
  const cut = `These are the last ${MOST_ROWS.toLocaleString("en-US")} entries. For the ${leftOut.toLocaleString("en-US")} before them, replay with an earlier --until, or without --html.`;
  return html`${leftOut > 0 && html`<p class="aside">${cut}</p>`}<div>${rowsIn(shown) > MOST_UNFOLDED ? byMonth(shown, zone) : shown.map((stretch) => day(stretch, zone))}</div>`;
}
