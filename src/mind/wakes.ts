import { MINUTE } from "../events/time.ts";
import type { Wake, WakeAttempt } from "./agent.ts";
import type { Errand } from "./errand.ts";
import { sense } from "./signals.ts";

export const waking: Errand<Wake, WakeAttempt> = {
  lane: "thinking",
  limitMs: 11 * MINUTE,
  // The drives back off from a dead agent themselves, and try again with what is due by then.
  retriesMs: [],

  perform: async ({ agent }, { payload }) => agent?.wake(payload) ?? { status: "refused", detail: "no agent is set" },

  async ended(moment, { payload }, status, result) {
    const arrived = result?.admitted ? "admitted" : "answered";
    const how = status === "sent" ? arrived : status === "unconfirmed" ? status : "failed";
    sense(moment, { type: "wake-ended", how, outcome: result?.outcome, startedAt: payload.at });
  },
};
