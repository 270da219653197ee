import { type Chat, chatKey } from "../../door/chat.ts";
import type { WordRequest } from "../../door/tell-owner.ts";
import { addTurn, storedTurn } from "../../store/mind/turns.ts";
import { addEntry } from "../../store/said/journal.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import { wordsUnder } from "../../store/said/words.ts";
import type { Store } from "../../store/store.ts";
import type { MindWith } from "../mind.ts";
import type { StoreContext } from "../moment.ts";
import { type Limits, type Policy, policyFor } from "./policy.ts";

/** Why a turn is taken. It is written down with the turn, and never changes. */
export interface Brief extends Limits {
  /** The journal's "why I looked". */
  why: string;
  /** What a follow-through is to do, or the anomaly. */
  about?: string;
  /** How many follow-throughs came before this one in its chain. */
  depth?: number;
  /** The id of the ping. */
  message?: string;
  /** The nightly that also reviews the week. */
  weekly?: boolean;
  /** Speaking up: the template's word, which goes out if the speaker does not answer. */
  saying?: WordRequest;
  /** A conversation inside this journal entry. */
  entry?: string;
  /** A conversation in the owner's own chat, where its answer goes too. */
  answerIn?: Chat;
}

export type TurnMind = MindWith<"model" | "toolbox">;

/** One try at a turn. Its id is also its act's key and its journal entry's id. */
export interface Turn {
  readonly id: string;
  readonly mind: TurnMind;
  readonly brief: Brief;
  readonly policy: Policy;
  readonly endsAt: number;
  /** The offer that the owner accepted, when this is only its one call. */
  readonly accepted?: string;
  /** It has read text that someone other than the owner wrote. */
  exposed: boolean;
  /** It reached someone or committed to something, so it is never run again. */
  committed: boolean;
  /** How often it has done each thing that is limited. */
  readonly counts: Record<"words" | "triedWords" | "replies" | "offers" | "followUps" | "slips", number>;
}

export const turnFrom = (mind: TurnMind, id: string, brief: Brief, endsAt: number): Turn => ({
  id,
  mind,
  brief,
  policy: policyFor(brief),
  endsAt,
  exposed: brief.reason !== "conversation",
  committed: false,
  counts: { words: 0, triedWords: 0, replies: 0, offers: 0, followUps: 0, slips: 0 },
});

/** Writes a turn down for its lane. False when it was written down before. */
export async function beginTurn(
  { store, now }: StoreContext,
  id: string,
  brief: Brief,
  startsAt = now,
): Promise<boolean> {
  const { reason, chat } = brief;
  const row = { id, at: now, reason, chat: chat && chatKey(chat), starts_at: startsAt, brief: JSON.stringify(brief) };
  if (!(await addTurn(store, { ...row, state: "waiting" }))) return false;
  const kind = reason === "ping" || reason === "conversation" ? "answer" : "think";
  await addToOutbox(store, { key: id, at: now, kind, payload: {} }, startsAt);
  return true;
}

export async function turnNamed(store: Store, id: string) {
  const row = await storedTurn(store, id);
  return row && { ...row, brief: JSON.parse(row.brief) as Brief };
}

/** It has told the owner something, or replied in a chat. */
export const hasSpoken = async ({ store }: StoreContext, id: string): Promise<boolean> =>
  (await wordsUnder(store, id)).length > 0;

/** A turn's entry as code can write it. The model's closing lines fill in the rest later. */
export const entryOf = ({ id, brief }: Pick<Turn, "id" | "brief">): WordRequest["entry"] & { id: string } => ({
  wake: brief.reason,
  whyILooked: brief.why,
  whatINoticed: brief.about ?? "I did not say.",
  why: "I gave no reason.",
  ...brief.saying?.entry,
  id,
});

/** Call it in the transaction of the act, so that no act is ever without its entry. */
export async function commit({ store, now }: StoreContext, turn: Turn): Promise<void> {
  turn.committed = true;
  await addEntry(store, { ...entryOf(turn), at: now });
}
