import type { CalendarEntry } from "../../events/event.ts";
import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR, MINUTE, wallTime } from "../../events/time.ts";
import { CUES } from "../acts/cues.ts";
import { clipped } from "../claims.ts";
import { type Plan, sameThread, type Talk, type Timing } from "../facts.ts";
import { shared, termsOf } from "../language/terms.ts";
import { CALENDAR } from "../noticing.ts";
import { announcesChange, comingIn, does, LIKELY, type Reading, type Sentence } from "../reading/reading.ts";
import type { When } from "../when/when.ts";
import { sameFace } from "./compare.ts";
import { venueIn } from "./venue.ts";

const MOST_PLANS = 4;
const ROW = /^[\p{L} -]{2,24}:/u;
const ROWS_AROUND = 5;
const MOST_TERMS = 14;
const FURTHEST_MS = 180 * DAY;
const SAME_TALK_MS = 2 * HOUR;
/** How long a yes still answers an invitation. */
const OFFER_STANDS_MS = { inAGroup: 3 * HOUR, alone: 3 * DAY };
/** The chance past which a sentence is taken to do each thing. */
const BAR = { ask: 0.6, duty: 0.6, promise: 0.7, planWithATime: 0.3, planWithADay: 0.4 };

const NOT_THE_EVENT =
  /\b(?:doors?|gates?|arrive|arrival|be there|get there|warm[ -]?up|check[ -]?in|boarding|leav(?:e|ing)|set off|pick(?:ing)? (?:\w+ )?up|finish\w*|ends?|until|till?|done|home|free|out of)\b[^.,;]{0,22}$/i;
const CONFIRMED_TO_OWNER =
  /\b(?:your (?:\w+ ){0,3}(?:appointment|booking|reservation|shift|interview|exam|test|session|lesson|table)|you are (?:booked|rostered|scheduled|confirmed|down)|booked you|seeing you)\b/;
const ONLY_CHECKS = /\b(?:still|right|yes|is not it)\b/;
const AFTER_THE_LAST_TIME = /(?<=(?:DAY|TIME) ), (?!.*(?:DAY|TIME)).*/;
const CALLED_OFF = /\b(?:cancelled|called off)\b/;
const IS_ON_A_DAY = /\b(?:is|be) (?:on )?DAY/;
const ASIDE = /, \p{Ll}\S*(?: \S+){4,}/u;
const ATTENDS =
  /\b(?:see you|i will (?:be there|come|meet|do|take|cover|work)|count me in|put me down|i am (?:in|coming)|works for me|book (?:it|me)|would not miss it)\b/;

