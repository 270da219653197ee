import type { ToolMind } from "../access.ts";
import { AGENT_TOOLS } from "../agent-tools/tools.ts";
import { inMoment } from "../moment.ts";
import type { Need } from "../turns/policy.ts";
import type { Turn } from "../turns/turn.ts";
import { pressures } from "../waking/views.ts";
import { inTurn, recordDeed, type Tool, tool } from "./tool.ts";

const NEEDS: Record<string, Need> = {
  interoception_get_status: "nothing",
  interoception_get_signal_history: "the owner's life",
  interoception_record_outcome: "the owner's life",
  interoception_set_quiet: "steer the drives",
  interoception_clear_quiet: "steer the drives",
  interoception_boost_signal: "steer the drives",
  interoception_report: "steer the drives",
};

function portOf({ mind }: Turn): ToolMind {
  const look: ToolMind["look"] = (work) => inMoment(mind, mind.clock(), async (moment) => work(moment));
  return { look, change: look, watch: () => () => {} };
}

/** The outside agent's tools for the drives, under the policy. */
export const INTEROCEPTION: Record<string, Tool> = Object.fromEntries(
  Object.entries(AGENT_TOOLS).flatMap(([name, { description, input, readOnly, run }]) => {
    const need = NEEDS[name];
    if (!need) return [];
    const own = tool({
      // The rest is advice for an agent that Insula wakes.
      description: description.replace(/(?<=\.) .*/, ""),
      input,
      need: () => need,
      clean: () => !readOnly,
      async run(turn, asked) {
        // The whole status holds follow-ups and the causes of wakes, which are the owner's.
        if (turn.policy.sees !== "all") return inTurn(turn, async (moment) => ({ drive_pressures: pressures(moment) }));
        const result = await run(portOf(turn), asked);
        if (!readOnly)
          await inTurn(turn, (moment) => recordDeed(moment, turn, `Called ${name} with ${JSON.stringify(asked)}.`));
        return result;
      },
    });
    return [[name, own]];
  }),
);
