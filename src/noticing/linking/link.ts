import { HOUR } from "../../events/time.ts";
import { bestChance, type Relations } from "../../extraction/findings.ts";
import {
  type AnalysedMessage,
  citationOf,
  isWith,
  LIKELY,
  labelled,
  type Opening,
  partiesTo,
  surest,
  whenOf,
} from "../analysed-message.ts";
import { type Kind, type Noticing, sameThread } from "../noticing.ts";
import { sentencesThatCount } from "../openings/openings.ts";
import { changeIn, timesAhead } from "../openings/presence.ts";
import { continueSubject, openSubject, sameClose } from "./subjects.ts";

/** An open subject, and how the encoder takes the new message to bear on it. */
export interface Related {
  noticing: Noticing;
  relations: Relations;
  /** Where both give a sum. */
  sum?: "same" | "other";
  /** Both give a flight's or a train's number, and none is the same. */
  isOtherTrip?: boolean;
  /** The new message has most of the words that the subject rests on. */
  isEcho?: boolean;
}

const OWED: Kind[] = ["deadline", "account", "waiting", "promise", "household", "travel"];

/** From or to the one who asked. In a chat that is anyone there, and in mail only who is on the envelope. */
export const isSameParty = ({ message }: AnalysedMessage, { place }: Noticing): boolean =>
  isWith(place, partiesTo(message)) ||
  (message.source !== "mail" && sameThread(place, message) && (message.fromOwner || !place.group));

/** How far the new message is the same matter again. At `LIKELY` and above, it is. */
function likeness(analysed: AnalysedMessage, opening: Opening, related: Related): number {
  const { noticing, relations, sum, isOtherTrip, isEcho } = related;
  const isOtherSum = sum === "other";
  const kinds = [noticing.kind, opening.kind];
  if (kinds.includes("secret")) return 0;
  if (noticing.kind !== opening.kind && !kinds.every((kind) => OWED.includes(kind))) return 0;
  const { repeats, changes, same, accepts, other } = relations;
  const isOneClose = sameClose(noticing, opening) || sameClose(noticing, { ...opening, closes: opening.was });
  const isOneTrip = kinds.every((kind) => kind === "travel") && isOneClose;
  // Two people who ask the same thing open two subjects. An airline and a travel agent speak of one trip.
  if (!isSameParty(analysed, noticing)) return isOneTrip && other < 0.8 ? 1 : 0;
  if (isOneTrip) return 1;
  if (isOtherTrip) return 0;
  if (
    analysed.message.fromOwner !== (noticing.kind === "awaiting") &&
    noticing.kind !== "deadline" &&
    opening.kind !== "deadline"
  )
    return noticing.kind === opening.kind ? repeats + changes + accepts : accepts;
  const alike = repeats + changes + same + accepts;
  if (isOneClose) return isOtherSum ? changes : alike + (isEcho ? LIKELY : 0.3);
  // In doubt it is the same, since a repeated word costs more than a missed one.
  if (!opening.closes || noticing.closesAt === null)
    return isOtherSum && opening.kind !== "account" ? changes : alike + 0.1;
  // Another time is another matter, unless the message changes the first or the owner takes it on.
  return opening.change ? alike + 0.2 : changes + accepts;
}

/** The encoder splits a cancellation between changing and settling, so it need only be about the same matter. */
const callsOff = ({ findings }: AnalysedMessage, { other }: Relations): boolean =>
  bestChance(findings.sentences, "cancelled") >= LIKELY && other < LIKELY;

/** "Make that 4" opens nothing by itself, and still moves what it follows. */
function bareChange(analysed: AnalysedMessage, { noticing, relations }: Related): Opening | undefined {
  const all = sentencesThatCount(analysed);
  const { kind, sure } = noticing;
  const isChanged = relations.changes >= 0.6 || callsOff(analysed, relations);
  if (!isChanged || !isSameParty(analysed, noticing) || kind === "conflict") return undefined;
  const [next] = timesAhead(analysed, all);
  const { change = next && "moved" } = changeIn(labelled(all, LIKELY, "moved", "cancelled"));
  const sentence = next?.sentence ?? surest(all, "moved", "cancelled");
  if (!change || !sentence) return undefined;
  const { part, start, end } = sentence;
  return {
    kind,
    sure,
    change,
    quote: { part, start, end },
    closes: change === "moved" && next ? whenOf(next.time) : undefined,
  };
}

function howOwnerSettles(
  analysed: AnalysedMessage,
  { noticing, relations }: Related,
): "resolved" | "answered" | undefined {
  const { settles, accepts, changes, other } = relations;
  const isDone =
    bestChance(analysed.findings.sentences, "done") >= LIKELY || Boolean(analysed.message.attachments?.length);
  if (!isSameParty(analysed, noticing)) {
    // Telling someone else that it is paid or done shows it done. It answers nobody.
    const shows = !analysed.message.forward && bestChance(analysed.findings.sentences, "done", "withdrawn") >= LIKELY;
    const isShown = noticing.kind === "travel" && !noticing.change ? other < 0.4 : settles >= 0.6;
    return shows && isShown && noticing.kind !== "waiting" && noticing.kind !== "conflict" ? "resolved" : undefined;
  }
  const how = isDone ? "resolved" : "answered";
  switch (noticing.kind) {
    case "deadline":
    case "account":
    case "promise":
      return settles >= 0.4 && settles > accepts ? how : undefined;
    case "awaiting": {
      const saysSo = isDone || bestChance(analysed.findings.sentences, "withdrawn") >= LIKELY;
      // Thanks that follow at once are for the promise, and not for the thing.
      if (!saysSo && analysed.message.at - noticing.newestAt < HOUR) return undefined;
      return settles >= (saysSo ? 0.6 : 0.85) ? "resolved" : undefined;
    }
    case "travel":
      return settles >= 0.6 && !noticing.change ? how : undefined;
    case "conflict":
      return (noticing.change ? 1 - other : settles + changes) >= LIKELY ? "answered" : undefined;
    default:
      // What is written in the asker's own thread is seldom about something else.
      return other < (sameThread(noticing.place, analysed.message) ? 0.9 : 0.6) ? how : undefined;
  }
}