const namesIn = (text: string): string[] =>
  termsOf([...text.matchAll(/(?<=\b(?:with|for|Dr\.?|Mrs?\.?|Ms\.?) )\p{Lu}\p{Ll}+|\p{L}{3,}(?=['’]s\b)/gu)].join(" "));

const timingOf = ({ day, minute, endMinute, at, halfGuessed, loose, otherDay }: When): Timing => ({
  day,
  minute,
  endMinute,
  at,
  halfGuessed,
  loose,
  otherDay,
});

const accepts = (reading: Reading): boolean =>
  reading.sender === "owner" &&
  (does(reading, "yes") > LIKELY || ATTENDS.test(reading.plain)) &&
  does(reading, "no") < LIKELY &&
  !CUES.hedged.test(reading.plain);

function stanceOf({ acts, plain }: Sentence, reading: Reading): Plan["stance"] {
  if (accepts(reading) && !plain.endsWith("?")) return "accepted";
  if (reading.sender === "service") return CONFIRMED_TO_OWNER.test(reading.plain) ? "booked" : "stated";
  const asks = (plain.endsWith("?") || acts.ask > BAR.ask) && !ONLY_CHECKS.test(plain);
  return asks || CUES.hedged.test(plain.replace(AFTER_THE_LAST_TIME, "")) ? "proposed" : "stated";
}

function isAboutAnEvent({ acts, plain }: Sentence, when: When, reading: Reading): boolean {
  if (when.role === "by" || when.at - reading.message.at > FURTHEST_MS) return false;
  const isOwed = (acts.duty > BAR.duty && acts.plan < LIKELY) || acts.promise > BAR.promise;
  const isOff = (acts.withdraw > LIKELY || CALLED_OFF.test(reading.plain)) && !announcesChange(reading);
  const isDeclined = reading.sender === "owner" && acts.no > LIKELY && acts.plan < LIKELY;
  if (isOwed || isOff || isDeclined) return false;
  if (acts.change > LIKELY) return true;
  return when.minute !== undefined
    ? when.dayStated || acts.plan > BAR.planWithATime
    : acts.plan > BAR.planWithADay || IS_ON_A_DAY.test(plain) || acts.yes > LIKELY;
}

/** The events that a message puts at a time: one a day, and its markup in place of its prose. */
export function plansIn(reading: Reading, talk: Talk | undefined): Plan[] {
  const { message, source, place, sentences } = reading;
  if (message.bookings?.length) return [];
  // A circular to everybody says nothing of what the owner means to attend.
  const circular = message.source === "mail" && message.to?.length === 0 && !reading.namesOwner;
  const concernsOwner = ({ to }: Sentence) =>
    reading.sender === "owner" || place.group || (to !== "other" && !circular);
  const mentions = sentences.flatMap((sentence, index) =>
    comingIn(sentence, reading)
      .filter(() => concernsOwner(sentence))
      .map((when) => ({ sentence, when, index })),
  );
  const events = mentions.filter(({ sentence, when }) => isAboutAnEvent(sentence, when, reading));
  const days = [...new Set(events.map(({ when }) => when.day))].slice(0, MOST_PLANS);
  return days.flatMap((day) => {
    const isMain = ({ sentence, when }: (typeof events)[number]) =>
      when.minute !== undefined && !NOT_THE_EVENT.test(sentence.text.slice(0, when.start));
    const thatDay = events
      .filter(({ when }) => when.day === day)
      .sort((a, b) => Number(a.sentence.isSubject) - Number(b.sentence.isSubject));
    const main = thatDay.find(isMain) ?? thatDay.find(({ when }) => when.minute === undefined);
    if (!main) return [];
    const { sentence, when, index } = main;
    // A row of a table, such as "Time: 09:20", is about all the other rows.
    const reach = ROW.test(sentence.text) && sentence.terms.length < 2 ? ROWS_AROUND : 1;
    const near =
      days.length === 1
        ? sentences.filter(
            ({ text }, at) => at !== index && Math.abs(at - index) <= reach && (reach === 1 || ROW.test(text)),
          )
        : [];
    // What trails after the time and a comma is an aside, and often about something else.
    const aside = ASIDE.exec(sentence.text.slice(when.end));
    const said = aside ? shared(sentence.terms, termsOf(sentence.text.slice(0, when.end + aside.index))) : [];
    const own = [...(said.length > 1 ? said : sentence.terms), ...reading.subjectTerms];
    const around =
      own.length < 3
        ? [
            ...near.flatMap(({ terms }) => terms),
            ...(own.length < 2 && talk && message.at - talk.at < SAME_TALK_MS ? talk.terms : []),
          ]
        : [];
    return {
      type: "plan",
      id: stableId("plan", source.source, source.id, day),
      at: message.at,
      expiresAt: when.at + HOUR,
      people: reading.people,
      terms: [...new Set([...own, ...around])].slice(0, MOST_TERMS),
      source,
      place,
      line: clipped(sentence.text, 200),
      when: timingOf(when),
      alsoAt: mentions.flatMap((other) =>
        other.when !== when && other.when.day === day ? (other.when.minute ?? []) : [],
      ),
      venue: [sentence, ...near].map(({ text }) => venueIn(text)).find(Boolean),
      names: namesIn(sentence.text),
      stance: stanceOf(sentence, reading),
      fromOwner: message.fromOwner,
      change: announcesChange(reading),
    } satisfies Plan;
  });
}

/** The owner's yes takes on what it answers: "Thursday at 7?", "I'm in". */
export function acceptedPlan(reading: Reading, own: Plan | undefined, plans: readonly Plan[]): Plan | undefined {
  const { message, source, place } = reading;
  const offers = plans.filter(
    (plan) =>
      !plan.fromOwner &&
      sameThread(plan.place, place) &&
      message.at - plan.at < (place.group ? OFFER_STANDS_MS.inAGroup : OFFER_STANDS_MS.alone),
  );
  const offer = offers.findLast(
    (plan) =>
      !own ||
      plan.when.day === own.when.day ||
      !reading.sentences.some(({ whens }) => whens.some((when) => when.dayStated)),
  );
  if (!offer || !accepts(reading) || (!own && offers.filter((plan) => plan.source.id === offer.source.id).length > 1))
    return undefined;
  const mine = own?.when.minute;
  const agrees =
    mine === undefined || [offer.when.minute ?? mine, ...offer.alsoAt].some((minute) => sameFace(minute, mine));
  if (!agrees && offer.stance !== "proposed") return undefined;
  const when =
    own && mine !== undefined && own.when.day === offer.when.day && !sameFace(mine, offer.when.minute)
      ? own.when
      : offer.when;
  return {
    ...offer,
    id: own?.id ?? stableId("plan", source.source, source.id),
    at: message.at,
    terms: [...new Set([...offer.terms, ...(own?.terms ?? [])])].slice(0, MOST_TERMS),
    source,
    offer: offer.source,
    when: { ...when, endMinute: when.endMinute ?? own?.when.endMinute },
    stance: "accepted",
    fromOwner: true,
    change: offer.change,
  };
}

export function planOfEntry({ id, at, title, start, end, location, allDay }: CalendarEntry, zone: string): Plan {
  const { day, minute } = wallTime(start, zone);
  const when = allDay
    ? { day, at: end, loose: end - start > DAY + HOUR }
    : { day, minute, endMinute: minute + (end - start) / MINUTE, at: start };
  return {
    type: "plan",
    id: stableId("plan", CALENDAR, id),
    at,
    expiresAt: when.at,
    people: [],
    terms: termsOf(title).slice(0, MOST_TERMS),
    source: { source: CALENDAR, id },
    place: { source: CALENDAR, thread: id, person: "your calendar", group: false },
    line: clipped(title, 200),
    when,
    alsoAt: [],
    venue: location && clipped(location, 80),
    names: namesIn(title),
    stance: "booked",
    fromOwner: false,
  };
}
