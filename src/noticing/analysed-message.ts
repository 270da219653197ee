import type { Message } from "../events/event.ts";
import { handleOf, isOwner, type Owner } from "../events/people.ts";
import { DAY } from "../events/time.ts";
import {
  chanceOf,
  type Finding,
  type Findings,
  type FoundTime,
  inHundredths,
  type Label,
} from "../extraction/findings.ts";
import { FORWARDED, partOf, type Span } from "../extraction/span.ts";
import type { Citation, Evidence, Noticing, Place, When } from "./noticing.ts";

/** A message with its findings, and all else that linking may know of it. */
export interface AnalysedMessage {
  message: Message & { fromOwner: boolean; secrets?: string[]; contacts?: string[] };
  findings: Findings;
  /** The sender is a contact, or the owner has written to them. */
  known: boolean;
  zone: string;
  /** The owner forwarded it to themselves, and `message` stands as its first sender's. */
  toSelf?: boolean;
}

/** A mail that the owner forwarded only to themselves, as if its first sender had sent it here. */
export function asFirstSent<Stored extends AnalysedMessage["message"]>(
  message: Stored,
  owner: Owner,
): Stored | undefined {
  const { fromOwner, forwarded, to = [], cc = [] } = message;
  const isToSelf = fromOwner && to.length > 0 && [...to, ...cc].every((who) => isOwner(owner, who));
  if (!isToSelf || !forwarded?.from || isOwner(owner, forwarded.from)) return undefined;
  return { ...message, fromOwner: false, from: forwarded.from, fromName: forwarded.fromName };
}

export const isOwnersWords = (message: AnalysedMessage["message"], quote: Span | undefined): boolean =>
  message.fromOwner && quote?.part !== FORWARDED;

/** What a message would open by itself, before it is set beside what is open already. */
export interface Opening
  extends Pick<Noticing, "kind" | "sure" | "money" | "urgent" | "change">,
    Pick<Evidence, "quote" | "amount" | "item"> {
  closes?: When;
  /** The time that a change replaces. */
  was?: When;
}

export const LIKELY = 0.5;
const LONGEST_QUOTE = 260;

export const citationOf = ({ source, id }: Citation): Citation => ({ source, id });

/** Where a weekday does not fit its date, the earlier of the two is the safe one. */
export const whenOf = ({
  at,
  minute,
  day,
  otherDay = day,
}: Pick<FoundTime, "at" | "minute" | "day" | "otherDay">): When => ({
  at: at + Math.min(0, otherDay - day) * DAY,
  allDay: minute === undefined,
});

export function placeOf(message: AnalysedMessage["message"]): Place {
  const { source, thread, threadName, subject, group = false, fromOwner, from, fromName, to, contacts } = message;
  const chatName = source === "mail" || group ? undefined : threadName;
  const [person, personName] = fromOwner
    ? [to?.[0] ?? threadName ?? thread, contacts?.[0] ?? chatName]
    : [from, fromName ?? chatName];
  return { source, thread, title: subject ?? threadName, person, personName, group };
}

const MOST_RECIPIENTS = 8;

/** The addresses, numbers and names of whoever is on the other side of a message. */
export function partiesTo(message: AnalysedMessage["message"]): string[] {
  const { fromOwner, to = [], cc = [], contacts = [] } = message;
  const { person, personName } = placeOf(message);
  const others = fromOwner ? [...to, ...cc].slice(0, MOST_RECIPIENTS).concat(contacts) : [];
  return [...new Set([person, ...(personName ? [personName] : []), ...others].map(handleOf))];
}

export const isWith = ({ person, personName = person }: Place, parties: readonly string[]): boolean =>
  parties.includes(handleOf(person)) || parties.includes(handleOf(personName));

export const surest = (sentences: readonly Finding[], ...labels: Label[]): Finding | undefined =>
  sentences.toSorted((a, b) => chanceOf(b, ...labels) - chanceOf(a, ...labels))[0];

/** The chance of a label in a whole message. A second sentence that has it counts for half, as it is no new witness. */
export function pooled(sentences: readonly Finding[], ...labels: Label[]): number {
  const [best = 0, next = 0] = sentences.map((one) => chanceOf(one, ...labels)).sort((a, b) => b - a);
  return inHundredths(best + ((1 - best) * next) / 2);
}

export const labelled = (sentences: readonly Finding[], least: number, ...labels: Label[]): Finding[] =>
  sentences.filter((sentence) => chanceOf(sentence, ...labels) >= least);

/** A sentence, whole, with as many of its neighbours among `others` as a short quote has room for. */
export function quoteAround(message: Message, sentence: Span, others: readonly Span[]): Span {
  const { part } = sentence;
  const text = partOf(message, part);
  let { start, end } = sentence;
  const nearestFirst = others
    .filter((other) => other.part === part)
    .toSorted((a, b) => Math.abs(a.start - sentence.start) - Math.abs(b.start - sentence.start));
  for (const other of nearestFirst) {
    const between = other.start >= end ? text.slice(end, other.start) : text.slice(other.end, start);
    const wider = { start: Math.min(start, other.start), end: Math.max(end, other.end) };
    if (between.trim() === "" && wider.end - wider.start <= LONGEST_QUOTE) ({ start, end } = wider);
  }
  return { part, start, end };
}

/** Where a time stands. */
export interface TimeInSentence {
  sentence: Finding;
  time: FoundTime;
}

const likeliestRole = ({ roles: { limit, at, old } }: FoundTime) => {
  if (limit + at + old < 0.35) return undefined;
  return old > limit + at ? "old" : limit >= at ? "limit" : "at";
};

/** The times in some sentences that have one of these roles, earliest first. */
export const timesOf = (sentences: readonly Finding[], ...roles: (keyof FoundTime["roles"])[]): TimeInSentence[] =>
  sentences
    .flatMap((sentence) => sentence.times.map((time) => ({ sentence, time })))
    .filter(({ time }) => roles.some((role) => role === likeliestRole(time)))
    .sort((a, b) => a.time.at - b.time.at);