function isSettledByOther(analysed: AnalysedMessage, { noticing, relations, sum }: Related): boolean {
  const { sentences, unlabelled } = analysed.findings;
  // A photo or a sticker may be what the owner asked for. It takes back nothing that its sender asked.
  if (unlabelled === "empty" && noticing.kind !== "awaiting") return false;
  if (noticing.kind === "travel" && bestChance(sentences, "cancelled", "moved") >= LIKELY) return false;
  if (noticing.kind === "conflict") return !noticing.change && relations.changes + relations.settles >= 0.6;
  const isParty = isSameParty(analysed, noticing);
  const isInThread = sameThread(noticing.place, analysed.message);
  if (noticing.kind === "awaiting") return (isInThread || isParty) && relations.settles >= 0.4;
  if (noticing.kind === "household" && isParty && callsOff(analysed, relations)) return true;
  // A receipt names the very sum that was owed.
  if (sum === "same" && isParty && bestChance(sentences, "done") >= 0.25) return true;
  // In a group, anyone may take it over.
  if ((isParty || isInThread) && bestChance(sentences, "withdrawn") >= 0.8 && relations.other < LIKELY) return true;
  const saysSo = bestChance(sentences, "done", "withdrawn") >= LIKELY;
  return relations.settles >= (isParty ? (saysSo ? 0.35 : 0.6) : saysSo ? 0.6 : 2);
}

function settledBy(analysed: AnalysedMessage, related: Related): Noticing | undefined {
  const { message } = analysed;
  if (related.noticing.kind === "secret" || related.sum === "other") return undefined;
  const how = message.fromOwner
    ? howOwnerSettles(analysed, related)
    : isSettledByOther(analysed, related) && "resolved";
  return how ? { ...related.noticing, settled: { how, by: citationOf(message) } } : undefined;
}

/** A visit or an ask that is called off is settled. The owner's own trip or appointment is news. */
function carriedOn(noticing: Noticing, analysed: AnalysedMessage, opening: Opening): Noticing {
  const isOver = opening.change === "cancelled" && noticing.kind !== "travel" && noticing.kind !== "conflict";
  return isOver
    ? { ...noticing, settled: { how: "resolved", by: citationOf(analysed.message) } }
    : continueSubject(noticing, analysed, opening);
}

/** Sets a message beside the open subjects that it may bear on. Gives those that are new or changed. */
export function link(analysed: AnalysedMessage, openings: readonly Opening[], related: readonly Related[]): Noticing[] {
  const { fromOwner } = analysed.message;
  const untouched = new Set(related);
  const linked: Noticing[] = [];
  for (const [number, opening] of openings.entries()) {
    const ranked = [...untouched].map((one) => ({ one, alike: likeness(analysed, opening, one) }));
    const [best] = ranked.filter(({ alike }) => alike >= LIKELY).sort((a, b) => b.alike - a.alike);
    // A promise with no time answers an ask, and is then the owner's own to keep.
    const isAnswer = fromOwner && opening.kind === "promise" && best?.one.noticing.kind === "waiting";
    if (best && !isAnswer) {
      untouched.delete(best.one);
      const { noticing } = best.one;
      const isPresence = fromOwner && (noticing.kind === "household" || noticing.kind === "travel");
      linked.push(isPresence ? (settledBy(analysed, best.one) ?? noticing) : carriedOn(noticing, analysed, opening));
    } else if (opening.kind !== "household" || opening.change !== "cancelled") {
      linked.push(openSubject(analysed, opening, number));
    }
  }
  for (const one of untouched) {
    const change = openings.length === 0 && !fromOwner ? bareChange(analysed, one) : undefined;
    const next = change ? carriedOn(one.noticing, analysed, change) : settledBy(analysed, one);
    if (next) linked.push(next);
  }
  // A visit that is called off is settled, and is not also a cancelled plan.
  const endsAVisit = linked.some(({ kind, settled }) => kind === "household" && settled);
  return endsAVisit ? linked.filter(({ kind, change }) => kind !== "conflict" || change !== "cancelled") : linked;
}

/**
 * For a message that was read before older ones: what it does to the subjects that those have opened since.
 * One that it repeats or changes gives way to the subject that the message opened then.
 */
export function linkAgain(
  analysed: AnalysedMessage,
  openings: readonly Opening[],
  related: readonly Related[],
): Noticing[] {
  const by = citationOf(analysed.message);
  return link(analysed, openings, related).flatMap((linked): Noticing[] => {
    const before = related.find(({ noticing }) => noticing.id === linked.id)?.noticing;
    if (!before || linked === before) return [];
    return [linked.settled || openings.length === 0 ? linked : { ...before, settled: { how: "resolved", by } }];
  });
}
