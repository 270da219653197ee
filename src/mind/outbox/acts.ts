import { describe } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import { restExtractorUntil } from "../../store/heard/inbox.ts";
import { changeListener } from "../../store/heard/listeners.ts";
import {
  type Act,
  claim,
  dueActs,
  end,
  expireClaim,
  hold,
  lookAgainAt,
  openActs,
  release,
  triesOf,
} from "../../store/said/outbox.ts";
import { inTransaction, type Store } from "../../store/store.ts";
import type { Ending } from "../../store/tables.ts";
import { unlessPushedUnrecorded } from "../care/unrecorded.ts";
import { replying } from "../chats/replies.ts";
import { POLL, runPoll } from "../listening/polls.ts";
import { erasing } from "../memory/forgetting.ts";
import type { Mind } from "../mind.ts";
import { inMoment, type Moment } from "../moment.ts";
import { askingForOpinion, batching } from "../noticer/batches.ts";
import { EXTRACT, runExtraction } from "../noticing/lane.ts";
import { templating } from "../reasons/speaking-up.ts";
import { notingSilently, pushing } from "../telling/pushes.ts";
import { answeringOwner } from "../today/own-chat.ts";
import { accepting } from "../tools/offers.ts";
import { answering, thinking } from "../turns/errands.ts";
import { waking } from "../waking/wakes.ts";
import type { Errand, Tried } from "./errand.ts";
import type { Job } from "./lanes.ts";

const ERRANDS: Record<string, Errand<unknown>> = {
  push: unlessPushedUnrecorded(pushing),
  "silent-note": notingSilently,
  "own-chat": answeringOwner,
  wake: waking,
  think: thinking,
  answer: answering,
  reply: replying,
  template: templating,
  offer: accepting,
  notice: batching,
  opinion: askingForOpinion,
  erase: erasing,
};

// A job that its lane has not started by then may have been lost, and is queued again.
const QUEUE_AGAIN_MS = MINUTE;

const LOST = "Insula stopped before it heard back";

function errandFor(kind: string): Errand<unknown> {
  const errand = ERRANDS[kind];
  if (!errand) throw new Error(`The outbox holds an act of unknown kind "${kind}".`);
  return errand;
}

function jobFor(act: Act): Job {
  const { kind, key, attempts: tried } = act;
  const { lane, lineFor } = errandFor(kind);
  return { lane, kind, key, tried, line: lineFor?.(act) };
}

async function finish(moment: Moment, act: Act, status: Ending, detail?: string, result?: Tried): Promise<void> {
  if (!(await end(moment.store, act.key, status, moment.now, detail))) return;
  moment.happenings.push({ type: "act", at: moment.now, kind: act.kind, key: act.key, status });
  await errandFor(act.kind).ended(moment, act, status, result);
}

export async function queueDueActs(moment: Moment, which: (act: Act) => boolean = () => true): Promise<void> {
  const { store, now } = moment;
  for (const act of (await dueActs(store, now)).filter(which)) {
    if (act.status === "claimed") {
      await finish(moment, act, "unconfirmed", LOST);
    } else {
      await lookAgainAt(store, act.key, now + QUEUE_AGAIN_MS);
      moment.jobs.push(jobFor(act));
    }
  }
}

/** For a start at which no lane can be at work: what was claimed may have left, and what was queued is lost. */
export async function endLostActs(moment: Moment): Promise<void> {
  for (const act of await openActs(moment.store)) {
    if (act.status === "claimed") await finish(moment, act, "unconfirmed", LOST);
    else if (act.kind === "wake") await lookAgainAt(moment.store, act.key, moment.now);
  }
}

/** For a job whose worker is gone: the next step takes it for lost, without waiting out its limit. */
export async function giveUpOn(store: Store, { kind, key, tried }: Job, now: number): Promise<void> {
  if (kind === EXTRACT) return restExtractorUntil(store, now);
  if (kind !== POLL) return expireClaim(store, key, tried, now);
  for (const polls of [tried, tried + 1]) await changeListener(store, { name: key, polls }, { due_at: now });
}

function record(moment: Moment, act: Act, result: Tried): Promise<void> {
  const { store, now } = moment;
  if (result.status === "sent") return finish(moment, act, "sent", undefined, result);
  if (result.status === "held") return hold(store, act, result.untilAt, result.detail);
  if (result.status !== "not-sent") return finish(moment, act, result.status, result.detail, result);
  const waitMs = errandFor(act.kind).retriesMs[triesOf(act) - 1];
  if (waitMs === undefined) return finish(moment, act, "refused", result.detail, result);
  return release(store, act.key, now + Math.max(waitMs, result.retryAfterMs ?? 0), result.detail);
}

/** What a lane does with a job. A step is due afterwards. */
export async function runJob(mind: Mind, job: Job): Promise<void> {
  const { kind, key, tried } = job;
  if (kind === POLL) return runPoll(mind, job);
  if (kind === EXTRACT) return runExtraction(mind);
  const errand = errandFor(kind);
  const act = await inTransaction(mind.store, (store) => claim(store, key, tried, mind.clock() + errand.limitMs));
  if (!act) return;
  const result = await errand
    .perform(mind, act)
    .catch((error): Tried => ({ status: "unconfirmed", detail: describe(error) }));
  await inMoment(mind, mind.clock(), (moment) => record(moment, act, result));
}
