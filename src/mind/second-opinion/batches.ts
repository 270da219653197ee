import { stableId } from "../../events/stable-id.ts";
import { DAY, HOUR, MINUTE, wallTime } from "../../events/time.ts";
import { citationOf } from "../../noticing/analysed-message.ts";
import type { Citation } from "../../noticing/noticing.ts";
import { type Arrival, addToInbox, dequeue, waitingAt } from "../../store/heard/inbox.ts";
import { citedMessage } from "../../store/heard/messages.ts";
import { addEntry } from "../../store/said/journal.ts";
import { addToOutbox } from "../../store/said/outbox.ts";
import type { ModelRequest } from "../edges/model.ts";
import type { MindWith } from "../mind.ts";
import { inMoment, type StoreContext } from "../moment.ts";
import { type ActHandler, type ActResult, detailOf } from "../outbox/handler.ts";
import { metered } from "../spend/metered.ts";
import { parseOpinion } from "./answer.ts";
import { applyOpinion } from "./apply.ts";
import { doubtsAbout } from "./doubts.ts";
import { gatherInput, MOST_MESSAGES, promptFor, SYSTEM } from "./prompt.ts";

// A batch and its first retry fit in the gate's fifteen minutes of settling, so a veto comes before the word.
const BATCH_MS = 10 * MINUTE;
const RETRIES_MS = [2 * MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY];
// An answer that came and was no use is paid for, and the next is likely to be the same.
const MOST_USELESS_ANSWERS = 2;

/** Sets a message aside for the next batch, if it is worth a second opinion. */
export async function leaveIfInDoubt(moment: StoreContext, arrival: Extract<Arrival, Citation>): Promise<void> {
  const { store, now } = moment;
  const message = await citedMessage(store, arrival);
  if (!message || !(await doubtsAbout(moment, message))) return;
  await addToInbox(store, arrival, "model");
  const dueAt = (Math.floor(now / BATCH_MS) + 1) * BATCH_MS;
  await addToOutbox(store, { key: stableId("notice", dueAt), at: now, kind: "notice", payload: {} }, dueAt);
}

interface Batch {
  messages: Citation[];
  /** It stands in for one that Insula stopped in the middle of. */
  again?: true;
}

const queue = ({ store, now }: StoreContext, key: string, payload: Batch) =>
  addToOutbox(store, { key, at: now, kind: "opinion", payload });

/** Makes an act of each batch that waits, so that one which fails is tried again by itself, and holds up no other. */
export const batchHandler: ActHandler<unknown> = {
  lane: "thinking",
  limitMs: MINUTE,
  retriesMs: [],
  perform: async () => ({ status: "sent" }),
  // All of it is work on the store, so it is done here, once, even when Insula died with the act claimed.
  async ended(moment, { key }) {
    for (let number = 0; ; number++) {
      const waiting = await waitingAt(moment.store, "model", MOST_MESSAGES);
      if (waiting.length === 0) return;
      for (const row of waiting) await dequeue(moment.store, row);
      const messages = waiting.flatMap(({ event }) => (event.type === "message" ? citationOf(event) : []));
      await queue(moment, stableId(key, number), { messages });
    }
  },
};

/** One entry a day for each kind of trouble, however many batches meet it. */
const journalTrouble = ({ store, settings, now }: StoreContext, whatINoticed: string) =>
  addEntry(store, {
    id: stableId("noticer", store.owner, wallTime(now, settings.zone).day, whatINoticed),
    at: now,
    wake: "noticer",
    whyILooked: "I was unsure of some messages, or could not read them.",
    whatINoticed,
    why: "What I notice without a model stands.",
  });

export const opinionHandler: ActHandler<Batch> = {
  lane: "thinking",
  limitMs: 6 * MINUTE,
  retriesMs: RETRIES_MS,

  async perform(mind: MindWith<"noticerModel">, act) {
    const model = mind.settings.proactivity === "off" ? undefined : mind.noticerModel;
    const { shown, text } = await inMoment(mind, mind.clock(), async (moment) => {
      const shown = await gatherInput(moment, act.payload.messages);
      return { shown, text: await promptFor(moment, shown) };
    });
    if (!model || shown.fresh.length === 0)
      return { status: "withdrawn", detail: "nothing is in doubt now, or no model is set" };
    const request: ModelRequest = {
      system: SYSTEM,
      tools: [],
      lines: [{ role: "user", text }],
      mostOutputTokens: 3000,
      limitMs: 5 * MINUTE,
    };
    const said = await metered(mind, model, { turn: act.key, reason: "noticer", capUsd: 1, kept: false }, request);
    const answer = said.status === "answered" ? parseOpinion(said.text) : undefined;

    return inMoment(mind, mind.clock(), async (moment): Promise<ActResult> => {
      if (answer) {
        for (const reason of await applyOpinion(moment, { answer, shown }))
          await journalTrouble(moment, `I dropped a part of a second opinion that ${reason}.`);
        return { status: "sent" };
      }
      const fault = said.status === "failed" ? said : undefined;
      const detail = fault?.detail ?? `its answer was ${"cut" in said && said.cut ? "cut off" : "malformed"}`;
      const mostTries = !fault || fault.usage ? MOST_USELESS_ANSWERS : RETRIES_MS.length + 1;
      if (act.attempts >= mostTries) return { status: "refused", detail };
      await journalTrouble(moment, `I could not get a second opinion (${detail}), and will try again.`);
      return { status: "not-sent", detail, retryAfterMs: fault?.retryAfterMs };
    });
  },

  async ended(moment, { key, payload }, status, result) {
    if (status === "sent" || status === "withdrawn") return;
    if (!result && !payload.again) await queue(moment, stableId(key), { ...payload, again: true });
    else await journalTrouble(moment, `I gave up on a second opinion: ${detailOf(result)}.`);
  },
};
