import { counted } from "../../events/counted.ts";
import type { Replayed } from "../../run/replay/replayed.ts";
import { inDollars } from "../budget.ts";
import { bold, dim, hanging } from "../page.ts";

const INDENT = 10;

/** "3 (2 note, 1 push)", the commonest first. */
function brokenDown(names: string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const parts = [...counts]
    .sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1))
    .map(([name, count]) => `${count} ${name}`);
  return names.length === 0 ? "nothing" : `${names.length.toLocaleString("en-US")} (${parts.join(", ")})`;
}

export function totals(replayed: Replayed): string {
  const { messages, entries, skipped, noticings, words, signals, wakes, proactivity, identities, zone } = replayed;
  const untold = noticings
    .filter(({ decisions }) => decisions.every(({ action }) => action === "silent" || action === "hold"))
    .flatMap(({ decisions }) => decisions.slice(-1));
  const rulesThat = (action: string) => untold.filter((decision) => decision.action === action).map(({ rule }) => rule);
  const held = rulesThat("hold");
  const stopped = replayed.thoughts.flatMap(({ whatIDid }) => whatIDid.filter((line) => line.startsWith("Stopped:")));
  const calendar = entries > 0 && counted(entries, "calendar event");
  const read = [(messages > 0 || !calendar) && counted(messages, "message"), calendar].filter(Boolean).join(" and ");
  const lines = {
    Read: `${read}${skipped ? `, ${skipped} skipped` : ""}, as ${identities[0] ?? "nobody in particular"} in ${zone}`,
    Noticed:
      proactivity === "off"
        ? "nothing: proactivity is off"
        : brokenDown(noticings.map(({ kind, asked }) => (asked ? "asked for" : kind))),
    Told:
      brokenDown(words.map(({ via }) => via)) +
      (proactivity === "shadow" ? "; in shadow, a noticing is never told" : ""),
    Silent: brokenDown(rulesThat("silent")),
    Held: held.length > 0 && `${brokenDown(held)} when the replay ended`,
    Model: replayed.modelCalls > 0 && `${counted(replayed.modelCalls, "call")}, for ${inDollars(replayed.costUsd)}`,
    Stopped: stopped.length > 0 && `${counted(stopped.length, "turn")} ended early. ${stopped.at(-1)}`,
    Woke: wakes > 0 && `the agent ${counted(wakes, "time")}, for ${counted(signals.length, "signal")}`,
  };
  const rows = Object.entries(lines).flatMap(([label, text]) =>
    text ? hanging(bold(label.padEnd(INDENT)), INDENT, text) : [],
  );
  return rows.join("\n");
}

/** `explain` is left out by a command that has no such flag. */
export function summary(replayed: Replayed, { explain }: { explain?: boolean }): string {
  const hint = explain
    ? "--explain ID accounts for one message."
    : "--explain shows every decision, and --explain ID one message's.";
  const but = replayed.modelCalls > 0 ? ", but to the model," : "";
  return [totals(replayed), "", dim(`Nothing was sent${but} or kept.${explain === undefined ? "" : ` ${hint}`}`)].join(
    "\n",
  );
}
