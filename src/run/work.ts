import { unlessPushedUnrecorded } from "../mind/care/unrecorded.ts";
import { replyHandler } from "../mind/chats/replies.ts";
import { ownChatHandler } from "../mind/conversation/own-chat.ts";
import { pushHandler, silentNoteHandler } from "../mind/delivery/pushes.ts";
import type { Job } from "../mind/edges/lanes.ts";
import { EXTRACT, runExtraction } from "../mind/extracting/lane.ts";
import { templateHandler } from "../mind/judging/speaker.ts";
import { POLL, runPoll } from "../mind/listening/polls.ts";
import { erasureHandler } from "../mind/memory/forgetting.ts";
import type { Mind } from "../mind/mind.ts";
import type { Moment } from "../mind/moment.ts";
import { endLost, tryAct } from "../mind/outbox/acts.ts";
import type { ActHandlers } from "../mind/outbox/handler.ts";
import { deliver, notice } from "../mind/pipeline.ts";
import { batchHandler, opinionHandler } from "../mind/second-opinion/batches.ts";
import { careStep, wholeStep } from "../mind/step.ts";
import { answeringHandler, thinkingHandler } from "../mind/thinking/handlers.ts";
import { acceptedOfferHandler } from "../mind/tools/offers.ts";
import { wakeHandler } from "../mind/waking/wakes.ts";
import { restExtractorUntil } from "../store/heard/inbox.ts";
import { changeListener } from "../store/heard/listeners.ts";
import { expireClaim } from "../store/said/outbox.ts";
import type { Store } from "../store/store.ts";

/** A kind is stored with each act, so none may be renamed. */
const HANDLERS: ActHandlers = {
  push: unlessPushedUnrecorded(pushHandler(deliver)),
  "silent-note": silentNoteHandler(deliver),
  "own-chat": ownChatHandler,
  wake: wakeHandler,
  think: thinkingHandler,
  answer: answeringHandler,
  reply: replyHandler,
  template: templateHandler,
  offer: acceptedOfferHandler,
  notice: batchHandler,
  opinion: opinionHandler,
  erase: erasureHandler,
};

/** Does all that is due for one owner, in one transaction, and returns when something is next due. */
export const step = (mind: Mind, now: number): Promise<number> => wholeStep(mind, now, HANDLERS);

/** For after a failed step. A caller that steps inside its own transaction calls it once that is undone. */
export const stepCareAlone = (mind: Mind, now: number): Promise<void> => careStep(mind, now, HANDLERS);

/** What a lane does with a job. A step is due afterwards. */
export function runJob(mind: Mind, job: Job): Promise<void> {
  if (job.kind === POLL) return runPoll(mind, job);
  if (job.kind === EXTRACT) return runExtraction(mind, notice);
  return tryAct(mind, HANDLERS, job);
}

/** For a start at which no lane can be at work. */
export const endLostActs = (moment: Moment): Promise<void> => endLost(moment, HANDLERS);

/** For a job whose worker is gone: the next step takes it for lost, without waiting out its limit. */
export async function giveUpOn(store: Store, { kind, key, tried }: Job, now: number): Promise<void> {
  if (kind === EXTRACT) return restExtractorUntil(store, now);
  if (kind !== POLL) return expireClaim(store, key, tried, now);
  for (const polls of [tried, tried + 1]) await changeListener(store, { name: key, polls }, { due_at: now });
}
