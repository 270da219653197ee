import { HOUR } from "../../events/time.ts";
import { bestChance, chanceOf, type Finding, inHundredths, type Label } from "../../extraction/findings.ts";
import {
  type AnalysedMessage,
  LIKELY,
  labelled,
  type Opening,
  pooled,
  quoteAround,
  surest,
  type TimeInSentence,
  timesOf,
  whenOf,
} from "../analysed-message.ts";
import { SURE_ENOUGH } from "../noticing.ts";

// A connection belongs to the trip that it follows, and the way back is a trip of its own.
const NEXT_TRIP_AFTER_MS = 20 * HOUR;
const NEXT_ROWS_CHARACTERS = 80;
// A real call home leaves the encoder in next to no doubt. Small talk is far commoner, and now and then comes close.
const SURELY_A_CALL = 0.92;

/** The chance that a sentence moves or cancels something. A time in it that no longer holds bears that out. */
function chanceOfChange(sentence: Finding): number {
  const said = Math.min(1, chanceOf(sentence, "moved") + chanceOf(sentence, "cancelled"));
  const old = said < 0.2 ? 0 : Math.max(0, ...sentence.times.map(({ roles }) => roles.old));
  return inHundredths(1 - (1 - said) * (1 - old));
}

/** What some sentences say has happened to a time, if anything. */
export function changeIn(about: readonly Finding[]): Pick<Opening, "change" | "was"> {
  const [moved, cancelled] = [bestChance(about, "moved"), bestChance(about, "cancelled")];
  if (!about.some((one) => chanceOfChange(one) >= LIKELY)) return {};
  const [old] = timesOf(about, "old");
  return { change: cancelled >= Math.min(LIKELY, moved) ? "cancelled" : "moved", was: old && whenOf(old.time) };
}

/** The times ahead, earliest first. A day alone gives way to a time on that day. */
export function timesAhead({ message }: AnalysedMessage, sentences: readonly Finding[]): TimeInSentence[] {
  const ahead = timesOf(sentences, "limit", "at").filter(({ time }) => time.at > message.at);
  return ahead.filter(
    ({ time }) =>
      time.minute !== undefined || !ahead.some((one) => one.time.day === time.day && one.time.minute !== undefined),
  );
}

/** A table gives the day in one row, and check-in or the hour in others, of which the encoder is less sure. */
function timesAround(analysed: AnalysedMessage, all: Finding[], about: Finding[], label: Label): TimeInSentence[] {
  const [first] = timesAhead(analysed, about);
  if (!first) return timesAhead(analysed, labelled(all, 0.15, label));
  const { part, end } = first.sentence;
  const adding = (others: Finding[]) =>
    timesAhead(analysed, [...new Set([...about, ...others])]).filter(
      ({ sentence, time }) => about.includes(sentence) || time.day === first.time.day,
    );
  const likely = adding(labelled(all, 0.2, label));
  if (likely[0]?.time.minute !== undefined) return likely;
  return adding(all.filter((one) => one.part === part && one.start >= end && one.start - end < NEXT_ROWS_CHARACTERS));
}

function presence(analysed: AnalysedMessage, all: Finding[], label: Label, kind: Opening["kind"]) {
  const about = labelled(all, SURE_ENOUGH.listed, label);
  // "It has been cancelled" may stand in a sentence that hardly says what.
  const around = about.length > 0 ? labelled(all, 0.1, label) : [];
  const { change, was } = changeIn(around);
  const sentence = change ? surest(around, "moved", "cancelled") : surest(about, label);
  if (!sentence) return undefined;
  const times = timesAround(analysed, all, about, label);
  const [first] = times;
  const stood = was && was.at > analysed.message.at ? was : undefined;
  const closes = (change === "cancelled" && stood) || (first && whenOf(first.time));
  const quote = quoteAround(
    analysed.message,
    change || !first || !about.includes(first.sentence) ? sentence : first.sentence,
    about,
  );
  const opening: Opening = { kind, sure: pooled(all, label), quote, closes, change, was };
  return { opening, about, times };
}

/** There are times, and none is ahead. */
const allPast = ({ message }: AnalysedMessage, named: readonly TimeInSentence[]) =>
  named.length > 0 && named.every(({ time }) => time.at <= message.at);

export function tripsIn(analysed: AnalysedMessage, all: Finding[]): Opening[] {
  const found = presence(analysed, all, "travel", "travel");
  if (!found || !(found.opening.closes || found.opening.change)) return [];
  const { about, times } = found;
  if (times.length === 0 && allPast(analysed, timesOf(about, "at", "limit", "old"))) return [];
  // People write of their own trips far more than of the owner's, so their word alone earns no push.
  const isHearsay = (analysed.findings.sender?.person ?? 0) >= LIKELY;
  const opening = { ...found.opening, sure: Math.min(found.opening.sure, isHearsay ? SURE_ENOUGH.note : 1) };
  const back = times.find(
    ({ time }) => time.minute !== undefined && time.at > (opening.closes?.at ?? 0) + NEXT_TRIP_AFTER_MS,
  );
  if (!back || opening.change || !about.includes(back.sentence)) return [opening];
  const { part, start, end } = back.sentence;
  return [opening, { ...opening, quote: { part, start, end }, closes: whenOf(back.time) }];
}

export function callsHome(analysed: AnalysedMessage, all: Finding[]): Opening[] {
  const found = presence(analysed, all, "home", "household");
  if (!found) return [];
  const { opening, about } = found;
  const atOnce = bestChance(about, "now");
  if (opening.change === "cancelled") return [opening];
  const isTimed = opening.closes?.allDay === false;
  if (atOnce >= LIKELY && !(isTimed && (opening.closes?.at ?? 0) > analysed.message.at + 3 * HOUR))
    return [
      {
        ...opening,
        sure: opening.sure * atOnce >= SURELY_A_CALL ? opening.sure : SURE_ENOUGH.listed,
        urgent: true,
        closes: undefined,
      },
    ];
  return opening.closes ? [opening] : [];
}

/** The owner's own appointment, moved or cancelled. A change that is only asked for is an ask. */
export function changedAppointment(analysed: AnalysedMessage, all: Finding[]): Opening[] {
  const around = labelled(all, 0.3, "event");
  const about = around.filter((one) => chanceOfChange(one) >= SURE_ENOUGH.listed);
  const sentence = surest(about, "moved", "cancelled");
  if (!sentence || bestChance([sentence], "ask") >= LIKELY) return [];
  const { change = "moved", was } = changeIn(around);
  const named = timesOf(around, "at", "limit", "old");
  if (allPast(analysed, named)) return [];
  const next = named.find(({ time }) => time.at > analysed.message.at);
  const closes = next && whenOf(next.time);
  const sure = Math.min(Math.max(...about.map(chanceOfChange)), pooled(around, "event"));
  return [{ kind: "conflict", sure, quote: quoteAround(analysed.message, sentence, around), closes, change, was }];
}
