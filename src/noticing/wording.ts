import type { CalendarEntry } from "../events/event.ts";
import { dayOrTime } from "../events/time-in-words.ts";
import { sentencesOf } from "../extraction/sentences.ts";
import { overlap, partOf, SUBJECT, wordsAt } from "../extraction/span.ts";
import { type AnalysedMessage, isOwnersWords, placeOf } from "./analysed-message.ts";
import { type Evidence, type Noticing, type Place, sameSource } from "./noticing.ts";

type Message = AnalysedMessage["message"];

/** What a noticing's source is, or undefined once it is past keeping. */
export type Cited = Message | CalendarEntry | undefined;

export interface Wording {
  /** Who, what, when and how much, with the sender's own sentence. */
  claim: string;
  /** That sentence alone, or the facts that stand in for it. */
  line: string;
  /** As the sender wrote it. */
  amount?: string;
}

/** One line, cut at a word. */
export function shortened(text: string, most: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (line.length <= most) return line;
  const cut = line.slice(0, most).replace(/\s+\S*$|[\uD800-\uDBFF]$/, "");
  return `${cut.replace(/[,;:]$/, "")}…`;
}

export function nameAt({ person, personName }: Pick<Place, "person" | "personName">): string {
  const guessed = /^([a-z]{2,})[._]([a-z]{2,})@/i
    .exec(person)
    ?.slice(1)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return shortened(personName ?? guessed?.join(" ") ?? person, 40);
}

const A_ROW = /^[^.?!:]{1,32}: /;

/** A table's rows are set apart, and say little without the mail's subject. */
function quoteOf(message: Message, { part, start, end }: NonNullable<Evidence["quote"]>): string {
  const whole = partOf(message, part);
  const text = whole.slice(start, end);
  const within = sentencesOf(whole, message.source === "mail").filter((one) => overlap(one, { start, end }));
  const pieces = (within.length > 0 ? within : [{ start, end }]).map((one) =>
    shortened(whole.slice(Math.max(start, one.start), Math.min(end, one.end)), 420),
  );
  const heading = part !== SUBJECT && message.subject && A_ROW.test(text) ? [shortened(message.subject, 80)] : [];
  return [...heading, ...pieces]
    .reduce((line, piece) => `${line}${/[.?!…,]$/.test(line) ? "" : " ·"} ${piece}`, "")
    .replace(/^ ·? ?/, "");
}

function factsOf(message: Message, { list, index }: NonNullable<Evidence["item"]>): string {
  const named = list === "bills" ? undefined : message[list]?.[index]?.title;
  return shortened(named ?? message.subject ?? "", 120);
}

function lineOf(cited: Cited, { quote, item }: Evidence): string {
  if (!cited) return "";
  if (cited.type === "calendar") return shortened(cited.title, 80);
  return quote ? quoteOf(cited, quote) : item ? factsOf(cited, item) : "";
}

function amountOf(cited: Cited, { amount, item }: Evidence): string | undefined {
  if (cited?.type !== "message") return undefined;
  return item?.list === "bills" ? cited.bills?.[item.index]?.amount : amount && wordsAt(cited, amount);
}

interface Facts {
  who: string;
  when?: string;
  amount?: string;
  /** The owner wrote the sentence. */
  isOwn: boolean;
}

const after = (word: string, text: string | undefined) => (text ? `${word}${text}` : "");

function leadOf({ kind, change, urgent, money, asked }: Noticing, { who, when, amount, isOwn }: Facts): string {
  if (asked === "relay") return `${who} wrote`;
  const sum = after(", ", amount);
  switch (kind) {
    case "deadline":
      if (isOwn) return `You promised ${who} by ${when}${sum}`;
      return money && amount ? `${who}: ${amount} is due ${when}` : `${who}: due ${when}${sum}`;
    case "account":
      return `${who} needs you to act${sum}`;
    case "waiting":
      return `${who} is waiting for you${after(", before ", when)}${sum}`;
    case "promise":
      return `You promised ${who}${sum}`;
    case "awaiting":
      return `You are waiting on ${who}${after(", due ", when)}${sum}`;
    case "household":
      return urgent ? `${who} needs you now` : `${who} needs you${after(": ", when)}`;
    case "travel":
      if (change === "cancelled") return `${who}: your trip${after(" on ", when)} is cancelled`;
      return change
        ? `${who}: your trip has changed${after(", now ", when)}`
        : `${who}: your trip needs you by ${when}`;
    default:
      return `${who} has ${change === "cancelled" ? "cancelled" : "changed"} a plan of yours`;
  }
}

