import { HOUR, wallTime } from "../../events/time.ts";
import { TOPIC_CUES } from "../acts/cues.ts";
import { clipped, nameAt } from "../claims.ts";
import { comingIn, type Reading, type Sentence } from "../reading/reading.ts";
import { MOVES, type When } from "../when/when.ts";
import { earliest, type Found } from "./found.ts";

const IS_TRAVEL = 0.5;
const ASKS_OR_OBLIGES = 0.6;
// A time longer than this before a flight is not its check-in.
const BEFORE_A_FLIGHT_MS = 6 * HOUR;

const CANCELLED =
  /\b(?:(?:is|are|was|been|now|have|has|had to|flight|train|sailing|service) (?:\w+ )?cancel(?:led)?|cancelled|no longer (?:operate|run|sail)|(?:will not|not) (?:be )?(?:run|sail|operat)\w*)\b/;
const MOVED =
  /\b(?:now (?:depart|leav|sail|board|at|TIME)\w*|will now|new (?:departure|time|pick)|schedule change|earlier|running late|change of plan|instead of|previously|rebooked|is back to)\b/;
const NOT_A_CHANGE =
  /\b(?:if|in case|free|can be|may be|to|not|no|subject to) (?:\w+ ){0,3}(?:cancel|chang|delay|mov)\w*/g;
const NOT_THE_OWNERS_PART =
  /\b(?:arriv\w*|arr|lands?|landing|gets? in(?:to)?|opens?|opened|available from|valid|next (?:\w+ )?(?:train|service|sailing|flight|bus)|alternative\w*|lines are|until|return\w*)\b(?:(?! (?:clos|depart|leav|board)\w*)[^.,;]){0,45}$/i;
const TO_BE_THERE =
  /\b(?:please|must|should|need to|to|driver|taxi|cab|car|shuttle|van)\b[^.,;]{0,25}\barriv\w*[^.,;]*$/i;
const A_RECEIPT =
  /\b(?:receipt|invoice|refund\w*|not a ticket|journey completed|thanks? (?:you )?for (?:riding|travelling|traveling|flying))\b/;
const NEEDS_THE_OWNER = /\b(?:check ?in|bag drop|boarding|gate|be (?:ready|at|there)|pick ?up|picking you)\b/;
const SOMEONE_ELSES =
  /\b(?:my|our|his|her|their) (?:\w+ ){0,2}(?:flight|train|bus|coach|ferry|plane|taxi|cab|shuttle|departure)\b/;
const NAMES_THE_TRAVELLER = /\b(?:guest|passenger|traveller|traveler|pax|client)s?(?: name)?(?:\(s\))? ?: ?\p{L}/iu;
const VEHICLE = /\b(flight|train|coach|ferry|sailing|bus|taxi|cab|shuttle|boat)\b/;
const SAYS_YOU = /\byour?\b/;
const CALLS_THE_OWNER = /\b(?:be (?:ready|outside|there|at|down)|meet (?:me|us)|you are (?:booked|on the))\b/;
const THE_OWNERS =
  /\b(?:your (?:\w+ ){0,2}(?:flight|train|bus|coach|ferry|plane|taxi|cab|shuttle|car|driver|boat|sailing|TIME)|(?:pick\w*|collect\w*|get\w*|fetch\w*) you)\b/;

const STAGES: [RegExp, string][] = [
  [/check[ -]?in/gi, "check-in closes"],
  [/bag[ -]drop/gi, "bag drop closes"],
  [/\b(?:gates?|doors?)\b[^.,;]*clos|boarding (?:closes|ends)/gi, "boarding closes"],
  [/\bboard(?:ing|s)?\b/gi, "boarding is"],
  [/pick(?:ing)?[ -]?(?:you )?up|collect|driver|your address/gi, "your pick-up is"],
  [/\b(?:be (?:at|there|ready)|arrive)\b/gi, "be there by"],
  [/\b(?:depart|leav|sail)/gi, "it leaves"],
];

