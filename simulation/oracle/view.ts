export type Promised =
  | "nothing accepted is lost"
  | "nothing is said twice"
  | "sent is true"
  | "no cap is passed"
  | "quiet hours hold"
  | "a missed dose alerts once"
  | "no secret shows"
  | "the loop keeps going";

/** What each part of the oracle sees: the machine's clock, the owner's zone, and the committed rows. */
export interface View {
  now(): number;
  zone: string;
  rows<Row>(sql: string, ...values: unknown[]): Row[];
  broken(promise: Promised, how: string): void;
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