function secretClaim({ place }: Noticing, cited: Cited): string {
  const [kind = "secret"] = (cited?.type === "message" && cited.secrets) || [];
  const whom = place.group ? shortened(place.title ?? "a group", 40) : nameAt(place);
  const advice = kind === "card number" ? "delete it there, and watch the card" : "delete it there, or change it";
  return `You sent a ${kind} to ${whom}. You may want to ${advice}.`;
}

/** Each side of a conflict: who says which time, in their own words. */
function twoSides(
  { sources, doubleBooked, place }: Noticing,
  cited: readonly Cited[],
  zone: string,
): string | undefined {
  const sides = sources.flatMap((evidence, index) => {
    const source = cited[index];
    if (!evidence.says || !source) return [];
    const [when, line] = [dayOrTime(evidence.says, zone), lineOf(source, evidence)];
    if (source.type === "calendar") return `Your calendar has “${line}” on ${when}.`;
    const who = nameAt(placeOf(source));
    return `${source.fromOwner ? `You told ${who}` : `${who} says`} ${when}${line ? `: “${line}”` : "."}`;
  });
  if (sides.length < 2) return undefined;
  const dated = sources.filter(({ says }) => says);
  const [one, other] = dated.map(({ says }) => says && dayOrTime(says, zone));
  if (dated.every((evidence) => dated[0] && sameSource(evidence, dated[0])))
    return `A plan with ${nameAt(place)} names two days: its date is ${one}, and its weekday ${other}.`;
  return [doubleBooked ? "You are double-booked." : "Two times for one event.", ...sides.slice(-2).reverse()].join(" ");
}

/** The source that a noticing's words quote, with that quote and the amount. */
export function restsOn(noticing: Noticing, cited: readonly Cited[]) {
  const { kind, sources, news, wording } = noticing;
  const said = sources.map((evidence, index) => ({
    evidence,
    source: cited[index],
    line: lineOf(cited[index], evidence),
  }));
  const fromMessages = said.filter(({ source, line }) => line && source?.type === "message");
  // "Any news?" or "will do" says less than what it follows, so only news takes the first sentence's place.
  const isNewer = news > 0 || kind === "conflict" || kind === "travel" || kind === "household";
  const quoted = (isNewer ? fromMessages.at(-1) : fromMessages[0]) ?? said.at(-1);
  const amount = said.map(({ source, evidence }) => amountOf(source, evidence)).findLast(Boolean);
  return { ...quoted, line: quoted?.line || wording || "", amount };
}

/** A noticing in words. It quotes, or states facts read from structure, and never rewrites a sentence. */
export function wordingOf(noticing: Noticing, cited: readonly Cited[], zone: string): Wording {
  const { kind, place, closesAt, allDay = false, wording } = noticing;
  const { evidence, source, line, amount } = restsOn(noticing, cited);
  if (wording) return { claim: wording, line, amount };
  if (kind === "secret") return { claim: secretClaim(noticing, cited[0]), line };

  const when = closesAt === null ? undefined : dayOrTime({ at: closesAt, allDay }, zone);
  const isOwn = source?.type === "message" && isOwnersWords(source, evidence?.quote);
  const lead = leadOf(noticing, { who: nameAt(place), when, amount, isOwn });
  const stated =
    kind === "conflict" ? `${line}${after(noticing.change === "cancelled" ? ", " : ", now ", when)}.` : `${line}.`;
  const shown = line && (evidence?.item ? stated : `“${line}”`);
  return { claim: twoSides(noticing, cited, zone) ?? `${lead}.${after(" ", shown)}`, line, amount };
}
