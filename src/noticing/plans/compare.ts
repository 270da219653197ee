import { isKnownWord } from "../acts/classify.ts";
import { type Plan, sameThread } from "../facts.ts";
import { abbreviates, shared, stemOf, termsOf, wordSet, wordsOf } from "../language/terms.ts";
import { CALENDAR } from "../noticing.ts";
import { partyWordsOf, sameParty } from "../reading/parties.ts";
import { differentVenues } from "./venue.ts";

const stems = (words: string) => [...wordSet(words)].map(stemOf);

// These say that something is planned, and not what.
const VAGUE = stems(
  "meeting meet call appointment appt session event booking book confirm reminder remind start schedule forward reply visit arrive bring hold set plan ready sharp work team",
);

// Two events that are of different sorts are different events, whatever else they share.
const SORTS = [
  "dentist dental hygienist orthodontist",
  "optician optometrist eye",
  "physio physiotherapy",
  "vet",
  "scan ultrasound mri",
  "haircut hair barber salon",
  "breakfast brunch",
  "lunch",
  "dinner supper",
  "drinks",
  "coffee",
  "party",
  "wedding ceremony",
  "reception",
  "funeral",
  "rehearsal soundcheck practice training",
  "concert gig recital performance show",
  "match game final fixture",
  "exam test viva",
  "interview",
  "lecture class lesson tutorial seminar",
  "shift roster rota",
  "inspection",
  "viewing showing",
  "hearing trial",
  "flight",
  "prep briefing",
  "delivery",
].map(stems);

const sortsOf = (terms: string[]) => SORTS.filter((sort) => shared(sort, terms).length > 0);
// A word that none of the training examples has is seldom shared by chance.
const RARE = 1.3;

const SORT_WORDS = new Set(SORTS.flat());

/** The word that says which one of its sort it is: the "masters" of "masters training". */
function qualifierOf({ line }: Plan): string | undefined {
  const words = wordsOf(line);
  const at = words.findIndex((word) => SORT_WORDS.has(stemOf(word)));
  return termsOf(words[at - 1] ?? "").find((term) => !VAGUE.includes(term));
}

const venueWords = ({ venue }: Plan) => termsOf(venue ?? "");

/** How much shows that two plans are one event. Two or more is enough to act on. */
export function likeness(one: Plan, other: Plan): number {
  // A message from "Lakeview Dental" need not say that it is about the dentist.
  const [sortsA, sortsB] = [one, other].map((plan) => sortsOf([...plan.terms, ...partyWordsOf(plan)]));
  const sameSort = sortsA?.some((sort) => sortsB?.includes(sort));
  if (!sameSort && sortsOf(one.terms).length > 0 && sortsOf(other.terms).length > 0) return 0;
  const [allA, allB] = [one, other].map((plan) => [...plan.terms, ...venueWords(plan), ...partyWordsOf(plan)]) as [
    string[],
    string[],
  ];
  const strangers = (plan: Plan, all: string[]) =>
    plan.names.filter((name) => !all.includes(name) && !venueWords(plan).includes(name) && !VAGUE.includes(name));
  const shortened = one.terms.filter((term) => other.terms.some((its) => abbreviates(term, its, 4)));
  const common = [
    ...new Set([
      ...shortened,
      ...shared(one.terms, allB),
      ...shared(other.terms, allA),
      ...shared(venueWords(one), venueWords(other)),
    ]),
  ];
  const [kindA, kindB] = [qualifierOf(one), qualifierOf(other)];
  const unmatched = (kind: string | undefined, all: string[]) =>
    kind !== undefined && !all.some((term) => abbreviates(kind, term, 3));
  const ofOtherKinds = unmatched(kindA, allB) && unmatched(kindB, allA);
  const weight = common.reduce(
    (sum, term) => sum + (VAGUE.includes(term) ? 0.4 : SORT_WORDS.has(term) ? 0 : isKnownWord(term) ? 1 : RARE),
    0,
  );
  const party = sameThread(one.place, other.place)
    ? !one.place.group
    : sameParty(one.people, other.people) === "surely";
  const eachNamesAnother = strangers(one, allB).length > 0 && strangers(other, allA).length > 0;
  const wholly =
    common.length > 0 &&
    [one, other].some(({ terms }) => terms.every((term) => common.includes(term) || VAGUE.includes(term)));
  return (
    weight +
    (sameSort ? 1.4 : 0) +
    (party ? 1 : 0) +
    (shared(one.names, other.names).length > 0 ? 0.6 : 0) +
    (wholly ? 0.7 : 0) -
    (eachNamesAnother ? 1.2 : 0) -
    (ofOtherKinds ? 2.5 : 0)
  );
}

