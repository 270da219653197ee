import { counted } from "../../events/counted.ts";
import { clockFace, wallTime } from "../../events/time.ts";
import { longDate } from "../../events/time-in-words.ts";
import { grouped } from "../../mind/loose-ends/shown.ts";
import type { Replayed } from "../../run/replay/replayed.ts";
import { bold, dim, hanging, inColourOf } from "../page.ts";
import { endLines } from "../today/end-lines.ts";
import { quietLine, stretchesOf, type TimelineRow } from "./stretches.ts";
import { summary } from "./summary.ts";

const INDENT = 17;

function printed({ at, way, text, under, faint }: TimelineRow, zone: string): string {
  const lead = `  ${clockFace(wallTime(at, zone).minute)}  ${inColourOf(way)(way.padEnd(8))}`;
  return [
    hanging(lead, INDENT, text, faint ? dim : undefined),
    ...under.map((line) => hanging("", INDENT, line, dim)),
  ].join("\n");
}

const MOST_OPEN = 5;

const stillOpen = ({ looseEnds, until, zone }: Replayed): string[] =>
  grouped(looseEnds).map(({ heading, ends, more }) => {
    const left = more + Math.max(0, ends.length - MOST_OPEN);
    return [
      `${bold(heading)}${dim(" · loose ends when the replay ended")}`,
      ...ends.slice(0, MOST_OPEN).flatMap((end) => endLines(end, until, zone)),
      ...(left > 0 ? [dim(`  And ${left.toLocaleString("en-US")} more. --html shows a longer list.`)] : []),
    ].join("\n");
  });

/** The replay day by day. A run of days with no word takes one line. */
export function timelineText(replayed: Replayed, { explain }: { explain?: boolean }): string {
  const blocks = stretchesOf(replayed, Boolean(explain)).map((stretch) => {
    const { firstDay, messages, rows } = stretch;
    if (rows.length === 0) return dim(quietLine(stretch));
    const heading = `${bold(longDate(firstDay))}${dim(` · ${counted(messages, "message")}`)}`;
    return [heading, ...rows.map((row) => printed(row, replayed.zone))].join("\n");
  });
  return [...blocks, ...stillOpen(replayed), summary(replayed, { explain })].join("\n\n");
}
