import { thoughts } from "../../door/journal.ts";
import { evidenceFor } from "../../door/today.ts";
import { UsageError } from "../../events/errors.ts";
import { utc } from "../../events/time.ts";
import { shownFindings } from "../../extraction/shown.ts";
import type { LooseEnds } from "../../mind/loose-ends/list.ts";
import type { Proactivity } from "../../mind/mind.ts";
import type { Noticing } from "../../noticing/noticing.ts";
import { messagesWithId } from "../../store/heard/messages.ts";
import { standingInstructions } from "../../store/noticed/instructions.ts";
import { allNoticings } from "../../store/noticed/noticings.ts";
import { worded } from "../../store/noticed/worded.ts";
import { allWords, type SaidWord } from "../../store/said/words.ts";
import type { Store } from "../../store/store.ts";
import type { chargeRun } from "./rehearsal.ts";

/** What is counted while a replay runs. */
export interface Tally {
  messages: number;
  /** Calendar entries, each counted once however often it changed. */
  entries: number;
  skipped: number;
  /** By the owner's local day. History is left out. */
  messagesByDay: Map<number, number>;
  signals: { at: number; signal: string; forced: boolean; woke: boolean }[];
  wakes: number;
}

interface Run extends Tally, Awaited<ReturnType<typeof chargeRun>> {
  from: number;
  until: number;
  identities: string[];
  zone: string;
  proactivity: Proactivity;
  /** What was open at the end. */
  looseEnds: LooseEnds;
}

/** Reads a finished replay out of its scratch store. */
export async function whatHappened(store: Store, run: Run, explain?: string) {
  const explained = explain === undefined ? undefined : await messagesWithId(store, explain.replace(/^<(.*)>$/, "$1"));
  if (explained?.length === 0) {
    throw new UsageError(`No message with the id "${explain}" was replayed. \`insula read\` lists each message's id.`);
  }
  const words = await allWords(store);
  const instructions = (await standingInstructions(store)).map(({ id, at, text, answer }) => ({
    id,
    at,
    text,
    answer: answer ?? "",
  }));
  const noticings = await allNoticings(store);
  return {
    ...run,
    noticings: await worded(store, noticings, run.zone),
    quoted: await quotedFor(store, noticings, words),
    words,
    thoughts: await thoughts(store, Number.MAX_SAFE_INTEGER),
    instructions,
    explained,
  };
}

export type Replayed = Awaited<ReturnType<typeof whatHappened>>;

/** By a noticing's id, the messages that each told one rests on. */
async function quotedFor(store: Store, noticings: Noticing[], words: SaidWord[]) {
  const told = new Set(words.map(({ noticing }) => noticing));
  const quoted = new Map<string | null, Awaited<ReturnType<typeof evidenceFor>>>();
  for (const noticing of noticings.filter(({ id }) => told.has(id)))
    quoted.set(noticing.id, await evidenceFor(store, noticing));
  return quoted;
}

/** What `--json` prints. Its fields are public: add to them, and never rename or drop one. */
export const reportOf = (replayed: Replayed, { explain = false } = {}) => ({
  messages: replayed.messages,
  calendarEntries: replayed.entries,
  skipped: replayed.skipped,
  owner: replayed.identities,
  signals: replayed.signals.map(({ at, signal, forced, woke }) => ({ at: utc(at), signal, forced, woke })),
  noticings: replayed.noticings.map(({ id, kind, subject, claim, sure, sources, closesAt, allDay, decisions }) => ({
    id,
    kind,
    subject,
    claim,
    sure,
    sources: sources.map((source) => source.id),
    // A day with no time is given by its last second, so that its date is the one that was named.
    closesAt: closesAt === null ? null : utc(closesAt - (allDay ? 1000 : 0)),
    decisions: decisions.map(({ at, action, rule, reason }) => ({ at: utc(at), action, rule, reason })),
  })),
  told: replayed.words.map(({ at, via, origin, text, noticing }) => ({
    at: utc(at),
    via,
    origin,
    text,
    noticing,
    ...(explain && replayed.quoted.get(noticing)),
  })),
  journal: replayed.thoughts.toReversed().map((thought) => ({ ...thought, at: utc(thought.at) })),
  instructions: replayed.instructions.map(({ id, answer }) => ({ id, answer })),
  explained: replayed.explained?.map((message) => ({
    source: message.source,
    id: message.id,
    remark: message.remark ?? null,
    findings: message.findings ? shownFindings(message, message.findings) : null,
  })),
  until: replayed.until > 0 ? utc(replayed.until) : null,
  looseEnds: replayed.looseEnds,
  wakes: replayed.wakes,
  modelCalls: replayed.modelCalls,
  costUsd: replayed.costUsd,
});
