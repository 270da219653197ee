import { z } from "zod";
import { MINUTE } from "../../events/time.ts";
import type { Agent } from "../../mind/edges/agent.ts";
import type { Io } from "../io.ts";
import type { LentTools } from "../lent-tools.ts";
import type { LettaSettings } from "./hosted.ts";
import { LETTA_ANSWER_MS, lettaDetail, succeeded, withLetta } from "./socket.ts";
import { takeTurn } from "./turn.ts";

// Leaves time to hang up, which cancels the turn, inside the ten minutes that a wake may take.
const LIMIT_MS = 9.5 * MINUTE;

const NO_SUCH_AGENT = "Letta would not start that agent; check agentId";

const windowSize = z.object({ llm_config: z.object({ context_window: z.number().positive() }) });
const started = succeeded.extend({ agent: windowSize.optional().catch(undefined) });

/** Runs each wake as a turn in the agent's default conversation, and lends it Insula's tools for that turn. */
export function lettaServerAgent(settings: LettaSettings, tools: LentTools, { signal }: Io): Agent {
  return {
    async wake(wake) {
      const listed = await tools.list().catch(() => undefined);
      if (!listed) return { status: "not-sent", detail: "Insula is not running, so it has no tools to lend" };
      const lent = listed.map(({ name, description = "", inputSchema }) => ({
        name,
        description,
        parameters: inputSchema,
      }));
      let status: "not-sent" | "refused" | "unconfirmed" = "not-sent";
      return withLetta(settings, { limitMs: LIMIT_MS, signal }, async (letta) => {
        status = "refused";
        const scope = { agent_id: settings.id, conversation_id: "default" };
        const asItIs = { preserve_skill_sources: true, recover_approvals: false };
        const start = { type: "runtime_start", ...scope, ...asItIs, external_tools: [{ tools: lent }] };
        const size = (await letta.ask(start, started, NO_SUCH_AGENT)).agent?.llm_config.context_window;
        status = "unconfirmed";
        const runtime = { letta, scope, tools, lent: lent.map(({ name }) => name) };
        const { contextTokens, ...attempt } = await takeTurn(runtime, wake);
        const reading = contextTokens && size && { sensor: "context", value: Math.min(1, contextTokens / size) };
        // The turn was taken, whether or not its reading is.
        if (reading) await tools.call("interoception_report", reading).catch(() => {});
        return attempt;
      }).catch((error) => ({ status, detail: lettaDetail(error) }));
    },
  };
}

const agents = succeeded.extend({ agents: z.array(z.object({ id: z.string(), name: z.string().nullish() })) });

export const lettaAgents = (settings: Omit<LettaSettings, "id">) =>
  withLetta(settings, { limitMs: LETTA_ANSWER_MS }, async (letta) => {
    const command = { type: "agent_list", query: { limit: 500 } };
    return (await letta.ask(command, agents, "it would not list its agents")).agents;
  });
