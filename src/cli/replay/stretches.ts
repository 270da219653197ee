import { counted } from "../../events/counted.ts";
import { wallTime } from "../../events/time.ts";
import { dateAndTime, longDate } from "../../events/time-in-words.ts";
import type { Replayed } from "../../run/replay/replayed.ts";
import { whereAt } from "../page.ts";
import { oneLine } from "../terminal.ts";

export interface TimelineRow {
  at: number;
  way: string;
  text: string;
  under: string[];
  faint?: boolean;
}

/** One day with rows, or a run of days with none. */
export interface Stretch {
  firstDay: number;
  lastDay: number;
  messages: number;
  rows: TimelineRow[];
}

function wordRows({ words, noticings, zone }: Replayed): TimelineRow[] {
  const byId = new Map(noticings.map((noticing) => [noticing.id, noticing]));
  return words.map(({ at, via, text, noticing: id }) => {
    const noticing = id === null ? undefined : byId.get(id);
    const under = noticing && [
      ...(text.includes(noticing.line.replace(/[.\s]+$/, "")) ? [] : [`“${oneLine(noticing.line, 240)}”`]),
      `${noticing.asked ? "as you asked" : `${noticing.kind} · ${whereAt(noticing.place)}`} · ${dateAndTime(noticing.arrivedAt, zone)}`,
    ];
    return { at, way: via, text, under: under ?? [] };
  });
}

/** In shadow nothing is said, so the decisions that would have been words stand in for them. */
function decisionRows({ noticings, proactivity }: Replayed, explain: boolean): TimelineRow[] {
  return noticings.flatMap(({ claim, sources, decisions }) =>
    decisions.flatMap(({ at, action, rule, reason }) => {
      const spoken = action === "note" || action === "push";
      if (!explain && !(spoken && proactivity === "shadow")) return [];
      const why = `${rule}: ${reason} [${sources.map((source) => source.id).join(", ")}]`;
      if (spoken && proactivity === "notice") return { at, way: "why", text: why, under: [], faint: true };
      return { at, way: action, text: spoken ? `Would have said: ${claim}` : claim, under: [why], faint: !spoken };
    }),
  );
}

const instructionRows = ({ instructions }: Replayed): TimelineRow[] =>
  instructions.map(({ at, text, answer }) => ({ at, way: "you", text: `“${oneLine(text, 240)}”`, under: [answer] }));

/** The replay in order, as the terminal and the page both show it. */
export function stretchesOf(replayed: Replayed, explain: boolean): Stretch[] {
  const { zone, messagesByDay } = replayed;
  const all = [...instructionRows(replayed), ...wordRows(replayed), ...decisionRows(replayed, explain)];
  const rowsByDay = new Map<number, TimelineRow[]>([...messagesByDay.keys()].map((day) => [day, []]));
  for (const row of all.sort((a, b) => a.at - b.at)) {
    const { day } = wallTime(row.at, zone);
    rowsByDay.set(day, [...(rowsByDay.get(day) ?? []), row]);
  }
  const stretches: Stretch[] = [];
  for (const [day, rows] of [...rowsByDay].sort(([a], [b]) => a - b)) {
    const [last, messages] = [stretches.at(-1), messagesByDay.get(day) ?? 0];
    if (last?.rows.length === 0 && rows.length === 0) {
      last.lastDay = day;
      last.messages += messages;
    } else stretches.push({ firstDay: day, lastDay: day, messages, rows });
  }
  return stretches;
}

export const quietLine = ({ firstDay, lastDay, messages }: Stretch): string =>
  `${[...new Set([firstDay, lastDay])].map(longDate).join(" to ")} · ${counted(messages, "message")}, nothing to say`;
