import { dateAndTime, dayOrTime } from "../../events/time-in-words.ts";
import { type ShownFindings, shownFindings } from "../../extraction/shown.ts";
import { type Citation, sameSource } from "../../noticing/noticing.ts";
import type { Replayed } from "../../run/replay/replayed.ts";
import { bold, dim, hanging, inColourOf, whereAt } from "../page.ts";
import { oneLine } from "../terminal.ts";

type Explained = NonNullable<Replayed["explained"]>[number];

const chances = (some: ShownFindings["sender"]) =>
  some.map(({ name, chance }) => `${name} ${Math.round(chance * 100)}%`).join(", ");

function found({ sender, sentences }: ShownFindings, zone: string): string {
  const lines = sentences.flatMap(({ text, labels, times, sums }) => [
    hanging("  ", 3, `“${oneLine(text, 400)}”`),
    ...[
      chances(labels),
      ...times.map(
        ({ text, at, allDay, roles }) =>
          `${oneLine(text)} is ${dayOrTime({ at: Date.parse(at), allDay }, zone)}: ${chances(roles) || "idle"}`,
      ),
      ...sums.map(({ text, owed }) => `${oneLine(text)}: ${chances([{ name: "owed", chance: owed }])}`),
    ]
      .filter(Boolean)
      .map((line) => hanging("    ", 4, line, dim)),
  ]);
  return [...(sender.length > 0 ? [`${bold("sender")}  ${chances(sender)}`] : []), ...lines].join("\n");
}

function account(message: Explained, { noticings, zone, proactivity }: Replayed): string {
  const isThis = (cited: Citation) => sameSource(cited, message);
  const unread =
    proactivity === "off"
      ? "Proactivity is off, so it was stored and not read."
      : "It came before --from, so it is history: stored, never noticed.";
  const who = message.fromOwner ? "You" : oneLine(message.fromName ?? message.from, 60);
  const place = whereAt({ source: message.source, title: message.subject ?? message.threadName });
  const related = noticings.filter(({ sources, settled }) => sources.some(isThis) || (settled && isThis(settled.by)));
  return [
    `${bold(who)} · ${place} · ${dateAndTime(message.at, zone)}\n${hanging("", 2, `“${oneLine(message.text, 400)}”`, dim)}`,
    hanging("", 0, message.remark ?? unread),
    message.findings && found(shownFindings(message, message.findings), zone),
    ...related.map(({ kind, claim, decisions }) =>
      [
        hanging(bold(`${kind}  `), kind.length + 2, claim),
        ...decisions.map(({ at, action, rule, reason }) =>
          hanging(
            `  ${dateAndTime(at, zone).padEnd(19)}${inColourOf(action)(action.padEnd(8))}`,
            29,
            `${rule}: ${reason}`,
          ),
        ),
      ].join("\n"),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Answers "why did it say nothing about this message?". */
export const explanation = (replayed: Replayed): string =>
  (replayed.explained ?? []).map((message) => account(message, replayed)).join("\n\n");
