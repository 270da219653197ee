import { dateAndTime } from "../../events/time-in-words.ts";
import { tellingInWords, whenInWords, whoOf } from "../../mind/loose-ends/in-words.ts";
import type { LooseEnd } from "../../mind/loose-ends/list.ts";
import { quotedSentence } from "../../mind/loose-ends/shown.ts";
import { dim, hanging } from "../page.ts";
import { oneLine } from "../terminal.ts";

export const quoteOf = (end: LooseEnd): string => quotedSentence(end, (text) => oneLine(text, 400));

/** A loose end's lines in a terminal, after a lead of so many columns. */
export function endLines(end: LooseEnd, now: number, zone: string, lead = "  ", indent = lead.length): string[] {
  const snoozed = end.snoozedUntil && `snoozed until ${dateAndTime(Date.parse(end.snoozedUntil), zone)}`;
  return [
    hanging(lead, indent, [whenInWords(end, now, zone), whoOf(end), end.amount].filter(Boolean).join(" · ")),
    hanging("", indent, quoteOf(end)),
    hanging(
      "",
      indent,
      [end.kind, snoozed, tellingInWords(end, zone), end.draft && "has a draft reply"].filter(Boolean).join(" · "),
      dim,
    ),
  ];
}
