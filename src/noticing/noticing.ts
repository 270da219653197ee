export const KINDS = ["deadline", "conflict", "waiting", "travel", "household", "secret"] as const;
export type Kind = (typeof KINDS)[number];

export const CALENDAR = "calendar";

/** A message by its source and id, or a calendar entry, whose source is `CALENDAR`. */
export interface Citation {
  source: string;
  id: string;
}

export const sameSource = (one: Citation, other: Citation): boolean =>
  one.id === other.id && one.source === other.source;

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

/** Something that the owner may have let slip. Whether it is worth a word is for the gate to say. */
export interface Noticing {
  id: string;
  kind: Kind;
  /** Words that share a subject are about one thing, and the door counts them together. */
  subject: string;
  /** Who, what and by when, in one short line. */
  claim: string;
  /** The sentence that it rests on. */
  line: string;
  sources: Citation[];
  place: Place;
  arrivedAt: number;
  /** When its newest source arrived. */
  newestAt: number;
  closesAt: number | null;
  /** Goes up each time something new is learned. A reworded reminder leaves it alone. */
  news: number;
  /** Its newest source says that it is a change: a trip moved or cancelled, an event put at a new time. */
  changed?: boolean;
  settled?: { how: "resolved" | "answered"; by: Citation };
}
