import { clockFace, wallTime } from "../../events/time.ts";
import { dateAndTime, longDate } from "../../events/time-in-words.ts";
import type { Replayed } from "../../run/replay/replayed.ts";
import { oneLine } from "../terminal.ts";
import { bold, counted, dim, hanging, inColourOf, whereAt } from "./page.ts";
import { summary } from "./summary.ts";

const INDENT = 17;

interface Row {
  at: number;
  way: string;
  text: string;
  under: string[];
  faint?: boolean;
}

function wordRows({ words, noticings, zone }: Replayed): Row[] {
  const byId = new Map(noticings.map((noticing) => [noticing.id, noticing]));
  return words.map(({ at, via, text, noticing: id }) => {
    const noticing = id === null ? undefined : byId.get(id);
    const under = noticing && [
      ...(text.includes(noticing.line.replace(/[.\s]+$/, "")) ? [] : [`“${oneLine(noticing.line, 240)}”`]),
      `${noticing.kind} · ${whereAt(noticing.place)} · ${dateAndTime(noticing.arrivedAt, zone)}`,
    ];
    return { at, way: via, text, under: under ?? [] };
  });
}

/** In shadow nothing is said, so the decisions that would have been words stand in for them. */
function decisionRows({ noticings, proactivity }: Replayed, explain: boolean): Row[] {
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

const instructionRows = ({ instructions }: Replayed): Row[] =>
  instructions.map(({ at, text, answer }) => ({ at, way: "you", text: `“${oneLine(text, 240)}”`, under: [answer] }));

function printed({ at, way, text, under, faint }: Row, zone: string): string {
  const lead = `  ${clockFace(wallTime(at, zone).minute)}  ${inColourOf(way)(way.padEnd(8))}`;
  return [
    hanging(lead, INDENT, text, faint ? dim : undefined),
    ...under.map((line) => hanging("", INDENT, line, dim)),
  ].join("\n");
}

/** The replay day by day. A run of days with no word takes one line. */
export function timeline(replayed: Replayed, { explain }: { explain?: boolean }): string {
  const { zone, messagesByDay } = replayed;
  const rows = [...instructionRows(replayed), ...wordRows(replayed), ...decisionRows(replayed, Boolean(explain))].sort(
    (a, b) => a.at - b.at,
  );
  const rowsByDay = new Map<number, Row[]>([...messagesByDay.keys()].map((day) => [day, []]));
  for (const row of rows) {
    const { day } = wallTime(row.at, zone);
    rowsByDay.set(day, [...(rowsByDay.get(day) ?? []), row]);
  }

  const blocks: string[] = [];
  let quiet: number[] = [];
  const read = (days: number[]) =>
    counted(
      days.reduce((sum, day) => sum + (messagesByDay.get(day) ?? 0), 0),
      "message",
    );
  const closeQuietRun = () => {
    const dates = [...new Set([quiet[0], quiet.at(-1)])].flatMap((day) => (day === undefined ? [] : longDate(day)));
    if (dates.length > 0) blocks.push(dim(`${dates.join(" to ")} · ${read(quiet)}, nothing to say`));
    quiet = [];
  };
  for (const [day, dayRows] of [...rowsByDay].sort(([a], [b]) => a - b)) {
    if (dayRows.length === 0) {
      quiet.push(day);
      continue;
    }
    closeQuietRun();
    blocks.push(
      [`${bold(longDate(day))}${dim(` · ${read([day])}`)}`, ...dayRows.map((row) => printed(row, zone))].join("\n"),
    );
  }
  closeQuietRun();
  return [...blocks, summary(replayed, { explain })].join("\n\n");
}
