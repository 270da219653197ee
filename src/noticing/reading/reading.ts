import type { Message } from "../../events/event.ts";
import type { Owner } from "../../events/people.ts";
import { instantOf } from "../../events/time.ts";
import { type Act, actsOf, isKnownWord, type Topic, topicsOf } from "../acts/classify.ts";
import { CUES } from "../acts/cues.ts";
import { plainOf } from "../language/plain.ts";
import { sentencesOf } from "../language/sentences.ts";
import { stemOf, termsOf } from "../language/terms.ts";
import type { Citation, Place } from "../noticing.ts";
import { MOVES, timesWritten, type When, whensIn } from "../when/when.ts";
import { type Addressee, addresseesOf, callingNames, namesOwner } from "./addressee.ts";
import { partiesTo } from "./parties.ts";
import { type Acquaintance, type Sender, senderOf } from "./sender.ts";

export interface Life {
  owner: Owner;
  zone: string;
}

export type Heard = Message & { fromOwner: boolean; secrets?: string[] };

export interface Sentence {
  text: string;
  plain: string;
  /** The chance that it does each thing. */
  readonly acts: Record<Act, number>;
  whens: When[];
  terms: string[];
  to: Addressee;
  isSubject: boolean;
}

/** All that can be told from one message alone. */
export interface Reading {
  message: Heard;
  source: Citation;
  place: Place;
  sender: Sender;
  people: string[];
  topics: Record<Topic, number>;
  english: boolean;
  namesOwner: boolean;
  /** The owner has never written to the sender. */
  stranger: boolean;
  /** Empty when it is not worth reading closely. A mail's subject comes first, unless it is a reply. */
  sentences: Sentence[];
  plain: string;
  terms: string[];
  subjectTerms: string[];
  /** The stretches of the calendar that its times could bear on. */
  calendarSpans: { since: number; until: number }[];
}

const WORTH_READING = new Set<Sender>(["owner", "person", "service"]);
const REPLY_MARKS = /^(?:\s*(?:re|fwd?|aw|sv)\s*:\s*)+/i;
const SENTENCES_FOR_THE_TOPIC = 11;
const MATTERS_IN_SMALL_PRINT = /DAY|TIME|auto|debit|\b(?:no|not|need|must|home|sign\w*)\b/;
const SAYS_CHANGE = /\bchange of (?:plans?|time|date|venue)\b|(?:DAY|TIME) instead\b/;
const MIGHT_CHANGE = /\b(?:if|to|not) (?:\w+ )?(?:change|move|resched)/;
const MOST_TERMS = 40;
const CALENDAR_REACH_DAYS = 7;
const MOST_CALENDAR_SPANS = 4;
const ENGLISH_SHARE = 0.55;

function isEnglish(plain: string): boolean {
  const words = plain.match(/\p{Ll}{2,}|\p{Lo}/gu) ?? [];
  return (
    words.filter((word) => isKnownWord(word) || isKnownWord(stemOf(word))).length >= (words.length - 1) * ENGLISH_SHARE
  );
}

function placeOf(message: Heard, subject: string): Place {
  const { source, thread, fromOwner, threadName, group = false } = message;
  const chatName = source === "mail" || group ? undefined : threadName;
  const person = fromOwner ? (message.to?.[0] ?? chatName ?? thread) : message.from;
  return {
    source,
    thread,
    title: subject || threadName,
    person,
    personName: (fromOwner ? undefined : message.fromName) ?? chatName,
    group,
  };
}

function calendarSpans(sentences: Sentence[], at: number, zone: string): Reading["calendarSpans"] {
  const days = new Set(sentences.flatMap(({ whens }) => whens.filter((when) => when.at > at).map((when) => when.day)));
  const midnight = (day: number) => instantOf({ day, minute: 0 }, zone);
  return [...days]
    .slice(0, MOST_CALENDAR_SPANS)
    .map((day) => ({ since: midnight(day - CALENDAR_REACH_DAYS), until: midnight(day + CALENDAR_REACH_DAYS + 1) }));
}

