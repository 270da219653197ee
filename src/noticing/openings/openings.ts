import { bestChance, chanceOf, type Finding, type Findings, genuine, inHundredths } from "../../extraction/findings.ts";
import { BODY, FORWARDED, overlap, SUBJECT } from "../../extraction/span.ts";
import { HIDDEN } from "../../secrets/span.ts";
import { type AnalysedMessage, LIKELY, type Opening } from "../analysed-message.ts";
import { SURE_ENOUGH } from "../noticing.ts";
import { callsHome, changedAppointment, tripsIn } from "./presence.ts";
import { fromStructure } from "./structure.ts";
import { ownersTasks, tasksFromOthers } from "./tasks.ts";

/** A subject line counts where the body says nothing, but a reply's only repeats the first mail's. */
export function sentencesThatCount({ message, findings: { sentences } }: AnalysedMessage): Finding[] {
  const isReply = message.replyTo !== undefined || /^\p{L}{1,4} ?:/u.test(message.subject ?? "");
  const inSubject = ({ part }: Finding) => part === SUBJECT;
  const own = sentences.filter((one) => !inSubject(one));
  return isReply ? own : [...own, ...sentences.filter(inSubject)];
}

/** Its value was replaced at ingest, so nothing here can show it. */
function secretSent({ message: { secrets, text } }: AnalysedMessage): Opening[] {
  if (!secrets?.length) return [];
  const at = text.indexOf(HIDDEN);
  const [start, end] = [text.lastIndexOf("\n", at) + 1, `${text}\n`.indexOf("\n", at)];
  return [{ kind: "secret", sure: 1, quote: at < 0 ? undefined : { part: BODY, start, end } }];
}

/** An unanswered request with a time is one subject: travel or household if it is that, and else a task. */
function fromProse(analysed: AnalysedMessage, all: Finding[]): Opening[] {
  const presence = [...tripsIn(analysed, all), ...callsHome(analysed, all)].sort((a, b) => b.sure - a.sure);
  const first = presence.filter(({ kind }) => kind === presence[0]?.kind);
  const isTold = first.some(({ urgent, change, closes }) => urgent || change || closes?.allDay === false);
  const changes = first.length > 0 ? [] : changedAppointment(analysed, all);
  const isTaken = (sentence: Finding) =>
    (isTold && chanceOf(sentence, "travel", "home") >= 0.3) ||
    changes.some(({ quote }) => quote?.part === sentence.part && overlap(quote, sentence));
  const tasks = tasksFromOthers(
    analysed,
    all.filter((sentence) => !isTaken(sentence)),
  );
  // "Does that suit you?" after a visit's time or a change is no second subject.
  const isAside = ({ kind }: Opening) => (isTold || changes.length > 0) && (kind === "waiting" || kind === "awaiting");
  const owed = tasks.filter((task) => !isAside(task));
  return [...(isTold || owed.length === 0 ? first : []), ...changes, ...owed];
}

/** Markup is trusted over the prose beside it, also where it says that nothing is owed. */
function isCoveredBy(
  { bookings = [], bills = [] }: AnalysedMessage["message"],
  structured: Opening[],
  { kind, money }: Opening,
) {
  if (structured.some((one) => one.kind === kind)) return true;
  if (kind === "conflict") return structured.some(({ change }) => change);
  return kind === "travel" ? bookings.some((one) => one.kind === "flight") : bills.length > 0 && Boolean(money);
}

/**
 * A service and its own advertising look alike, and that doubt has already lowered each label, so it counts for only
 * half again. A cold seller's question reads just like a person's, so there it counts in full.
 */
function trustIn(findings: Findings): number {
  const { person = 0, service = 0 } = findings.sender ?? {};
  return person > service ? genuine(findings) : inHundredths(Math.sqrt(genuine(findings)));
}

/** The subjects that a message would open if nothing were open already. */
export function openingsOf(analysed: AnalysedMessage): Opening[] {
  const { message, findings } = analysed;
  const all = sentencesThatCount(analysed);
  if (message.fromOwner) return [...secretSent(analysed), ...ownersTasks(analysed, all)];
  if (findings.unlabelled === "spam" || findings.unlabelled === "automatic") return [];

  const structured = (findings.sender?.scam ?? 0) < 0.9 ? fromStructure(analysed) : [];
  // A bill that is passed on with no word may be the forwarder's own.
  const isAsked = analysed.toSelf || bestChance(all, "ask") >= LIKELY;
  const mostFor = ({ quote }: Opening) => (quote?.part === FORWARDED && !isAsked ? SURE_ENOUGH.listed : 1);
  const trust = trustIn(findings);
  const prose = fromProse(analysed, all)
    .map((opening) => ({ ...opening, sure: Math.min(opening.sure, trust, mostFor(opening)) }))
    .filter((opening) => opening.sure >= SURE_ENOUGH.listed && !isCoveredBy(message, structured, opening));
  return [...structured, ...prose];
}
