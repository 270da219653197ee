import { stableId } from "../../events/stable-id.ts";
import { MINUTE } from "../../events/time.ts";
import { wokeNobody } from "../../store/drives/signals.ts";
import type { WakeAttempt } from "../edges/agent.ts";
import { FAILURES_WORTH_A_WORD, tellOfFault } from "../health/faults.ts";
import type { SpeakingContext, StateContext } from "../moment.ts";
import { type ActHandler, detailOf } from "../outbox/handler.ts";
import { sense } from "../sense.ts";
import { leaveFollowUpAsNote } from "./follow-ups.ts";
import type { WakeAct } from "./signals.ts";
import { recordProgress, tellOfUnansweredWakes } from "./unanswered.ts";

async function tellOfDeadAgent(moment: SpeakingContext, detail: string): Promise<void> {
  await tellOfFault(moment, {
    part: "agent",
    // An agent whose timer is off does nothing at all while this lasts.
    via: moment.mind.phone ? "push" : "note",
    text: `Three wakes of your agent have failed in a row (${detail}). Insula will keep trying, less often.`,
    why: "An agent that cannot be woken cannot tell you so itself.",
  });
}

export const wakeHandler: ActHandler<WakeAct, WakeAttempt> = {
  lane: "thinking",
  limitMs: 11 * MINUTE,
  // The drives back off from a dead agent themselves, and try again with what is due by then.
  retriesMs: [],

  perform: async ({ agent }, { payload: { followUps: _, ...wake } }) =>
    agent?.wake(wake) ?? { status: "refused", detail: "no agent is set" },

  async ended(moment, { payload }, status, result) {
    const { outcome, admitted, reply, costUsd } = result ?? {};
    const { down: wasDown, wake } = moment.drives;
    // Sensed while the wake is still under way, so that it promises no further reading.
    if (reply) sense(moment, { type: "reading", at: moment.now, sensor: "output", value: reply.length, text: reply });
    if (costUsd) sense(moment, { type: "spend", usd: costUsd });

    const arrived = admitted ? "admitted" : "answered";
    const how = status === "sent" ? arrived : status === "unconfirmed" ? status : "failed";
    sense(moment, { type: "wake-ended", how, outcome, startedAt: payload.at });

    const own = wake?.startedAt === payload.at ? wake : undefined;
    if (status === "sent") {
      const unanswered = admitted && !own?.carried.some((signal) => signal.outcome);
      await recordProgress(moment, payload.at, unanswered ? "admitted" : "completed");
      return unanswered ? tellOfUnansweredWakes(moment) : undefined;
    }

    const detail = detailOf(result, "Insula stopped before it heard back");
    if (how === "failed") await wokeNobody(moment.store, payload.at, `The agent did not take the wake (${detail}).`);
    for (const about of own?.followUps ?? payload.followUps ?? []) {
      // The drives try a failed wake's follow-ups again, unless it had timed out by then.
      if (how === "failed" && moment.drives.followUps?.includes(about)) continue;
      const why = `The wake that carried it may not have reached your agent (${detail}).`;
      await leaveFollowUpAsNote(moment, { id: stableId(payload.id, about), about }, why);
    }
    if (moment.drives.down?.failures === FAILURES_WORTH_A_WORD && wasDown?.failures !== FAILURES_WORTH_A_WORD)
      await tellOfDeadAgent(moment, detail);
  },
};

/** New settings may have mended a dead agent, so what it is owed is tried at once. */
export function endBackOff(moment: StateContext): void {
  const { drives, now } = moment;
  if (drives.down) moment.drives = { ...drives, down: { ...drives.down, retryAt: now } };
}
