import { stableId } from "../../events/stable-id.ts";
import { HOUR } from "../../events/time.ts";
import { type AnalysedMessage, citationOf, type Opening, placeOf } from "../analysed-message.ts";
import type { Evidence, Noticing } from "../noticing.ts";

// A subject that is repeated for ever keeps its first source and its newest.
const MOST_SOURCES = 12;

const evidenceOf = ({ message }: AnalysedMessage, { quote, amount, item }: Opening): Evidence => ({
  ...citationOf(message),
  quote,
  amount,
  item,
});

const changeOf = ({ change, closes }: Opening, wasAt: number | null | undefined): Noticing["change"] =>
  change === "moved" && closes && closes.at < (wasAt ?? 0) ? "earlier" : change;

/** A new subject that rests on this one message. `number` tells it from the message's others. */
export function openSubject(analysed: AnalysedMessage, opening: Opening, number: number): Noticing {
  const { message, known } = analysed;
  const { kind, sure, money, urgent, closes, was } = opening;
  const id = stableId(kind, message.source, message.id, number);
  return {
    id,
    kind,
    subject: id,
    sources: [evidenceOf(analysed, opening)],
    place: placeOf(message),
    arrivedAt: message.at,
    newestAt: message.at,
    closesAt: closes?.at ?? null,
    allDay: closes?.allDay,
    sure,
    news: 0,
    money,
    urgent,
    known,
    change: changeOf(opening, was?.allDay ? undefined : was?.at),
  };
}

const citing = ({ sources }: Noticing, evidence: Evidence): Evidence[] =>
  sources.length < MOST_SOURCES ? [...sources, evidence] : [...sources.slice(0, 1), ...sources.slice(2), evidence];

/** Check-in, boarding and departure are one close, and so are a day and a time on it. */
export function sameClose({ kind, closesAt, allDay }: Noticing, { closes }: Opening): boolean {
  if (!closes || closesAt === null) return false;
  const gap = closesAt - closes.at;
  if (closes.allDay !== Boolean(allDay)) return (allDay ? gap : -gap) >= 0 && Math.abs(gap) < 24 * HOUR;
  return Math.abs(gap) <= (kind === "travel" ? 3 * HOUR : 0);
}

/** A kind that says more takes the place of one that says less. */
const RANKS: Noticing["kind"][] = [
  "promise",
  "awaiting",
  "waiting",
  "account",
  "deadline",
  "conflict",
  "household",
  "travel",
];

/** A subject, after a later message repeats or changes it. */
export function continueSubject(noticing: Noticing, analysed: AnalysedMessage, opening: Opening): Noticing {
  const { closes, change, urgent } = opening;
  const { at, fromOwner } = analysed.message;
  const isOverdue = opening.kind === "account" && (noticing.closesAt ?? Infinity) <= at;
  const stands = !isOverdue && (!closes || (change !== "moved" && sameClose(noticing, opening)));
  const isSharper = closes && !closes.allDay && (noticing.allDay || closes.at < (noticing.closesAt ?? 0));
  const close = stands && !isSharper ? noticing : { closesAt: closes?.at ?? null, allDay: closes?.allDay };
  const moves = !stands && close.closesAt !== noticing.closesAt;
  const nowChange = changeOf(
    { ...opening, change: change ?? (moves && noticing.closesAt ? "moved" : undefined) },
    noticing.closesAt,
  );
  const isCalledOff = change === "cancelled" && noticing.change !== "cancelled";
  const isNews = moves || isCalledOff || (Boolean(urgent) && !noticing.urgent);
  return {
    ...noticing,
    kind: isOverdue || RANKS.indexOf(opening.kind) > RANKS.indexOf(noticing.kind) ? opening.kind : noticing.kind,
    sources: citing(noticing, evidenceOf(analysed, opening)),
    newestAt: at,
    closesAt: urgent ? null : close.closesAt,
    allDay: !urgent && close.allDay,
    sure: Math.max(noticing.sure, opening.sure),
    // What the owner says themselves is no news to them.
    news: noticing.news + Number(isNews && !fromOwner),
    money: noticing.money || opening.money,
    urgent: noticing.urgent || urgent,
    change: isNews ? nowChange : noticing.change,
    wording: undefined,
  };
}
