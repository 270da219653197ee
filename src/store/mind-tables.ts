import type { InOrder, Json, Keyed, SqlBoolean } from "./columns.ts";

export type TurnState = "waiting" | "running" | "done" | "failed" | "dropped";
export type MemoryKind = "said" | "learned" | "intention";
export type PageKind = "state" | "surface" | "plan" | "file" | "draft";
export type OfferState = "open" | "accepted" | "declined" | "done" | "failed";
export type RhythmName = "nightly" | "free time" | "pulse";

/** What only a mind with a model writes. */
export interface MindTables {
  turns: InOrder<{
    id: string;
    at: number;
    reason: string;
    chat: Json | null;
    state: TurnState;
    starts_at: number;
    detail: string | null;
    brief: Json;
    trace: Json | null;
  }>;
  deeds: InOrder<{ at: number; turn: string; text: string; offer: string | null }>;
  /** `micros` are millionths of a dollar: the worst case, until the call is settled. */
  ledger: InOrder<{
    at: number;
    day: number;
    turn: string;
    reason: string;
    model: string;
    micros: number;
    settled: SqlBoolean;
    input_tokens: number;
    cached_tokens: number;
    output_tokens: number;
  }>;
  memories: InOrder<{
    id: string;
    at: number;
    kind: MemoryKind;
    text: string;
    source: string;
    turn: string | null;
    closed_at: number | null;
    /** The wordings that the owner has corrected, oldest first. */
    earlier: Json | null;
    /** The memory that a turn put in its place. */
    replaced_by: string | null;
  }>;
  pages: InOrder<{ at: number; kind: PageKind; name: string; private: SqlBoolean; text: string }>;
  /** `entry` is the journal entry that a line is inside, or "" for the main conversation. */
  conversation: InOrder<{
    at: number;
    turn: string;
    entry: string;
    speaker: "owner" | "insula";
    exposed: SqlBoolean;
    text: string;
  }>;
  offers: InOrder<{
    id: string;
    at: number;
    turn: string;
    tool: string;
    input: Json;
    text: string;
    state: OfferState;
    result: string | null;
  }>;
  rhythms: Keyed<{ name: RhythmName; due_at: number; changed: SqlBoolean; mark: number }>;
  stand_downs: Keyed<{ source: string; thread: string; until_at: number; by_owner: SqlBoolean }>;
}
