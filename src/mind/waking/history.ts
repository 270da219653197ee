import { utc } from "../../events/time.ts";
import { agentsWakesSince, ownWakesSince } from "../../store/app/looking-back.ts";
import type { Wake } from "../edges/agent.ts";
import type { StateContext } from "../moment.ts";
import type { Brief } from "../turns/turn.ts";
import { NEVER_ANSWERED, onlyAdmitted } from "./unanswered.ts";

/** Only what is `done` or `running` counts as a wake. One that is `unconfirmed` may have reached the agent. */
export const WAKE_STATES = ["done", "running", "failed", "unconfirmed"] as const;

type State = (typeof WAKE_STATES)[number];

const ENDINGS: Record<string, State> = { sent: "done", done: "done", unconfirmed: "unconfirmed" };

/** One that waits with a detail has failed, and waits for its retry. */
const stateOf = (status: string, detail: string | null): State =>
  ENDINGS[status] ?? (["claimed", "running"].includes(status) || detail === null ? "running" : "failed");

/** Each wake of the agent's and of Insula's own, oldest first, as it really ended. */
export async function wakesSince({ store, now, drives }: StateContext, since: number) {
  const agents = (await agentsWakesSince(store, since)).map(({ payload, ...row }) => {
    const [first] = (JSON.parse(payload) as Wake).signals;
    const unanswered = {
      status: drives.wake?.startedAt === row.at ? "running" : "unconfirmed",
      detail: NEVER_ANSWERED,
    };
    return {
      ...row,
      ...(onlyAdmitted(row) && unanswered),
      by: "agent" as const,
      signal: first?.signal ?? null,
      why: first?.reason ?? "",
      usd: 0,
    };
  });
  const own = (await ownWakesSince(store, since, now)).map(({ brief, ...row }) => {
    const { reason, why } = JSON.parse(brief) as Brief;
    return { ...row, by: "insula" as const, signal: reason === "uncanny" ? reason : null, why };
  });
  return [...agents, ...own]
    .sort((a, b) => a.at - b.at)
    .map(({ at, status, detail, ...wake }) => {
      const state = stateOf(status, detail);
      return { ...wake, at: utc(at), state, detail: state === "done" || state === "running" ? null : detail };
    });
}