function sameTime(one: Plan, other: Plan): boolean {
  const [a, b] = [one.when, other.when];
  if (a.minute === undefined || b.minute === undefined) return true;
  const period = a.halfGuessed || b.halfGuessed ? 720 : 1440;
  return [a.minute, ...one.alsoAt].some((x) => [b.minute ?? x, ...other.alsoAt].some((y) => (x - y) % period === 0));
}

/** A time inside the other's long stretch is a part of it: the 10:00 talk of a 9-to-5 conference. */
const within = ({ when: a }: Plan, { when: b }: Plan): boolean =>
  a.minute !== undefined &&
  b.minute !== undefined &&
  a.endMinute === undefined &&
  (b.endMinute ?? 0) - b.minute >= 240 &&
  a.minute > b.minute &&
  a.minute < (b.endMinute ?? 0);

export const agree = (one: Plan, other: Plan): boolean =>
  one.when.day === other.when.day && sameTime(one, other) && !differentVenues(one, other);

export type Difference = "time" | "day" | "place";

/** How two accounts of one event disagree, if they are one event and they do. */
export function difference(one: Plan, other: Plan): Difference | undefined {
  const daysApart = Math.abs(one.when.day - other.when.day);
  if (daysApart > 7 || one.when.loose || other.when.loose) return undefined;
  // Two yeses to two people are two engagements, however alike.
  if (one.offer && other.offer && !sameParty(one.people, other.people)) return undefined;
  // Two things at the very same minute, or the same odd minute, are the likelier to be one.
  const alike =
    likeness(one, other) +
    (one.when.minute !== undefined &&
    one.when.minute === other.when.minute &&
    (daysApart === 0 || one.when.minute % 60 !== 0)
      ? 0.7
      : 0);
  if (alike < 2) return undefined;
  if (daysApart === 0) {
    if (one.when.otherDay !== undefined || other.when.otherDay !== undefined) return "day";
    if (!sameTime(one, other)) return within(one, other) || within(other, one) ? undefined : "time";
    return differentVenues(one, other) ? "place" : undefined;
  }
  // The same thing a week apart is most likely weekly.
  const timed = one.when.minute !== undefined && other.when.minute !== undefined;
  const needed = daysApart === 7 ? 4.5 : !sameTime(one, other) ? 4 : timed ? 2 : 2.4;
  return alike >= needed && !differentVenues(one, other) ? "day" : undefined;
}

const USUAL_MINUTES = 60;
const LONGEST_ENTRY_MINUTES = 300;

/** The owner has said yes to one, is bound to the other, and cannot be at both. */
export function doubleBooked(one: Plan, other: Plan): boolean {
  const stances = [one.stance, other.stance];
  const [a, b] = [one.when, other.when];
  if (!stances.includes("accepted") || stances.includes("proposed") || stances.includes("stated")) return false;
  if (a.day !== b.day || a.minute === undefined || b.minute === undefined || a.loose || b.loose) return false;
  const [endA, endB] = [a.endMinute ?? a.minute + USUAL_MINUTES, b.endMinute ?? b.minute + USUAL_MINUTES];
  if (a.minute >= endB || b.minute >= endA || sameThread(one.place, other.place) || sameParty(one.people, other.people))
    return false;
  // A whole working day in the calendar holds that day's meetings.
  const isBackdrop = (plan: Plan) =>
    plan.source.source === CALENDAR &&
    (plan.when.endMinute ?? 0) - (plan.when.minute ?? 0) > LONGEST_ENTRY_MINUTES &&
    /\b(?:office|work|wfh|busy|focus|leave|holiday|ooo)\b/i.test(plan.line);
  return likeness(one, other) < 1 && !isBackdrop(one) && !isBackdrop(other);
}
