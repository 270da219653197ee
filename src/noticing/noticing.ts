// `noticing` owns what findings mean: which subjects a message opens, repeats or settles, where plans conflict, and
// how each is worded. It is pure. `mind/extracting` fetches for it, and stores what it returns.
import { stableId } from "../events/stable-id.ts";
import { DAY, HOUR } from "../events/time.ts";
import type { Span } from "../extraction/span.ts";

export const KINDS = [
  "deadline",
  "account",
  "waiting",
  "promise",
  "awaiting",
  "conflict",
  "travel",
  "household",
  "secret",
] as const;
export type Kind = (typeof KINDS)[number];

export const CALENDAR = "calendar";

/** How sure the extractor must be for each level. They were chosen on held-out mail and messages. */
export const SURE_ENOUGH = { listed: 0.6, note: 0.75, push: 0.8 };

/** A message by its source and id, or a calendar entry, whose source is `CALENDAR`. */
export interface Citation {
  source: string;
  id: string;
}

export const sameSource = (one: Citation, other: Citation): boolean =>
  one.id === other.id && one.source === other.source;

/** An instant or, with `allDay`, the midnight that ends a day. */
export interface When {
  at: number;
  allDay: boolean;
}

/** A source, and the place in it that a noticing rests on. */
export interface Evidence extends Citation {
  quote?: Span;
  amount?: Span;
  /** In place of a quote: one of the facts that the mail's markup or invitation gave. */
  item?: { list: "bookings" | "bills" | "parcels"; index: number };
  /** The time that this source gives, where sources disagree. */
  says?: When;
}

/** The chat or mail thread where a noticing arose, and the other person there. */
export interface Place {
  source: string;
  thread: string;
  /** The chat's name or the mail's subject. */
  title?: string;
  person: string;
  personName?: string;
  group: boolean;
}

export const sameThread = (one: Pick<Place, "source" | "thread">, other: Pick<Place, "source" | "thread">): boolean =>
  one.thread === other.thread && one.source === other.source;

/** A close that the owner gave. It stands until there is more than so much `news`. */
export type OwnDate = When & { news: number };

/** Why a second opinion may veto a word. The model picks one, so none of its own words reach the owner. */
export const VETOES = {
  courtesy: "it asks nothing of you",
  others: "it is someone else's to do",
  done: "it is already seen to",
  selling: "it is an advertisement or a scam",
  misread: "it is not what I took it for",
};

/** What a language model made of a doubtful noticing. It stands until there is more than so much `news`. */
export interface Opinion {
  news: number;
  veto?: keyof typeof VETOES;
}

/** Something that the owner may have let slip. Whether it is worth a word is for the gate to say. */
export interface Noticing {
  id: string;
  kind: Kind;
  /** Words that share a subject are about one thing, and the door counts them together. */
  subject: string;
  /** Oldest first. */
  sources: Evidence[];
  place: Place;
  arrivedAt: number;
  /** When its newest source arrived. */
  newestAt: number;
  closesAt: number | null;
  /** Its close is the end of a day that was named with no time. */
  allDay?: boolean;
  /** The chance that it is what it seems. */
  sure: number;
  /** Goes up each time something new is learned. A reworded reminder leaves it alone. */
  news: number;
  /** The owner's money is at stake. */
  money?: boolean;
  /** The owner is needed at once. */
  urgent?: boolean;
  /** It is from a contact, or someone that the owner has written to. */
  known?: boolean;
  /** What its newest source says has happened. `earlier` is a move to an earlier time. */
  change?: "moved" | "earlier" | "cancelled";
  /** A conflict in which the owner said yes to two things at once. */
  doubleBooked?: boolean;
  /** In place of the template's words: a reminder's, or an earlier release's. */
  wording?: string;
  opinion?: Opinion;
  /** The owner has said that it is real. */
  confirmed?: boolean;
  /** Kept beside `closesAt`, which a sender's reminders go on repeating. `asDated` puts it in force. */
  ownDate?: OwnDate;
  /**
   * The owner asked for it: a reminder, a message to be relayed right away, or a note or a push if no reply comes.
   * It is told whatever `proactivity` is.
   */
  asked?: "reminder" | "relay" | "note" | "push";
  /** With `binned`, the owner threw that mail away. */
  settled?: { how: "resolved" | "answered"; by: Citation; binned?: true };
}

export const relayId = ({ source, id }: Citation): string => stableId("relay", source, id);

const REMINDER_STAYS_MS = 7 * DAY;
const FADES_AFTER_MS = 30 * DAY;
const URGENT_FOR_MS = 3 * HOUR;

/**
 * Until when it is a loose end, unless it is settled. What is owed or awaited stays for 30 days past its close or,
 * with none, past its newest source. Being somewhere is over when its time is.
 */
export function openUntil({ kind, closesAt, newestAt, urgent, asked }: Noticing): number {
  if (asked === "reminder") return (closesAt ?? newestAt) + REMINDER_STAYS_MS;
  if (closesAt === null) return newestAt + (urgent ? URGENT_FOR_MS : FADES_AFTER_MS);
  return ["deadline", "waiting", "awaiting"].includes(kind) ? closesAt + FADES_AFTER_MS : closesAt;
}

/** As the gate and the owner see it. A task that the owner gave a date is a deadline. */
export function asDated(noticing: Noticing): Noticing {
  const { kind, ownDate, news, sources, wording } = noticing;
  if (!ownDate || ownDate.news < news) return noticing;
  const isTimed = (kind === "travel" || kind === "household") && !ownDate.allDay;
  return {
    ...noticing,
    kind: kind === "awaiting" || isTimed ? kind : "deadline",
    sources: sources.map(({ says, ...evidence }) => evidence),
    closesAt: ownDate.at,
    allDay: ownDate.allDay,
    sure: 1,
    confirmed: true,
    urgent: undefined,
    change: undefined,
    wording: sources.some(({ quote, item }) => quote ?? item) ? undefined : wording,
  };
}
