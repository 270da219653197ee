import { once } from "node:events";
import { pacesIn } from "../../drives/owner/checklist.ts";
import { UsageError } from "../../events/errors.ts";
import { HOUR, MINUTE, SECOND } from "../../events/time.ts";
import { replaceContacts } from "../../store/heard/contacts.ts";
import { changeListener, listenerRows, makeHealthyDue } from "../../store/heard/listeners.ts";
import { inTransaction } from "../../store/store.ts";
import { choose, EXPIRED } from "../choices/choices.ts";
import type { Job } from "../edges/lanes.ts";
import type { Listener, ListenerInfo, PollResult, Press } from "../edges/listener.ts";
import { FAILURES_WORTH_A_WORD, tellOfFault } from "../health/faults.ts";
import { asHistory, takeIn } from "../intake/ingest.ts";
import { leftOutBy } from "../intake/left-out.ts";
import type { MindWith } from "../mind.ts";
import { inMoment, type Moment, type SpeakingContext, type StoreContext } from "../moment.ts";
import { sense } from "../sense.ts";
import { takeBatch } from "./backlog.ts";
import { followMoves } from "./bins.ts";
import { recordSourceError, tellOfSilence } from "./health.ts";
import type { ListenerWithRow } from "./reconcile.ts";

export const POLL = "poll";

// A poll that its lane has not started, or ended, this long after it should have may have been lost.
const LOST_AFTER_MS = MINUTE;
const LONGEST_BACK_OFF_MS = 30 * MINUTE;
const LONGEST_ASKED_WAIT_MS = 6 * HOUR;

type Failed = Extract<PollResult, { status: "failed" }>;

function backOffMs(listener: Listener, failures: number, askedMs = 0): number {
  const { everyMs, retriesMs = [], longestBackOffMs = LONGEST_BACK_OFF_MS } = listener;
  const doubledMs = Math.min(everyMs * 2 ** (failures - retriesMs.length), longestBackOffMs);
  return Math.max(retriesMs[failures - 1] ?? Math.max(everyMs, doubledMs), Math.min(askedMs, LONGEST_ASKED_WAIT_MS));
}

/** A poll that is due later than this was planned by a clock since set back, or at a pace since quickened. */
const longestWaitMs = ({ everyMs, limitMs }: ListenerInfo, failures: number): number =>
  Math.max(everyMs, limitMs + LOST_AFTER_MS, failures > 0 ? LONGEST_ASKED_WAIT_MS : 0);

/** Queues each poll that is due, and returns when the next one is. */
export async function queueDuePolls({ store, now, jobs }: Moment, listening: ListenerWithRow[]): Promise<number> {
  let nextAt = Number.POSITIVE_INFINITY;
  for (const { listener, row } of listening) {
    const { name, login = null } = listener;
    const { polls } = row;
    const mended = row.login !== login;
    if (!mended && row.dueAt > now && row.dueAt <= now + longestWaitMs(listener, row.failures)) {
      nextAt = Math.min(nextAt, row.dueAt);
      continue;
    }
    await changeListener(
      store,
      { name, polls },
      { due_at: now + LOST_AFTER_MS, ...(mended && { login, failures: 0 }) },
    );
    jobs.push({ lane: "listening", kind: POLL, key: name, tried: polls });
    nextAt = Math.min(nextAt, now + LOST_AFTER_MS);
  }
  return nextAt;
}

/** For a start: a poll that was under way died with the last process. A listener that is backing off goes on doing so. */
export async function endLostPolls({ store, now }: StoreContext): Promise<void> {
  await makeHealthyDue(store, now);
}

/** Queues a poll out of turn, after any that is under way. A listener that is backing off is left to do so. */
export async function promptPoll({ store, jobs }: Moment, { name, fingerprint }: Listener): Promise<void> {
  const row = (await listenerRows(store)).find((one) => one.name === name && one.fingerprint === fingerprint);
  if (row?.failures === 0) jobs.push({ lane: "listening", kind: POLL, key: name, tried: row.polls });
}

