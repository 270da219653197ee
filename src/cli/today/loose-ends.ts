import colors from "picocolors";
import { UsageError } from "../../events/errors.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import type { Learned } from "../../mind/learning/learning.ts";
import type { LooseEnd, LooseEnds } from "../../mind/loose-ends/list.ts";
import { grouped } from "../../mind/loose-ends/shown.ts";
import type { Note } from "../../server/routes/today.ts";
import type { ShownPromise } from "../../server/routes/turns.ts";
import { callDaemon } from "../client.ts";
import { bold, dim, hanging, whereAt } from "../page.ts";
import { oneLine, printable } from "../terminal.ts";
import { endLines } from "./end-lines.ts";
import { pickById, shortId, shortIds } from "./pick.ts";
import { chooseAt, todayPage } from "./today.ts";

const query = (fields: Record<string, string>) => new URLSearchParams(fields).toString();

const openEnds = (q = "") => callDaemon<LooseEnds>("GET", `/api/loose-ends?${query({ q })}`);

/** Insula's own, as one block or none. */
async function followThroughs(zone: string): Promise<string[]> {
  const { items } = await callDaemon<{ items: ShownPromise[] }>("GET", "/api/mind/promises");
  const lines = items.map(({ at, about }) =>
    hanging("  ", 2, `${dateAndTime(Date.parse(at), zone)} · ${oneLine(about, 500)}`),
  );
  return lines.length > 0 ? [[bold("I will follow up"), ...lines].join("\n")] : [];
}

export async function list({ search, json }: { search?: string; json?: boolean }): Promise<void> {
  const found = await openEnds(search);
  if (json) return console.log(JSON.stringify(found));
  const { now, timeZone, proactivity } = await todayPage();
  const [first] = found.items;
  const following = search ? [] : await followThroughs(timeZone);
  if (!first && following.length > 0) return console.log(following.join("\n"));
  if (!first && search) return console.log("No loose end has those words.");
  if (!first && proactivity === "off")
    return console.log('Messages are not being noticed; to change that, run "insula config set proactivity notice".');
  if (!first) return console.log("Nothing is open.");
  const ids = shortIds((search ? await openEnds() : found).items);
  const lines = (end: LooseEnd, id = ids.get(end.id) ?? end.id) =>
    endLines(end, Date.parse(now), timeZone, `  ${colors.cyan(id)}  `, id.length + 4);
  const blocks = grouped(found).map(({ heading, ends }) =>
    [bold(heading), ...ends.flatMap((end) => lines(end))].join("\n"),
  );
  const hint = dim(`Deal with one: insula loose-ends show|done|snooze|wrong|date ${ids.get(first.id)}`);
  console.log([...blocks, ...following, hint].join("\n\n"));
}

const endNamed = async (typed: string) => pickById((await openEnds()).items, typed, "insula loose-ends");
const pathTo = ({ id }: LooseEnd) => `/api/loose-ends/${encodeURIComponent(id)}`;
const pathOf = async (typed: string) => pathTo(await endNamed(typed));

export async function show(typed: string): Promise<void> {
  const end = await endNamed(typed);
  const { items } = await callDaemon<{ items: Note["sources"] }>("GET", `${pathTo(end)}/sources`);
  const { timeZone } = await todayPage();
  const blocks = items.map(({ source, from, title, at, text, marked }) => {
    const head = [from, whereAt({ source, title: title ?? undefined }), dateAndTime(Date.parse(at), timeZone)];
    const [whole, sentence] = [oneLine(text, 2000), oneLine(marked ?? "", 2000)];
    const shown = sentence ? whole.replace(sentence, () => `»${sentence}«`) : whole;
    return `${bold(oneLine(head.filter(Boolean).join(" · ")))}\n${hanging("", 2, shown)}`;
  });
  console.log(blocks.join("\n\n") || "It rests on no message.");
  if (!end.draft) return;
  // Neither wrapped nor indented, so that it can be copied.
  console.log(`\n${bold("A draft reply, not sent")}\n${printable(end.draft.text)}`);
  if (end.draft.mailto) console.log(dim(`\nIn your mail program: ${end.draft.mailto}`));
}

export const choose = async (typed: string, choice: string, duration?: string): Promise<void> =>
  chooseAt(await pathOf(typed), choice, duration);

export async function changeDate(typed: string, date: string, time?: string): Promise<void> {
  console.log((await callDaemon<{ answer: string }>("PATCH", await pathOf(typed), { date, time })).answer);
}

export async function missed(typed: string): Promise<void> {
  const messages = async (fields: Record<string, string>) =>
    (await callDaemon<{ items: { id: string; source: string }[] }>("GET", `/api/messages?${query(fields)}`)).items;
  const byId = typed.trim() ? await messages({ id: typed }) : [];
  const [message, other] = byId.length > 0 || !typed.trim() ? byId : await messages({ q: typed });
  if (!message) throw new UsageError(`No message has the id or the words "${oneLine(typed, 40)}".`);
  if (other) throw new UsageError(`More than one message fits "${oneLine(typed, 40)}". Give more of its words.`);
  const end = await callDaemon<LooseEnd>("POST", "/api/loose-ends", { message: message.id, source: message.source });
  const { now, timeZone } = await todayPage();
  console.log(["It is a loose end now.", ...endLines(end, Date.parse(now), timeZone)].join("\n"));
}

export async function learned({ remove, json }: { remove?: string; json?: boolean }): Promise<void> {
  const { items } = await callDaemon<{ items: Learned[] }>("GET", "/api/lessons");
  if (remove !== undefined) {
    await callDaemon("DELETE", `/api/lessons/${pickById(items, remove, "insula loose-ends learned").id}`);
    return console.log(json ? JSON.stringify({ removed: true }) : "That is unlearned.");
  }
  if (json) return console.log(JSON.stringify({ items }));
  const lines = items.map(({ id, text }) => {
    const short = shortId(id, items);
    return hanging(`${colors.cyan(short)}  `, short.length + 2, oneLine(text, 500));
  });
  console.log(lines.join("\n") || "Nothing yet. I learn from each wrong call, and from each message that I missed.");
}
