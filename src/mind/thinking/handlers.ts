import { describe } from "../../events/errors.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import { addDeed, lastTriedTurns, moveTurn } from "../../store/mind/turns.ts";
import { addEntry, explainEntry, markVerdictsRead } from "../../store/said/journal.ts";
import type { Act } from "../../store/said/outbox.ts";
import type { PromptMessage } from "../edges/model.ts";
import { FAILURES_WORTH_A_WORD, tellOfFault } from "../health/faults.ts";
import { inMoment, type SpeakingContext, type StoreContext } from "../moment.ts";
import { type ActHandler, type ActResult, detailOf } from "../outbox/handler.ts";
import { joined, timeNow } from "../quoting.ts";
import { entryOf, type Turn, type TurnMind, turnFrom, turnNamed } from "../turns/turn.ts";
import { accountIn } from "./account.ts";
import { background, pressuresSection } from "./background.ts";
import { STRATEGIES } from "./reasons/all.ts";
import { runTurn, TURN_LIMIT_MS, type TurnEnd } from "./runner.ts";

const WAKE_RETRIES_MS = [10 * MINUTE, 20 * MINUTE, 40 * MINUTE];
// Someone is waiting for the answer to a ping.
const PING_RETRIES_MS = [30 * SECOND, 2 * MINUTE];

async function journalFault(
  { store, now }: StoreContext,
  turn: Pick<Turn, "id" | "brief">,
  text: string,
): Promise<void> {
  await addEntry(store, {
    ...entryOf(turn),
    whatINoticed: turn.brief.about ?? "I could not finish this turn.",
    why: "A failure must not pass for a quiet day.",
    at: now,
  });
  await addDeed(store, { at: now, turn: turn.id, text });
}

async function open(mind: TurnMind, moment: SpeakingContext, id: string) {
  const stored = await turnNamed(moment.store, id);
  if (!stored || !(await moveTurn(moment.store, id, "running"))) return "it was called off";
  const turn = turnFrom(mind, id, stored.brief, moment.now + TURN_LIMIT_MS);
  const strategy = STRATEGIES[turn.brief.reason];
  const stale = await strategy.stale?.(moment, turn, stored.startsAt);
  if (stale) {
    await moveTurn(moment.store, id, "dropped", stale);
    await journalFault(moment, turn, `Let it go: ${stale}.`);
    return stale;
  }
  const known = turn.policy.sees === "all" && !turn.policy.attended ? await background(moment) : undefined;
  const task = await strategy.task(moment, turn);
  const text = joined(timeNow(moment), pressuresSection(moment), known?.text, task);
  const opening: PromptMessage[] = [...((await strategy.history?.(moment, turn)) ?? []), { role: "user", text }];
  return { turn, strategy, opening, verdicts: known?.verdicts ?? [] };
}

async function perform(mind: TurnMind, act: Act, retriesMs: readonly number[]): Promise<ActResult> {
  const id = act.key;
  const opened = await inMoment(mind, mind.clock(), (moment) => open(mind, moment, id));
  if (typeof opened === "string") return { status: "withdrawn", detail: opened };
  const { turn, strategy, opening, verdicts } = opened;
  const { model } = mind;
  if (!model) return { status: "refused", detail: "no model is set" };
  const onText = turn.policy.attended
    ? (text: string) => mind.watch?.({ type: "typing", at: mind.clock(), turn: id, text })
    : undefined;
  const isWanted = turn.policy.attended
    ? async () => (await turnNamed(mind.store, id))?.state === "running"
    : undefined;
  const end = await runTurn(turn, model, {
    opening,
    onText,
    isWanted,
    unfinished: () => strategy.unfinished?.(turn),
  }).catch((error): TurnEnd => ({ status: "failed", detail: describe(error), transient: false, free: false }));

  return inMoment(mind, mind.clock(), async (moment): Promise<ActResult> => {
    const { store } = moment;
    if (end.status === "done") {
      await markVerdictsRead(store, verdicts);
      if (!(await moveTurn(store, id, "done"))) return { status: "withdrawn", detail: "it was called off" };
      await strategy.done?.(moment, turn, end.text);
      if (!turn.policy.attended) await explainEntry(store, id, accountIn(end.text));
      return { status: "sent" };
    }
    const { detail, transient, retryAfterMs } = end;
    if (!transient || turn.committed || strategy.neverRetried || act.attempts > retriesMs.length)
      return { status: "refused", detail };
    await moveTurn(store, id, "waiting", detail);
    await journalFault(moment, turn, `Could not finish (${detail}), and will try again.`);
    return { status: "not-sent", detail, retryAfterMs };
  });
}

/** A wrong key must not pass for a quiet week. It is a note: a model's trouble never buzzes the phone. */
async function watchForRunOfFailures(moment: SpeakingContext, detail: string): Promise<void> {
  const last = await lastTriedTurns(moment.store, FAILURES_WORTH_A_WORD + 1);
  const inARow = [...last, { state: "done" }].findIndex(({ state }) => state === "done");
  if (inARow !== FAILURES_WORTH_A_WORD) return;
  await tellOfFault(moment, {
    part: "model",
    via: "note",
    text: `Three turns of thought have stopped short in a row (${detail}). Doses and what is noticed without a model go on.`,
    why: "A model that cannot be asked cannot tell you so itself.",
  });
}

const turnHandler = (lane: "thinking" | "answering", retriesMs: readonly number[]): ActHandler<unknown> => ({
  lane,
  // A tool that began in the turn's last second may take two minutes more.
  limitMs: TURN_LIMIT_MS + 3 * MINUTE,
  retriesMs,
  perform: (mind, act) => perform(mind, act, retriesMs),

  async ended(moment, { key: id }, status, result) {
    if (status === "sent" || status === "withdrawn") return;
    const detail = detailOf(result);
    const turn = await turnNamed(moment.store, id);
    if (!turn || !(await moveTurn(moment.store, id, "failed", detail))) return;
    await STRATEGIES[turn.brief.reason].failed?.(moment, turn, detail);
    await journalFault(moment, turn, `Stopped: ${detail}.`);
    await watchForRunOfFailures(moment, detail);
  },
});

export const thinkingHandler = turnHandler("thinking", WAKE_RETRIES_MS);
export const answeringHandler = turnHandler("answering", PING_RETRIES_MS);