/** One poll, stored nowhere. It ends on time even if the listener ignores its signal. */
export async function pollOnce(listener: Listener, cursor: unknown, now: number): Promise<PollResult> {
  const signal = AbortSignal.timeout(listener.limitMs);
  const late: Failed = { status: "failed", detail: `no answer in ${listener.limitMs / SECOND} s` };
  const over = new AbortController();
  try {
    const limit = once(signal, "abort", { signal: over.signal }).then(() => late);
    return await Promise.race([limit, listener.poll({ cursor, now, signal })]);
  } catch (error) {
    // A library's message may quote a password or a mail.
    const { code, name } = Object(error) as NodeJS.ErrnoException;
    return { status: "failed", detail: error instanceof UsageError ? error.message : `it failed with ${code ?? name}` };
  } finally {
    // While the race's loser waits, it holds all that was heard: in a first sync, the whole mailbox.
    over.abort();
  }
}

interface Claim {
  listener: Listener;
  name: string;
  polls: number;
  failures: number;
  /** Why the last poll failed, if it did. */
  detail: string | null;
}

/** The events and the cursor are stored together, and only while no later poll has begun. */
async function keep(moment: SpeakingContext, claim: Claim, result: Exclude<PollResult, Failed>): Promise<boolean> {
  const { store, settings, now } = moment;
  const { listener, name } = claim;
  const stands = await changeListener(store, claim, {
    cursor: JSON.stringify(result.cursor),
    due_at: result.more || result.remaining ? now : now + (result.againInMs ?? listener.everyMs),
    heard_at: now,
    failures: 0,
    detail: null,
  });
  if (!stands) return false;
  if (result.contacts) await replaceContacts(store, result.contacts, leftOutBy(settings.leaveOut).person);
  if (result.checklist !== undefined) sense(moment, { type: "paces", paces: pacesIn(result.checklist) });
  if (result.history) await takeIn(store, settings, result.events, asHistory(store));
  else await takeBatch(moment, name, result);
  if (result.moved) await followMoves(moment, result.moved);
  if (result.events.length === 0 && !result.remaining) await tellOfSilence(moment, listener);
  if (!result.problem) return true;
  const text = `Insula passed over something in the ${name}: ${result.problem}`;
  await tellOfFault(moment, { part: `${name}:passed over`, via: "note", text, why: "It could not be read." });
  return true;
}

/** Does what each button asks, and gives back the answers, to be shown once that is on disk. */
async function takePresses(moment: StoreContext, presses: Press[] = []) {
  const answers = [];
  for (const { chosen, answer } of presses)
    answers.push({ answer, text: (chosen && (await choose(moment, chosen))) ?? EXPIRED });
  return answers;
}

async function backOff(
  moment: SpeakingContext,
  claim: Claim,
  { detail, retryAfterMs, needsOwner }: Failed,
): Promise<void> {
  const { listener, name } = claim;
  const failures = claim.failures + 1;
  const dueAt = moment.now + backOffMs(listener, failures, retryAfterMs);
  const stands = await changeListener(moment.store, claim, { due_at: dueAt, failures, detail });
  const counted = failures - (listener.retriesMs?.length ?? 0);
  const isNews = needsOwner ? detail !== claim.detail : counted === FAILURES_WORTH_A_WORD;
  if (!stands || !isNews || listener.unannounced) return;
  if (listener.gives) recordSourceError(moment);
  await tellOfFault(moment, {
    part: name,
    via: "note",
    text: `Insula cannot read the ${name} (${detail}). It will keep trying.`,
    why: needsOwner ? "Only you can mend this." : "Three polls in a row have failed.",
  });
}

/** What the listening lane does with a job. Each one can be claimed once, so a job that runs twice polls once. */
export async function runPoll(mind: MindWith<"listeners">, { key: name, tried }: Job): Promise<void> {
  const listener = mind.listeners?.find((one) => one.name === name);
  if (!listener) return;
  const now = mind.clock();
  const polls = tried + 1;
  const lostAt = now + listener.limitMs + LOST_AFTER_MS;
  const row = await inTransaction(mind.store, (store) =>
    changeListener(store, { name, polls: tried }, { polls, due_at: lostAt }),
  );
  if (!row) return;
  const claim = { listener, name, polls, failures: row.failures, detail: row.detail };
  const fail = (failed: Failed) => inMoment(mind, mind.clock(), (moment) => backOff(moment, claim, failed));

  const result = await pollOnce(listener, row.cursor === null ? undefined : JSON.parse(row.cursor), now);
  if (result.status === "failed") return fail(result);
  try {
    const answers = await inMoment(mind, mind.clock(), async (moment) =>
      (await keep(moment, claim, result)) ? takePresses(moment, result.presses) : [],
    );
    await Promise.all(answers.map(({ answer, text }) => answer(text)));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    await fail({ status: "failed", detail: error.message });
  }
}
