import type { Pace } from "../state.ts";
import { type Drive, type DriveTable, named, PLAIN_DRIVE } from "../table.ts";

const MINUTES_IN = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };
const [QUICKEST_MINUTES, SLOWEST_MINUTES] = [5, 366 * MINUTES_IN.d];
const COUNTS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const ITEM_CHARACTERS = 200;

const SPAN = String.raw`(?:\d+(?:\.\d+)? ?[-–] ?)?(\d+(?:\.\d+)?|half an|half|${COUNTS.join("|")})?[ -]?(m|min(?:ute)?s?|h|hrs?|hours?|d|days?|w|weeks?)\b`;
const EVERY = new RegExp(String.raw`\b(?:every |interval: ?["']?)${SPAN}`, "i");
const WINDOW = new RegExp(String.raw`\bnext ${SPAN}`, "i");
// "Daily" is a pace only where it stands apart: "read the daily report" has none.
const ADVERB = /(?:^|[([,] ?)(hour|dai|week)ly ?(?:$|[)\]:])/i;
// "Never write more than once every hour" is a rule, and no task.
const FORBIDS = /\b(never|do not|don['’]t|at most|more than once|no more than|more often than)\b/i;
const MARKER = /^(?:[-*+]|\d+[.)])\s+(?:\[[ xX]?\]\s*)?/;

function minutesIn([, count = "1", unit = "m"]: RegExpExecArray): number {
  const times = /^half/i.test(count) ? 0.5 : Number(count) || COUNTS.indexOf(count.toLowerCase()) + 1;
  return times * (named(MINUTES_IN, unit.charAt(0).toLowerCase()) ?? 1);
}

/** A line that looks some hours ahead must be seen that often, or it misses what falls between two looks. */
function paceOf(line: string): number | undefined {
  const [every, adverb, window] = [EVERY.exec(line), ADVERB.exec(line), WINDOW.exec(line)];
  const stated = every ?? adverb;
  const marked = stated && (stated.index === 0 || /[([]/.test(line.slice(stated.index - 1, stated.index + 1)));
  if (!marked && FORBIDS.test(line)) return undefined;
  if (every) return minutesIn(every);
  if (adverb) return named(MINUTES_IN, adverb[1]?.charAt(0).toLowerCase() ?? "");
  return window && /^h/i.test(window[2] ?? "") ? minutesIn(window) : undefined;
}

export const withoutComments = (markdown: string): string =>
  markdown
    .replace(/<!--.*?-->/gs, "")
    .replace(/\r\n?/g, "\n")
    .trim();

/** The lines of a Markdown checklist that name a pace, quickest first. A line stands for all that is under it. */
export function pacesIn(markdown: string): Pace[] {
  const paces = new Map<number, string[]>();
  let above = "";
  for (const written of withoutComments(markdown).split("\n")) {
    const line = written
      .trim()
      .replace(MARKER, "")
      .replace(/^#+ /, "")
      .replace(/\*\*|__/g, "")
      .replace(/\s+/g, " ");
    const asked = paceOf(line);
    // In a list of tasks, each has its interval on a line of its own.
    const item = /^(interval:|\(?every \S+( \S+)?\)$)/i.test(line) ? above : line;
    if (MARKER.test(written.trim())) above = line;
    if (!asked) continue;
    const minutes = Math.round(Math.min(SLOWEST_MINUTES, Math.max(QUICKEST_MINUTES, asked)));
    paces.set(minutes, [...(paces.get(minutes) ?? []), (item || line).slice(0, ITEM_CHARACTERS)]);
  }
  return [...paces].map(([minutes, items]) => ({ minutes, items })).sort((a, b) => a.minutes - b.minutes);
}

export function signalOf({ minutes }: Pace): string {
  if (minutes % MINUTES_IN.d === 0) return `every_${minutes / MINUTES_IN.d}d`;
  return minutes % MINUTES_IN.h === 0 ? `every_${minutes / MINUTES_IN.h}h` : `every_${minutes}m`;
}

const driveFor = ({ minutes, items }: Pace): Drive => ({
  ...PLAIN_DRIVE,
  // In the last tenth of its wait it joins another wake, which saves one of its own.
  baseMinutes: minutes * 0.9,
  maxMinutes: minutes,
  gapMinutes: 1,
  rides: true,
  paced: true,
  prompt: "These lines of your checklist are due, with all that stands under them.",
  checklist: items,
});

/** Each pace is a drive. One that the owner has made under the same name stands. */
export const withPaces = (drives: DriveTable, paces: Pace[] = []): DriveTable =>
  paces.length === 0
    ? drives
    : { ...Object.fromEntries(paces.map((pace) => [signalOf(pace), driveFor(pace)])), ...drives };

/** Every wake carries it whole, for its rules. Its tasks are for a wake that is a look around, and no narrower call. */
export function checklistInWords(markdown: string, signals: string[], drives: DriveTable): string {
  const looksAround = signals.some((signal) => {
    const drive = named(drives, signal);
    return drive ? !drive.urgent && !drive.check && !drive.paced : signal === "manual";
  });
  const hasPaces = Object.values(drives).some(({ paced }) => paced);
  const tasks = looksAround
    ? `Go through its tasks${hasPaces ? ", but leave those with a pace of their own unless they are named above" : ""}.`
    : "Its tasks can wait, unless they are named above.";
  return `Your owner's checklist follows. Its standing rules hold in every wake. ${tasks}\n\n${markdown}`;
}
