import { dateAndTime, dayOrTime } from "../../events/time-in-words.ts";
import { shortened } from "../../noticing/wording.ts";
import type { LooseEnd, LooseEnds } from "./list.ts";
import { grouped, listedOnly, quotedSentence } from "./shown.ts";

const MOST_QUOTED = 200;

export function whenInWords({ closesAt, allDay }: LooseEnd, now: number, zone: string): string | undefined {
  if (closesAt === null) return undefined;
  const at = Date.parse(closesAt);
  return `${at <= now ? "was due " : ""}${dayOrTime({ at, allDay }, zone)}`;
}

export const whoOf = ({ who, fromOwner }: LooseEnd): string => (fromOwner ? `You, to ${who}` : who);

/** What Insula has said of it, or means to. */
export function tellingInWords({ speaks, toldAt, veto }: LooseEnd, zone: string): string {
  if (speaks) return `a ${speaks.via} on ${dateAndTime(Date.parse(speaks.at), zone)}`;
  return toldAt ? `told on ${dateAndTime(Date.parse(toldAt), zone)}` : listedOnly(veto);
}

/** A line's wordings, from the fullest to one that is fit for any lock screen. */
export type Wordings = [string, ...string[]];

function wordingsOf(end: LooseEnd, now: number, zone: string): Wordings {
  const when = whenInWords(end, now, zone);
  const line = (...parts: unknown[]) => `- ${[when, ...parts].filter(Boolean).join(" · ")}`;
  return [
    `${line(whoOf(end), end.amount)}: ${quotedSentence(end, (text) => shortened(text, MOST_QUOTED))}`,
    line(whoOf(end), "the rest is in the app"),
    line("something private, which is in the app"),
  ];
}

/** The list as the lines of a message, under its headings. There are none when nothing is open. */
export const listInWords = (list: LooseEnds, now: number, zone: string): Wordings[] =>
  grouped(list).flatMap(({ heading, ends, more }): Wordings[] => [
    [`${heading}:`],
    ...ends.map((end) => wordingsOf(end, now, zone)),
    ...(more > 0 ? [[`- and ${more} more in the app`] as Wordings] : []),
  ]);

export const inFull = (lines: Wordings[]): string => lines.map(([fullest]) => fullest).join("\n");
