import { counted } from "../../events/counted.ts";
import { dateAndTime } from "../../events/time-in-words.ts";
import type { SpendReport } from "../../mind/spend/report.ts";
import type { Offer } from "../../mind/tools/offers.ts";
import type { lastTurns } from "../../mind/turns/views.ts";
import type { DriveStatus } from "../../mind/waking/views.ts";
import { inDollars } from "../budget.ts";
import { callDaemon } from "../client.ts";
import { bold, dim, hanging } from "../page.ts";
import { oneLine, printable } from "../terminal.ts";

const INDENT = 18;

interface Flags {
  json?: boolean;
}

interface Thought {
  id: string;
  at: string;
  wake: string;
  whyILooked: string;
  whatINoticed: string;
  whatIDid: string[];
  why: string;
  reached: boolean;
  verdict: string | null;
}

const row = (label: string, text: string) => hanging(dim(`  ${label}`.padEnd(INDENT)), INDENT, text);

/** Fetches a list and prints it, oldest first, so that the newest is by the prompt. */
async function list<Item>(
  path: string,
  { json }: Flags,
  empty: string,
  show: (item: Item, when: (at: string) => string) => string[],
) {
  const answer = await callDaemon<{ items: Item[] }>("GET", path);
  if (json) return console.log(JSON.stringify(answer));
  const { time_zone } = await callDaemon<DriveStatus>("GET", "/api/drives");
  const when = (at: string) => dateAndTime(Date.parse(at), time_zone);
  console.log(
    answer.items
      .toReversed()
      .map((item) => show(item, when).join("\n"))
      .join("\n\n") || empty,
  );
}

const wakes = (flags: Flags & { limit: number }) =>
  list<Awaited<ReturnType<typeof lastTurns>>[number]>(
    `/api/mind/wakes?limit=${flags.limit}`,
    flags,
    "No turn has been taken yet.",
    (turn, when) => [
      `${bold(when(turn.at))}  ${turn.wake}, ${turn.state}, ${counted(turn.calls, "call")}, ${inDollars(turn.usd)}  ${dim(turn.id)}`,
      row("Why I looked", turn.whyILooked),
      ...turn.did.map((line, index) => row(index === 0 ? "What I did" : "", line)),
    ],
  );

export function thoughts(flags: Flags & { limit: number; wakes?: boolean }): Promise<void> {
  if (flags.wakes) return wakes(flags);
  const empty =
    "The journal is empty: Insula has not yet said or committed to anything. --wakes lists its silent turns.";
  return list<Thought>(`/api/mind/thoughts?limit=${flags.limit}`, flags, empty, (thought, when) => [
    `${bold(when(thought.at))}  ${thought.wake}${thought.reached ? ", reached someone" : ""}  ${dim(thought.id)}`,
    row("Why I looked", thought.whyILooked),
    row("What I noticed", thought.whatINoticed),
    ...(thought.whatIDid.length > 0 ? thought.whatIDid : ["Nothing."]).map((line, index) =>
      row(index === 0 ? "What I did" : "", line),
    ),
    row("Why", thought.why),
    row(
      "Right call?",
      thought.verdict
        ? thought.verdict === "right_call"
          ? "Yes."
          : "No."
        : `insula thoughts right|wrong ${thought.id}`,
    ),
  ]);
}

export async function judge(id: string, verdict: "right" | "wrong"): Promise<void> {
  await callDaemon("POST", "/api/mind/verdict", { id, verdict: `${verdict}_call` });
  console.log(`Marked as the ${verdict} call.`);
}

export async function spend({ days, json }: Flags & { days: number }): Promise<void> {
  const report = await callDaemon<SpendReport>("GET", `/api/mind/spend?days=${days}`);
  if (json) return console.log(JSON.stringify(report));
  const { model, noticerModel, dailyCapUsd, spentTodayUsd, items } = report;
  if (!model && !noticerModel && items.length === 0) return console.log("No model is set, so nothing is spent.");
  console.log(`Today: ${inDollars(spentTodayUsd)} of ${inDollars(dailyCapUsd)}.`);
  if (items.length === 0) return;
  const line = (date: string, reason: string, name: string, ...cells: (string | number)[]) =>
    `${date.padEnd(12)}${reason.padEnd(16)}${cells.map((cell) => cell.toLocaleString("en-US").padStart(11)).join("")}  ${name}`.trimEnd();
  console.log(`\n${dim(line("Date", "For", "Model", "Calls", "Tokens in", "Cached", "Out", "Cost"))}`);
  for (const item of items)
    console.log(
      line(
        item.date,
        item.reason,
        oneLine(item.model),
        item.calls,
        item.inputTokens,
        item.cachedTokens,
        item.outputTokens,
        inDollars(item.usd),
      ),
    );
  const sum = (field: "usd" | "unsettledCalls") => items.reduce((total, item) => total + item[field], 0);
  const unsettled =
    sum("unsettledCalls") > 0
      ? ` That counts ${counted(sum("unsettledCalls"), "call")} of unknown cost at the worst case.`
      : "";
  console.log(`\n${inDollars(sum("usd"))} in the last ${counted(days, "day")}.${unsettled}`);
}

export const offers = (flags: Flags) =>
  list<Offer>("/api/offers?limit=20", flags, "Nothing waits for your tap.", ({ id, at, text, state, result }, when) => [
    `${bold(when(at))}  ${state}  ${dim(id)}`,
    row("Offer", text),
    ...(result ? [row("Result", result)] : []),
    ...(state === "open" ? [row("Answer", `insula offers accept|decline ${id}`)] : []),
  ]);

export async function answerOffer(id: string, choice: "accept" | "decline"): Promise<void> {
  await callDaemon("POST", `/api/offers/${encodeURIComponent(id)}`, { choice });
  console.log(choice === "accept" ? 'Accepted. "insula offers" shows how it went.' : "Declined. Nothing was done.");
}

export async function memories(words: string[], flags: Flags & { kind?: string }): Promise<void> {
  const query = new URLSearchParams({
    ...(words.length > 0 && { q: words.join(" ") }),
    ...(flags.kind && { kind: flags.kind }),
  });
  const state = !flags.json && query.size === 0 && (await callDaemon<{ text: string }>("GET", "/api/mind/state")).text;
  if (state) console.log(`${bold("How things stand")}\n${printable(state)}\n`);
  type Memory = { id: string; at: string; kind: string; text: string; source: string; closed: boolean };
  await list<Memory>(
    `/api/memories?${query}`,
    flags,
    query.size > 0 ? "No memory matches." : "Nothing is remembered yet.",
    (memory, when) => [
      `${bold(when(memory.at))}  ${memory.kind}${memory.closed ? ", closed" : ""} (${oneLine(memory.source, 50)})  ${dim(memory.id)}`,
      hanging("", 2, memory.text),
    ],
  );
}

export async function forget(id: string): Promise<void> {
  await callDaemon("DELETE", `/api/memories/${encodeURIComponent(id)}`);
  console.log("Forgotten.");
}
