import { stableId } from "../../events/stable-id.ts";
import { DAY } from "../../events/time.ts";
import type { Talk } from "../facts.ts";
import type { Place } from "../noticing.ts";
import { does, type Reading } from "./reading.ts";

const KEPT_MS = 4 * DAY;
const COLD_MS = 14 * DAY;
const MOST_TERMS = 16;

const TRAVELLING =
  /\b(?:(?:at|in|on|onto|into|by|inside|reached|boarded) (?:the |my |our |a )?(?:\w+ )?(?:gate|airport|station|platform|terminal|lounge|train|plane|flight|coach|bus|ferry|boat|shuttle|cab|taxi|seat|berth|port|wharf|dock|lanes?|queue|departures|security)|(?:through|past|cleared) security|boarded|on ?board|aboard|boarding now|bags? (?:is |are )?(?:dropped|checked)|checked in)\b/;
const AT_HOME =
  /\b(?:(?:i am|we are|i will be|will be|staying|working from|am) (?:at |back |already )?(?:home|in all)|wfh|home all (?:day|morning|afternoon))\b/;
const NOT_THERE_YET =
  /\b(?:will|going to|need to|have to|should|heading|leaving|on my way|not|DAY|when|once|before|meet|see you|he|she|they|you)\b|\?/;

/** The owner says where they are, now. */
export function whereaboutsIn({ sentences }: Reading): "travelling" | "home" | undefined {
  const clauses = sentences.flatMap(({ plain }) => plain.split(" , "));
  if (
    clauses.some(
      (clause) => TRAVELLING.test(clause) && !NOT_THERE_YET.test(clause.slice(0, clause.search(TRAVELLING) + 12)),
    )
  )
    return "travelling";
  return clauses.some((clause) => AT_HOME.test(clause) && !/\bnot\b|\b(?:by|at|after|around) TIME/.test(clause))
    ? "home"
    : undefined;
}

export const talkId = ({ source, thread }: Place): string => stableId("talk", source, thread);

/** What the thread adds to a message: whom the owner's line is to, and that a friendly nudge is a cold seller's. */
export function inContext(reading: Reading, talk: Talk | undefined): Reading {
  if (!talk) return reading;
  if (reading.sender !== "owner")
    return talk.cold && reading.stranger && reading.sender === "person"
      ? { ...reading, sender: "pitch", sentences: [] }
      : reading;
  const place = { ...reading.place, personName: reading.place.personName ?? talk.personName };
  return { ...reading, place, people: [...new Set([...reading.people, ...talk.people])] };
}

/** The thread as it stands after this message. */
export function talkAfter(reading: Reading, before: Talk | undefined): Talk {
  const { message, place, source } = reading;
  const terms = reading.terms.slice(0, MOST_TERMS);
  return {
    type: "talk",
    id: before?.id ?? talkId(place),
    at: message.at,
    expiresAt: message.at + (reading.sender === "pitch" ? COLD_MS : KEPT_MS),
    cold: reading.sender === "pitch",
    personName: place.group ? undefined : place.personName,
    people: place.group ? [] : reading.people,
    terms: terms.length > 0 ? terms : (before?.terms ?? []),
    owner: message.fromOwner
      ? {
          at: message.at,
          source,
          terms,
          whereabouts:
            whereaboutsIn(reading) ??
            (message.at - (before?.owner?.at ?? 0) < DAY / 48 ? before?.owner?.whereabouts : undefined),
          done: does(reading, "done") > 0.6,
        }
      : before?.owner,
  };
}
