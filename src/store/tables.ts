import type { Generated } from "kysely";
import type { Outcome } from "../events/event.ts";
import type { Action, RuleName } from "../gate/decision.ts";
import type { Lesson } from "../gate/lessons.ts";
import type { Kind } from "../noticing/noticing.ts";
import type { InOrder, Json, Keyed, SqlBoolean } from "./columns.ts";
import type { MindTables } from "./mind-tables.ts";

export type Origin = "noticing" | "reminder" | "care" | "follow-through" | "health" | "ping" | "agent" | "wake";
export type Via = "note" | "push" | "reply";
/** A link is spent on a session. The others each open one surface. */
export type PassKind = "link" | "session" | "screen" | "hub" | "widget";
/** What a queued event waits for: the step, the extractor (at once, or after a sync), or a second opinion. */
export type Stage = "new" | "extract" | "backlog" | "model";
/**
 * `late`: while its source was catching up. `earlier`: it is from before Insula listened. `again`: it was live and has
 * been read, and is set beside what a backlog opened before it.
 */
export type Timeliness = "live" | "late" | "earlier" | "again";
export type FinalStatus = "sent" | "refused" | "unconfirmed" | "withdrawn";

/** Instants are epoch milliseconds. `due_at` is when the step next has to look at a row, or null for never. */
export interface Tables extends MindTables {
  minds: Keyed<{
    drives: Json | null;
    /** Set while the extractor is out of order. */
    extractor_rests_until: number | null;
    shadow_since: number | null;
    shadow_told_at: number | null;
    /** A digest of the list of senders and chats that the store was last swept for. */
    left_out: string | null;
    /** When this store was put back from a backup. */
    restored_at: number | null;
  }>;
  inbox: InOrder<{ at: number; type: string; event: Json; stage: Stage; heard: Timeliness }>;
  messages: InOrder<{
    source: string;
    id: string;
    at: number;
    thread: string;
    sender: string;
    from_owner: SqlBoolean;
    details: Json;
    remark: string | null;
    findings: Json | null;
    plan: Json | null;
    plan_at: number | null;
    subject: string | null;
    text: string;
  }>;
  correspondents: Keyed<{ handle: string; heard: number; written: number }>;
  calendar: Keyed<{ id: string; start_at: number; entry: Json }>;
  instructions: Keyed<{
    id: string;
    at: number;
    text: string;
    rules: Json | null;
    answer: string | null;
    zone: string | null;
    kept_at: number | null;
    due_at: number | null;
    ends_at: number;
  }>;
  noticings: Keyed<{
    id: string;
    at: number;
    noticing: Json;
    /** These five, and `citations`, repeat what `noticing` says, so that it can be looked up. */
    kind: Kind;
    thread: string;
    party: string;
    party_name: string;
    /** Null once a message has settled it. */
    open_until: number | null;
    /** The gate's clearances. Whether it was told is in `words`. */
    told: Json;
    due_at: number | null;
    done_at: number | null;
    /** Its count of news when it was marked done in the list. Done on a word covers what had been told. */
    done_news: number | null;
    snoozed_until: number | null;
  }>;
  /** `id` is a noticing's, or a word's that is about none. `word` is the one that the choice was made on, if any. */
  choices: Keyed<{
    id: string;
    at: number;
    word: string | null;
    choice: "done" | "snooze" | "wrong_call" | "date";
    was: Json;
  }>;
  lessons: Keyed<{
    id: string;
    at: number;
    verdict: Lesson["verdict"];
    kind: Kind;
    person: string;
    name: string;
    from_owner: SqlBoolean;
    source: string;
    message: string;
    /** The sentence and the mail's subject, for as long as the message is kept. */
    line: string | null;
    subject: string | null;
  }>;
  citations: Keyed<{ noticing: string; source: string; id: string }>;
  decisions: InOrder<{ noticing: string; at: number; action: Action; rule: RuleName; reason: string }>;
  words: InOrder<{
    id: string;
    at: number;
    origin: Origin;
    subject: string;
    via: Via;
    text: string;
    noticing: string | null;
    entry: string;
    noted_at: number | null;
    done_at: number | null;
    snoozed_until: number | null;
  }>;
  outbox: Keyed<{
    key: string;
    at: number;
    kind: string;
    payload: Json;
    status: "waiting" | "claimed" | FinalStatus;
    attempts: number;
    holds: Generated<number>;
    due_at: number | null;
    ended_at: number | null;
    detail: string | null;
  }>;
  journal: Keyed<{
    id: string;
    at: number;
    wake: string;
    why_looked: string;
    what_noticed: string;
    why: string;
    verdict: "right_call" | "wrong_call" | null;
    /** The verdict as a wake last read it. */
    verdict_read: string | null;
  }>;
  signals: InOrder<{
    at: number;
    signal: string;
    forced: SqlBoolean;
    woke: SqlBoolean;
    reason: string;
    outcome: Outcome | null;
  }>;
  follow_ups: Keyed<{ id: string; about: string; due_at: number }>;
  listeners: Keyed<{
    name: string;
    fingerprint: string;
    cursor: Json | null;
    polls: number;
    due_at: number;
    heard_at: number | null;
    failures: number;
    detail: string | null;
    login: string | null;
  }>;
  /** `unread` is how many waited for the extractor when the last batch came. */
  syncs: Keyed<{
    name: string;
    taken: number;
    remaining: number;
    due_at: number;
    began_at: number | null;
    unread: number | null;
  }>;
  passes: Keyed<{
    digest: string;
    kind: PassKind;
    expires_at: number;
    device: string | null;
    made_at: number | null;
    used_at: number | null;
  }>;
  subscriptions: Keyed<{ holder: string; endpoint: string; p256dh: string; auth: string; at: number }>;
  contacts: Keyed<{ handle: string; name: string }>;
  care: Keyed<{ id: string; item: Json; due_at: number | null }>;
  doses: Keyed<{ care: string; slot_at: number; logged_at: number; skipped: SqlBoolean }>;
}