function stageAt({ text }: Sentence, when: When): string {
  const lastAt = (pattern: RegExp, within: string) =>
    [...within.matchAll(pattern)].map((match) => match.index + match[0].length).at(-1) ?? -1;
  const named = (within: string) =>
    STAGES.map(([pattern, stage]) => ({ stage, at: lastAt(pattern, within) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => b.at - a.at)[0];
  return (named(text.slice(0, when.start)) ?? named(text))?.stage ?? "it leaves";
}

function tripName({ place, plain }: Reading): string {
  const vehicle = VEHICLE.exec(plain)?.[1] ?? "trip";
  return `${nameAt(place)}, about your ${vehicle}`;
}

function isOwnersTrip({ topics, plain, sentences, sender, namesOwner, message }: Reading): boolean {
  if (topics.travel < IS_TRAVEL || topics.household > topics.travel || sentences.every(({ to }) => to === "other"))
    return false;
  if (!TOPIC_CUES.vehicle.test(plain) && !TOPIC_CUES.leaving.test(plain)) return false;
  if (NAMES_THE_TRAVELLER.test(message.text) && !namesOwner) return false;
  if (sender === "service") return true;
  // People mostly tell of their own trips, and this one may end in a push.
  const involves = sentences.some(
    ({ plain, whens, acts }) =>
      whens.length > 0 && (SAYS_YOU.test(plain) || Math.max(acts.ask, acts.duty) > ASKS_OR_OBLIGES),
  );
  const calls = CALLS_THE_OWNER.test(plain);
  return THE_OWNERS.test(plain) || calls || (involves && !SOMEONE_ELSES.test(plain));
}

/** The owner's own check-in, boarding, departure or pick-up. It closes at the earliest time that needs them. */
export function tripIn(reading: Reading, zone: string): Found | undefined {
  const { message, plain, sentences } = reading;
  const flight = message.bookings?.find(({ kind, start }) => kind === "flight" && start > message.at);
  if (!flight && !isOwnersTrip(reading)) return undefined;
  const stated = plain.replace(NOT_A_CHANGE, "");
  const cancelled = flight?.cancelled || CANCELLED.test(stated);
  const changed =
    cancelled ||
    MOVES.test(stated) ||
    MOVED.test(stated) ||
    sentences.some(({ whens }) => whens.some(({ role, minute }) => role === "former" && minute !== undefined));
  if (!changed && A_RECEIPT.test(plain) && !NEEDS_THE_OWNER.test(plain)) return undefined;

  const times = sentences.flatMap((sentence) =>
    (cancelled ? sentence.whens.filter((when) => when.at > message.at) : comingIn(sentence, reading))
      .filter(
        ({ start }) =>
          !NOT_THE_OWNERS_PART.test(sentence.text.slice(0, start)) || TO_BE_THERE.test(sentence.text.slice(0, start)),
      )
      .map((when) => ({ sentence, when })),
  );
  const timed = times.filter(
    ({ when }) =>
      when.minute !== undefined &&
      (!flight ||
        (when.at <= flight.start && NEEDS_THE_OWNER.test(plain) && flight.start - when.at < BEFORE_A_FLIGHT_MS)),
  );
  // A cancellation names the lost departure first, and the alternatives after it.
  const close = (cancelled ? timed[0] : earliest(timed)) ?? (changed && !flight ? times[0] : undefined);
  const name = flight ? clipped(flight.title, 60) : tripName(reading);
  const stage = close ? stageAt(close.sentence, close.when) : "it leaves";
  const gist = cancelled ? `${name}: cancelled; it was for` : `${name}: ${changed ? "changed; " : ""}${stage}`;
  const found = { kind: "travel", owed: "presence", gist, changed } as const;
  if (close) return { ...found, ...close };
  return (
    flight && {
      ...found,
      sentence: { text: flight.title, terms: [] },
      when: { ...wallTime(flight.start, zone), at: flight.start },
    }
  );
}
