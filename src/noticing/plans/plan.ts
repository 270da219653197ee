import type { CalendarEntry } from "../../events/event.ts";
import { MINUTE, wallTime } from "../../events/time.ts";
import { bestChance, genuine } from "../../extraction/findings.ts";
import type { Span } from "../../extraction/span.ts";
import {
  type AnalysedMessage,
  citationOf,
  LIKELY,
  labelled,
  placeOf,
  quoteAround,
  surest,
} from "../analysed-message.ts";
import { CALENDAR, type Citation, type Place } from "../noticing.ts";
import { sentencesThatCount } from "../openings/openings.ts";
import { changeIn, timesAhead } from "../openings/presence.ts";

/** An event of the owner's, as one message or calendar entry has it. It is no noticing until another disagrees. */
export interface Plan {
  /** The start, or the end of the day where there is no time. */
  at: number;
  day: number;
  minute?: number;
  endMinute?: number;
  /** The other times that the message gives for that day, such as when doors open. */
  alsoAt: number[];
  /** Morning or afternoon was guessed. */
  halfGuessed?: boolean;
  /** The day that its weekday points to, where that does not fit its date. */
  otherDay?: number;
  /** `proposed`: still a question. `accepted`: the owner said yes. `booked`: in the calendar, or confirmed by a service. */
  stance: "proposed" | "stated" | "accepted" | "booked";
  sure: number;
  quote?: Span;
  /** The invitation that the owner said yes to. */
  offer?: Citation;
  /** It says that it is a change. */
  moved?: boolean;
}

/** A plan, and where it was said. A calendar entry has no place. */
export interface StatedPlan {
  plan: Plan;
  source: Citation;
  saidAt: number;
  place?: Place;
  fromOwner?: boolean;
}

export function entryAsStated({ id, at, start, end, allDay }: CalendarEntry, zone: string): StatedPlan {
  const { day, minute } = wallTime(start, zone);
  const times = allDay ? { at: end } : { at: start, minute, endMinute: minute + (end - start) / MINUTE };
  return {
    plan: { ...times, day, alsoAt: [], stance: "booked", sure: 1 },
    source: { source: CALENDAR, id },
    saidAt: at,
  };
}

export const messageAsStated = (message: AnalysedMessage["message"], plan: Plan): StatedPlan => ({
  plan,
  source: citationOf(message),
  saidAt: message.at,
  place: placeOf(message),
  fromOwner: message.fromOwner,
});

/** Only then is the offer before it worth looking for. */
export const mayAccept = ({ message, findings }: AnalysedMessage): boolean =>
  message.fromOwner && bestChance(findings.sentences, "yes", "event") >= LIKELY;

const saysYes = ({ message, findings }: AnalysedMessage): boolean =>
  message.fromOwner && bestChance(findings.sentences, "yes") >= LIKELY;

/** The owner states, without asking, the very time that was put to them. */
const repeatsOffer = ({ message }: AnalysedMessage, at: number, offer?: StatedPlan) =>
  message.fromOwner && offer?.plan.at === at && offer.plan.stance === "proposed" && !offer.fromOwner;

/** The one event that a message speaks of. `offer` is the last plan in its thread, which a bare yes takes on. */
export function planIn(analysed: AnalysedMessage, offer?: StatedPlan): Plan | undefined {
  const { message, findings } = analysed;
  const all = sentencesThatCount(analysed);
  const about = labelled(all, LIKELY, "event", "yes");
  const { change } = changeIn(about);
  // An invitation's own calendar entry speaks for it.
  if (message.bookings || change === "cancelled" || genuine(findings) < LIKELY) return undefined;
  const times = timesAhead(analysed, about).filter(({ time }) => !time.loose);
  const [first] = times;
  const sure = bestChance(about, "event", "yes");
  const accepted = saysYes(analysed) && offer && !offer.fromOwner ? offer : undefined;
  const sentence = first?.sentence ?? surest(about, "yes");
  const quote = sentence && quoteAround(message, sentence, about);
  const addsNothing =
    !first?.time.dayStated || (first.time.minute === undefined && first.time.day === accepted?.plan.day);
  if (accepted && addsNothing) {
    const isOtherTime =
      first?.time.minute !== undefined && (first.time.minute - (accepted.plan.minute ?? 0)) % 720 !== 0;
    return isOtherTime
      ? undefined
      : { ...accepted.plan, stance: "accepted", sure, quote, offer: citationOf(accepted.source), moved: false };
  }
  // A list of days is a timetable, or a choice.
  if (!first?.time.dayStated || times.some(({ time }) => time.day !== first.time.day)) return undefined;
  const { at, day, minute, endMinute, halfGuessed, otherDay } = first.time;
  const isAsked = bestChance(about, "ask") >= LIKELY;
  const isYes = saysYes(analysed) || (!isAsked && repeatsOffer(analysed, at, offer));
  const stated = (findings.sender?.service ?? 0) >= LIKELY ? "booked" : "stated";
  return {
    ...{ at, day, minute, endMinute, halfGuessed, otherDay, sure, quote },
    alsoAt: times.slice(1).flatMap(({ time }) => time.minute ?? []),
    stance: isYes ? "accepted" : isAsked ? "proposed" : stated,
    offer: isYes && offer && !offer.fromOwner ? citationOf(offer.source) : undefined,
    moved: change === "moved",
  };
}
