import colors from "picocolors";
import { UsageError } from "../../events/errors.ts";
import { clockFace, wallTime } from "../../events/time.ts";
import { dateAndTime, longDate, shortDate } from "../../events/time-in-words.ts";
import type { Undoable } from "../../mind/choices/undo.ts";
import type { ShownInstruction } from "../../mind/instructions/instructions.ts";
import type { TodayPage } from "../../server/routes/today.ts";
import { callDaemon } from "../client.ts";
import { hoursIn } from "../daemon/steering.ts";
import { bold, dim, hanging, whereAt } from "../page.ts";
import { oneLine } from "../terminal.ts";
import { pickById, shortId } from "./pick.ts";

type Note = TodayPage["notes"][number];

const HEADINGS: Record<Note["urgency"], string> = {
  now: "Now",
  soon: "Within a day",
  open: "When you can",
  passed: "Past its time",
};

const WHY_EMPTY: Record<string, string> = {
  off: 'No notes. Messages are not being noticed; to change that, run "insula config set proactivity notice".',
  shadow: "No notes. Insula is in shadow, where it decides but says nothing.",
  notice: "Nothing needs you.",
};

export const todayPage = () => callDaemon<TodayPage>("GET", "/api/today");

/** A note and its later push are one line. */
const allOn = ({ pushed, notes }: TodayPage): Note[] => [
  ...pushed,
  ...notes.filter(({ noticing }) => noticing === null || !pushed.some((push) => push.noticing === noticing)),
];

function noteLines(note: Note, all: Note[], zone: string): string[] {
  const id = shortId(note.id, all);
  const indent = id.length + 4;
  const [first = "", ...rest] = note.text.split("\n").filter((line) => line.trim());
  const sources = note.sources.map(({ source, title, from, at, text }) => {
    const quoted = note.line && oneLine(text).includes(oneLine(note.line, 60).replace(/…$/, "")) ? note.line : text;
    const where = [from, whereAt({ source, title: title ?? undefined }), dateAndTime(Date.parse(at), zone)];
    return `${where.filter(Boolean).join(" · ")}: “${oneLine(quoted, 160)}”`;
  });
  return [
    hanging(`  ${colors.cyan(id)}  `, indent, first),
    ...rest.map((line) => hanging("", indent, line)),
    ...(sources.length > 0 ? sources : [dateAndTime(Date.parse(note.at), zone)]).map((line) =>
      hanging("", indent, line, dim),
    ),
  ];
}

export function doseLines({ doses, timeZone, now }: TodayPage): string[] {
  const local = (at: string) => wallTime(Date.parse(at), timeZone);
  const face = (at: string) => clockFace(local(at).minute);
  return doses.map(({ at, title, state, loggedAt, watched }) => {
    const style = !watched ? dim : state === "late" ? colors.red : state === "due" ? colors.yellow : dim;
    const stands = loggedAt ? `${state} at ${face(loggedAt)}` : watched ? state : "not logged";
    const day = local(at).day === local(now).day ? "" : ` (${shortDate(local(at).day)})`;
    return `  ${face(at)}  ${oneLine(title)}${day}  ${style(stands)}`;
  });
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const page = await todayPage();
  if (json) return console.log(JSON.stringify(page));
  const all = allOn(page);
  const groups = Object.entries(HEADINGS).map(([urgency, heading]) => [
    bold(heading),
    ...all.filter((note) => note.urgency === urgency).flatMap((note) => noteLines(note, all, page.timeZone)),
  ]);
  const blocks = [
    bold(longDate(wallTime(Date.parse(page.now), page.timeZone).day)),
    all.length === 0 && WHY_EMPTY[page.proactivity],
    ...[...groups, [bold("Doses"), ...doseLines(page)]].map((lines) => lines.length > 1 && lines.join("\n")),
    all[0] && dim(`Deal with one: insula today done|snooze|wrong|leave ${shortId(all[0].id, all)}`),
  ];
  console.log(blocks.filter(Boolean).join("\n\n"));
}

const pathOf = async (typed: string) => `/api/today/${pickById(allOn(await todayPage()), typed, "insula today").id}`;

export async function chooseAt(path: string, choice: string, duration?: string): Promise<void> {
  const minutes = duration === undefined ? undefined : hoursIn(duration) * 60;
  console.log((await callDaemon<{ answer: string }>("POST", path, { choice, minutes })).answer);
}

export const choose = async (id: string, choice: string, duration?: string): Promise<void> =>
  chooseAt(await pathOf(id), choice, duration);

/** What was dealt with is in no list any more, so its id is looked up among the choices. */
export async function undo(typed?: string): Promise<void> {
  const { items } = await callDaemon<{ items: Undoable[] }>("GET", "/api/choices?limit=1000");
  const made = items.find(
    ({ id, word }) => typed === undefined || [id, word].some((one) => typed && one?.startsWith(typed)),
  );
  if (!made)
    throw new UsageError(`There is nothing to undo${typed === undefined ? "" : ` on "${oneLine(typed, 40)}"`}.`);
  console.log(hanging("", 0, oneLine(made.text), dim));
  await chooseAt(`/api/loose-ends/${encodeURIComponent(made.id)}`, "undo");
}

export async function leave(id: string, { chat }: { chat?: boolean }): Promise<void> {
  const made = await callDaemon<ShownInstruction>("POST", `${await pathOf(id)}/leave-alone`, {
    what: chat ? "chat" : "sender",
  });
  console.log(`${oneLine(made.understood)}\n${dim(`To undo that: insula instruct --remove ${made.id.slice(0, 6)}`)}`);
}
