import colors from "picocolors";
import { clockFace, wallTime } from "../../events/time.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import type { DriveStatus, History } from "../../mind/waking/views.ts";
import { oneLine } from "../terminal.ts";

const BAR_WIDTH = 20;

/** A time today is only its clock face. */
export function when(time: string, { now, time_zone: zone }: Pick<DriveStatus, "now" | "time_zone">): string {
  const { day, minute } = wallTime(Date.parse(time), zone);
  return day === wallTime(Date.parse(now), zone).day ? clockFace(minute) : dateAndTime(Date.parse(time), zone);
}

function bar(pressure: number): string {
  const full = Math.round(Math.min(1, pressure) * BAR_WIDTH);
  return (pressure >= 0.8 ? colors.yellow : colors.cyan)("█".repeat(full)) + colors.dim("░".repeat(BAR_WIDTH - full));
}

function driveLines(status: DriveStatus): string[] {
  const drives = Object.entries(status.drive_pressures);
  const width = Math.max(...drives.map(([name]) => name.length));
  return drives.map(([name, { pressure, next_firing, sensor, reading }]) => {
    const idle = status.wake_under_way && pressure >= 1 ? "after this wake" : "fires on a cause";
    const next = next_firing ? `fires ${when(next_firing, status)}` : idle;
    const read = reading === null ? "" : colors.dim(`  (${sensor} ${reading})`);
    return `${name.padEnd(width)}  ${bar(pressure)} ${pressure.toFixed(2)}  ${next}${read}`;
  });
}

function wakeLines(status: DriveStatus): string[] {
  const { last_wake, next_wake, next_delivery_try, follow_ups } = status;
  const [followUp] = follow_ups;
  const rows: [string, string | null | undefined | false][] = [
    ["Quiet", status.quiet_until && `until ${when(status.quiet_until, status)}. "insula quiet off" ends it.`],
    ["Talking", status.talking_until && `only trouble wakes the agent until ${when(status.talking_until, status)}.`],
    ["Agent", !status.has_agent && 'none, so signals wake nobody. Add one with "insula connect".'],
    [
      "Agent",
      next_delivery_try &&
        `not reached (failed wakes in a row: ${status.failed_deliveries}). Next try ${when(next_delivery_try, status)}.`,
    ],
    [
      "Today",
      `${status.wakes_today} of at most ${status.daily_wakes} wakes; a 30-minute timer would be at ${status.timer_wakes_today}.`,
    ],
    [
      status.wake_under_way ? "Awake since" : "Last wake",
      last_wake ? `${when(last_wake, status)}. ${status.last_wake_reason}` : "none yet.",
    ],
    ["Next wake", next_wake && `${when(next_wake, status)}, if nothing happens first.`],
    [
      "Follow-ups",
      followUp && `${status.follow_ups_waiting}; next ${when(followUp.at, status)}: ${oneLine(followUp.about, 60)}`,
    ],
  ];
  return rows.flatMap(([label, text]) => (text ? `${label.padEnd(11)}  ${oneLine(text)}` : []));
}

export function statusPage(status: DriveStatus): string {
  const blind = Object.entries(status.drive_pressures).filter(([, drive]) => drive.blind && status.has_agent);
  const advice = blind.map(
    ([name, { sensor }]) =>
      `\nWith no ${sensor} reading, ${name} must wake the agent to look, and is only as good as a timer with quiet ` +
      `hours.\nConnect mail, chats or a calendar and set proactivity to notice, have the agent call ` +
      "interoception_report, or add a sensor that Insula polls (docs/agents.md).",
  );
  return [...driveLines(status), "", ...wakeLines(status), ...advice].join("\n");
}

type Emission = History["emissions"][number] & { signal: string };

/** Oldest first, so that the latest is nearest the prompt. */
export function historyPage(emissions: Emission[], zone: string): string {
  if (emissions.length === 0) return 'Nothing has fired yet. "insula status" shows when it will.';
  const width = Math.max(...emissions.map(({ signal }) => signal.length));
  const lines = emissions.toReversed().map(({ at, signal, woke, forced, reason, outcome }) => {
    const notes = [forced && "at its max interval", outcome].filter(Boolean).join(", ");
    const how = woke ? colors.cyan("wake  ") : colors.dim("reflex");
    return `${dateAndTime(Date.parse(at), zone)}  ${signal.padEnd(width)}  ${how}  ${oneLine(reason)}${notes && ` (${notes})`}`;
  });
  return lines.join("\n");
}
