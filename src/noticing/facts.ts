import { DAY } from "../events/time.ts";
import type { Citation, Noticing, Place } from "./noticing.ts";
import type { When } from "./when/when.ts";

interface Kept {
  id: string;
  at: number;
  expiresAt: number;
  /** The ways of knowing the other party: address, number, name. */
  people: string[];
  /** The stems that say what it is about. */
  terms: string[];
}

/** Something that the owner owes: an answer, an act, or being somewhere in time. */
export interface Task extends Kept {
  type: "task";
  noticing: Noticing;
  owed: "answer" | "act" | "presence";
  /** The owner promised it unasked. */
  promised?: boolean;
  /** When the owner last replied without doing it. */
  acknowledgedAt?: number;
  /** Where it lists several things to do, the terms of each that is left. */
  parts?: string[][];
  /** What a claim says of it, less the time. */
  gist: string;
  /** Its close is a whole day, with no time. */
  allDay?: boolean;
}

export type Timing = Pick<When, "day" | "minute" | "endMinute" | "at" | "halfGuessed" | "loose" | "otherDay">;

/** Where a weekday does not fit its date, the earlier of the two is the safe one. */
export const closeOf = ({ at, day, otherDay = day }: Timing): number => at + Math.min(0, otherDay - day) * DAY;

/** An event at a time, as one message or calendar entry has it. */
export interface Plan extends Kept {
  type: "plan";
  source: Citation;
  place: Place;
  line: string;
  when: Timing;
  /** The other times that the message gives for that day, such as when doors open. */
  alsoAt: number[];
  venue?: string;
  /** Whose it is, or whom it is with, as stems. */
  names: string[];
  /** `proposed`: still a question. `accepted`: the owner said yes. `booked`: it is in the calendar, or confirmed to them. */
  stance: "proposed" | "stated" | "accepted" | "booked";
  fromOwner: boolean;
  /** The invitation that the owner said yes to. */
  offer?: Citation;
  /** Other messages that say the same. */
  echoes?: Citation[];
  /** It says that it is a change. */
  change?: boolean;
}

/** Two plans that cannot both hold. */
export interface Conflict extends Kept {
  type: "conflict";
  noticing: Noticing;
  earlier: Plan;
  later: Plan;
  doubleBooked: boolean;
}

/** Where a thread stands, for the next line in it. `terms` are its last message's. */
export interface Talk extends Kept {
  type: "talk";
  /** A cold seller began it, and the owner has not written in it. */
  cold?: boolean;
  personName?: string;
  /** The owner's last line there. */
  owner?: { at: number; source: Citation; terms: string[]; whereabouts?: "travelling" | "home"; done?: boolean };
}

/** What the noticer keeps in mind. Each expires, so the cost of a message does not grow with the history. */
export type Fact = Task | Plan | Conflict | Talk;

/** The facts and noticings that are new or changed, and what was made of the message, in the owner's words. */
export interface Findings {
  facts: Fact[];
  noticings: Noticing[];
  remark: string;
}

export const sameThread = (one: Pick<Place, "source" | "thread">, other: Pick<Place, "source" | "thread">): boolean =>
  one.thread === other.thread && one.source === other.source;

export const settled = <Open extends Task | Conflict>(
  fact: Open,
  how: "resolved" | "answered",
  by: Citation,
): Open => ({
  ...fact,
  noticing: { ...fact.noticing, settled: { how, by } },
});

/** The facts to forget first. An open noticing goes last, since nothing could then show it done. */
export function leastNeeded(facts: readonly Fact[], count: number): Fact[] {
  const need = (fact: Fact) => ("noticing" in fact ? (fact.noticing.settled ? 1 : 3) : fact.type === "plan" ? 2 : 0);
  return facts.toSorted((a, b) => need(a) - need(b) || a.at - b.at).slice(0, count);
}
