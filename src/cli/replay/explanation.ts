import { dateAndTime } from "../../events/time-in-words.ts";
import { type Citation, sameSource } from "../../noticing/noticing.ts";
import type { Replayed } from "../../run/replay/replayed.ts";
import { oneLine } from "../terminal.ts";
import { bold, dim, hanging, inColourOf, whereAt } from "./page.ts";

type Explained = NonNullable<Replayed["explained"]>[number];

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
  ].join("\n\n");
}

/** Answers "why did it say nothing about this message?". */
export const explanation = (replayed: Replayed): string =>
  (replayed.explained ?? []).map((message) => account(message, replayed)).join("\n\n");
