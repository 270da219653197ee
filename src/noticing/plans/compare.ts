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

/** What each sign adds to a likeness, or takes from it. */
const WEIGHT = {
  word: 1,
  vagueWord: 0.4,
  // A word that none of the training examples has is seldom shared by chance.
  rareWord: 1.3,
  sameSort: 1.4,
  sameParty: 1,
  sameName: 0.6,
  nothingElseSaid: 0.7,
  sameMinute: 0.7,
  eachNamesAnother: 1.2,
  ofOtherKinds: 2.5,
};

/** The likeness from which two plans may be one event, and from which they are. */
export const ALIKE = { perhaps: 1, surely: 2 };
// On two days it takes more. The same thing a week apart is most likely weekly.
const ALIKE_ACROSS_DAYS = { untimed: 2.4, atOtherTimes: 4, aWeekApart: 4.5 };

const HALF_DAY_MINUTES = 12 * 60;
const LONG_STRETCH_MINUTES = 4 * 60;

/** The same on a twelve-hour clock, as 7:00 and 19:00 are. */
export const sameFace = (minute: number, other: number | undefined): boolean =>
  other !== undefined && (minute - other) % HALF_DAY_MINUTES === 0;

const SORT_WORDS = new Set(SORTS.flat());

/** The word that says which one of its sort it is: the "masters" of "masters training". */
function qualifierOf({ line }: Plan): string | undefined {
  const words = wordsOf(line);
  const at = words.findIndex((word) => SORT_WORDS.has(stemOf(word)));
  return termsOf(words[at - 1] ?? "").find((term) => !VAGUE.includes(term));
}

function weightOf(term: string): number {
  if (VAGUE.includes(term)) return WEIGHT.vagueWord;
  if (SORT_WORDS.has(term)) return 0;
  return isKnownWord(term) ? WEIGHT.word : WEIGHT.rareWord;
}

const venueWords = ({ venue }: Plan) => termsOf(venue ?? "");

/** How much shows that two plans are one event. */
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
  const weight = common.reduce((sum, term) => sum + weightOf(term), 0);
  const party = sameThread(one.place, other.place)
    ? !one.place.group
    : sameParty(one.people, other.people) === "surely";
  const eachNamesAnother = strangers(one, allB).length > 0 && strangers(other, allA).length > 0;
  const wholly =
    common.length > 0 &&
    [one, other].some(({ terms }) => terms.every((term) => common.includes(term) || VAGUE.includes(term)));
  return (
    weight +
    (sameSort ? WEIGHT.sameSort : 0) +
    (party ? WEIGHT.sameParty : 0) +
    (shared(one.names, other.names).length > 0 ? WEIGHT.sameName : 0) +
    (wholly ? WEIGHT.nothingElseSaid : 0) -
    (eachNamesAnother ? WEIGHT.eachNamesAnother : 0) -
    (ofOtherKinds ? WEIGHT.ofOtherKinds : 0)
  );
}

function sameTime(one: Plan, other: Plan): boolean {
  const [a, b] = [one.when, other.when];
  if (a.minute === undefined || b.minute === undefined) return true;
  const period = a.halfGuessed || b.halfGuessed ? HALF_DAY_MINUTES : 2 * HALF_DAY_MINUTES;
  return [a.minute, ...one.alsoAt].some((x) => [b.minute ?? x, ...other.alsoAt].some((y) => (x - y) % period === 0));
}

/** A time inside the other's long stretch is a part of it: the 10:00 talk of a 9-to-5 conference. */
const within = ({ when: a }: Plan, { when: b }: Plan): boolean =>
  a.minute !== undefined &&
  b.minute !== undefined &&
  a.endMinute === undefined &&
  (b.endMinute ?? 0) - b.minute >= LONG_STRETCH_MINUTES &&
  a.minute > b.minute &&
  a.minute < (b.endMinute ?? 0);

export const agree = (one: Plan, other: Plan): boolean =>
  one.when.day === other.when.day && sameTime(one, other) && !differentVenues(one, other);

/** Two accounts of one event, which say the same. */
export const sameAccount = (one: Plan, other: Plan): boolean =>
  agree(one, other) && likeness(one, other) >= ALIKE.surely;

export type Difference = "time" | "day" | "place";

function likenessNeeded(one: Plan, other: Plan, daysApart: number): number {
  if (daysApart === 7) return ALIKE_ACROSS_DAYS.aWeekApart;
  if (!sameTime(one, other)) return ALIKE_ACROSS_DAYS.atOtherTimes;
  return one.when.minute !== undefined && other.when.minute !== undefined ? ALIKE.surely : ALIKE_ACROSS_DAYS.untimed;
}

/** How two accounts of one event disagree, if they are one event and they do. */
export function difference(one: Plan, other: Plan): Difference | undefined {
  const daysApart = Math.abs(one.when.day - other.when.day);
  if (daysApart > 7 || one.when.loose || other.when.loose) return undefined;
  // Two yeses to two people are two engagements, however alike.
  if (one.offer && other.offer && !sameParty(one.people, other.people)) return undefined;
  // Two things at the very same minute, or the same odd minute, are the likelier to be one.
  const { minute } = one.when;
  const sameMinute = minute !== undefined && minute === other.when.minute && (daysApart === 0 || minute % 60 !== 0);
  const alike = likeness(one, other) + (sameMinute ? WEIGHT.sameMinute : 0);
  if (alike < ALIKE.surely) return undefined;
  if (daysApart === 0) {
    if (one.when.otherDay !== undefined || other.when.otherDay !== undefined) return "day";
    if (!sameTime(one, other)) return within(one, other) || within(other, one) ? undefined : "time";
    return differentVenues(one, other) ? "place" : undefined;
  }
  return alike >= likenessNeeded(one, other, daysApart) && !differentVenues(one, other) ? "day" : undefined;
}

const USUAL_MINUTES = 60;
const LONGEST_ENTRY_MINUTES = 300;
const A_BACKDROP = /\b(?:office|work|wfh|busy|focus|leave|holiday|ooo)\b/i;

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
    A_BACKDROP.test(plan.line);
  return likeness(one, other) < ALIKE.perhaps && !isBackdrop(one) && !isBackdrop(other);
}