export function readMessage(message: Heard, known: Acquaintance, { owner, zone }: Life): Reading {
  const subject = (message.subject ?? "").slice(0, 200).replace(REPLY_MARKS, "").trim();
  const body = sentencesOf(message.text, { mail: message.source === "mail" });
  const lead = subject && !REPLY_MARKS.test(message.subject ?? "") ? [subject] : [];
  const spell = (text: string) => {
    const written = timesWritten(text);
    return { text, written, plain: plainOf(text, written) };
  };
  const texts = [...lead, ...body];
  const opening = texts.slice(0, SENTENCES_FOR_THE_TOPIC).map(spell);
  const openingPlain = opening.map(({ plain }) => plain).join(" ");
  // A firm's name says much about its business; a person's says nothing.
  const firm = message.bulk && message.fromName ? `${spell(message.fromName.slice(0, 60)).plain} ` : "";
  const topics = topicsOf(firm + openingPlain);
  const sender = senderOf(message, known, topics);
  const english = isEnglish(openingPlain);

  const spelled =
    english && WORTH_READING.has(sender)
      ? [
          ...opening,
          ...texts
            .slice(opening.length)
            .map(spell)
            .filter(({ plain }) => sender !== "service" || MATTERS_IN_SMALL_PRINT.test(plain)),
        ]
      : [];
  const whens = whensIn(spelled, { at: message.at, zone });
  const addressees =
    spelled.length > 0
      ? addresseesOf(
          message,
          spelled.slice(lead.length).map(({ text }) => text),
          owner,
        )
      : [];
  const ownNames = callingNames(owner).map(stemOf);
  const termsIn = (text: string) => termsOf(text).filter((term) => !ownNames.includes(term));
  const acts: Sentence["acts"][] = [];
  const sentences = spelled.map(({ text, plain }, index) => ({
    text,
    plain,
    // The classifier is the costliest stage, and most of a machine's sentences are never asked about.
    get acts() {
      acts[index] ??= actsOf(plain);
      return acts[index];
    },
    whens: whens[index] ?? [],
    terms: termsIn(text),
    to: addressees[Math.max(0, index - lead.length)] ?? addresseesOf(message, [text], owner)[0] ?? "crowd",
    isSubject: index < lead.length,
  }));
  const subjectTerms = termsIn(subject);
  return {
    message,
    source: { source: message.source, id: message.id },
    place: placeOf(message, subject),
    sender,
    people: partiesTo(message, sender !== "person"),
    topics,
    english,
    namesOwner: spelled.length > 0 && namesOwner(message.text, owner),
    stranger: known.written === 0,
    sentences,
    plain: spelled.map(({ plain }) => plain).join(" . "),
    terms: [...new Set([...subjectTerms, ...sentences.flatMap(({ terms }) => terms)])].slice(0, MOST_TERMS),
    subjectTerms,
    calendarSpans: calendarSpans(sentences, message.at, zone),
  };
}

/** A chance past this is more likely than not. */
export const LIKELY = 0.5;

/** The chance that any sentence of its body does this. */
export const does = ({ sentences }: Reading, act: Act): number => {
  const body = sentences.filter((sentence) => !sentence.isSubject);
  return Math.max(0, ...(body.length > 0 ? body : sentences).map(({ acts }) => acts[act]));
};

/** A sentence's times that are still to come, and still hold. */
export const comingIn = ({ whens }: Sentence, { message }: Reading): When[] =>
  whens.filter((when) => when.at > message.at && when.role !== "former");

/** It says that a time is new, or names the one that no longer holds. */
export const announcesChange = ({ sentences }: Reading): boolean =>
  sentences.some(
    ({ acts, whens, plain, isSubject }) =>
      whens.some(({ role }) => role === "former") ||
      SAYS_CHANGE.test(plain) ||
      (acts.change > LIKELY && ((whens.length > 0 && !isSubject) || CUES.moves.test(plain))) ||
      (whens.length > 0 && MOVES.test(plain) && !MIGHT_CHANGE.test(plain)),
  );
