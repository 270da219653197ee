import { describe } from "../../events/errors.ts";
import { MINUTE } from "../../events/time.ts";
import {
  type Act,
  claim,
  claimsOf,
  dueActs,
  end,
  hold,
  lookAgainAt,
  openActs,
  release,
} from "../../store/said/outbox.ts";
import { inTransaction } from "../../store/store.ts";
import type { FinalStatus } from "../../store/tables.ts";
import type { Job } from "../edges/lanes.ts";
import type { Mind } from "../mind.ts";
import { inMoment, type Moment } from "../moment.ts";
import type { ActHandler, ActHandlers, ActResult } from "./handler.ts";

// A job that its lane has not started by then may have been lost, and is queued again.
const QUEUE_AGAIN_MS = MINUTE;

const LOST = "Insula stopped before it heard back";

function handlerFor(handlers: ActHandlers, kind: string): ActHandler<unknown> {
  const handler = handlers[kind];
  if (!handler) throw new Error(`The outbox holds an act of unknown kind "${kind}".`);
  return handler;
}

function jobFor({ lane, lineFor }: ActHandler<unknown>, act: Act): Job {
  const { kind, key } = act;
  return { lane, kind, key, tried: claimsOf(act), line: lineFor?.(act) };
}

async function finish(
  moment: Moment,
  handler: ActHandler<unknown>,
  act: Act,
  status: FinalStatus,
  detail?: string,
  result?: ActResult,
): Promise<void> {
  if (!(await end(moment.store, act.key, status, moment.now, detail))) return;
  moment.mindEvents.push({ type: "act", at: moment.now, kind: act.kind, key: act.key, status });
  await handler.ended(moment, act, status, result);
}

export async function queueDueActs(
  moment: Moment,
  handlers: ActHandlers,
  which: (act: Act) => boolean = () => true,
): Promise<void> {
  const { store, now } = moment;
  for (const act of (await dueActs(store, now)).filter(which)) {
    const handler = handlerFor(handlers, act.kind);
    if (act.status === "claimed") {
      await finish(moment, handler, act, "unconfirmed", LOST);
    } else {
      await lookAgainAt(store, act.key, now + QUEUE_AGAIN_MS);
      moment.jobs.push(jobFor(handler, act));
    }
  }
}

/** For a start at which no lane can be at work: what was claimed may have left, and what was queued is lost. */
export async function endLost(moment: Moment, handlers: ActHandlers): Promise<void> {
  for (const act of await openActs(moment.store)) {
    if (act.status === "claimed") await finish(moment, handlerFor(handlers, act.kind), act, "unconfirmed", LOST);
    else if (act.kind === "wake") await lookAgainAt(moment.store, act.key, moment.now);
  }
}

function record(moment: Moment, handler: ActHandler<unknown>, act: Act, result: ActResult): Promise<void> {
  const { store, now } = moment;
  if (result.status === "sent") return finish(moment, handler, act, "sent", undefined, result);
  if (result.status === "held") return hold(store, act, result.untilAt, result.detail);
  if (result.status !== "not-sent") return finish(moment, handler, act, result.status, result.detail, result);
  const waitMs = handler.retriesMs[act.attempts - 1];
  if (waitMs === undefined) return finish(moment, handler, act, "refused", result.detail, result);
  return release(store, act.key, now + Math.max(waitMs, result.retryAfterMs ?? 0), result.detail);
}

/** One try at an act: claims it, carries it out, and records how that went. */
export async function tryAct(mind: Mind, handlers: ActHandlers, { kind, key, tried }: Job): Promise<void> {
  const handler = handlerFor(handlers, kind);
  const act = await inTransaction(mind.store, (store) => claim(store, key, tried, mind.clock() + handler.limitMs));
  if (!act) return;
  const result = await handler
    .perform(mind, act)
    .catch((error): ActResult => ({ status: "unconfirmed", detail: describe(error) }));
  await inMoment(mind, mind.clock(), (moment) => record(moment, handler, act, result));
}
