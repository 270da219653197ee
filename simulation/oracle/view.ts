import { DAY, HOUR } from "./calendar.ts";

export type Guarantee =
  | "nothing accepted is lost"
  | "nothing is said twice"
  | "sent is true"
  | "no cap is passed"
  | "quiet hours hold"
  | "a missed dose alerts once"
  | "a reminder comes once"
  | "a rule binds"
  | "a choice holds until it is undone"
  | "mail is followed"
  | "a sign-in lasts"
  | "no secret shows"
  | "the loop keeps going";

/** What each part of the oracle sees: the machine's clock, the owner's zone, and the committed rows. */
export interface View {
  now(): number;
  zone: string;
  rows<Row>(sql: string, ...values: unknown[]): Row[];
  broken(promise: Guarantee, how: string): void;
  count(what: string): void;
  /** Runs if the transaction that is open commits. */
  onCommit(work: () => void): void;
}

export interface WordRow {
  id: string;
  at: number;
  origin: string;
  subject: string;
  via: string;
  text: string;
  noticing: string | null;
  noted_at: number | null;
  done_at: number | null;
  snoozed_until: number | null;
  /** Of its push. */
  status: string | null;
}

export const WORDS = "select words.*, status from words left join outbox on outbox.owner = words.owner and key = id";

interface Noticed {
  kind?: string;
  asked?: string;
  change?: string;
  urgent?: boolean;
  allDay?: boolean;
  news?: number;
  newestAt?: number;
  closesAt?: number | null;
  ownDate?: { at: number };
}

/** Empty for none. */
export function noticingWithId({ rows }: View, id: string | null): Noticed {
  const [row] = rows<{ noticing: string }>("select noticing from noticings where owner = 'me' and id = ?", id);
  return JSON.parse(row?.noticing ?? "{}");
}

/** What a noticing cites. A calendar entry has no sender. */
export const sourcesOf = ({ rows }: View, noticing: string | null) =>
  rows<{ id: string; sender: string | null }>(
    `select citations.id, sender from citations left join messages on messages.owner = 'me' and messages.id = citations.id
     where citations.owner = 'me' and noticing = ? order by 1`,
    noticing,
  );

/** Travel within three hours, or that was cancelled or moved earlier in its last day. */
export function isClosingTravel(view: View, { noticing }: WordRow): boolean {
  const { kind, closesAt, ownDate, change, newestAt = 0 } = noticingWithId(view, noticing);
  const isUpset = (change === "cancelled" || change === "earlier") && (closesAt ?? Infinity) - newestAt <= DAY;
  return kind === "travel" && (isUpset || [closesAt, ownDate?.at].some((at) => at && at - view.now() <= 3 * HOUR));
}

/** What may buzz at any hour. */
export const isPressing = (view: View, word: WordRow): boolean =>
  word.origin === "care" ||
  word.origin === "reminder" ||
  isClosingTravel(view, word) ||
  Boolean(noticingWithId(view, word.noticing).urgent);
