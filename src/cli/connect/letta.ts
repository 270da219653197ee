import { lettaAgents } from "../../agents/letta/server.ts";
import { lettaDetail } from "../../agents/letta/socket.ts";
import { UsageError } from "../../events/errors.ts";
import { isLettaServer } from "../../run/daemon/agent-edges.ts";
import { planHostedLetta } from "./letta-hosted.ts";
import { type ConnectPlanner, OTHER_TIMER } from "./plan.ts";

const USUAL_URL = "ws://127.0.0.1:4500";

/** `letta server` is lent the tools with each wake, so nothing changes on its side. */
export const planLetta: ConnectPlanner = async (asked) => {
  const { flags, before, secret } = asked;
  const agentUrl = flags.url ?? before.agentUrl ?? USUAL_URL;
  if (!isLettaServer(agentUrl)) return planHostedLetta(asked);

  const agentSecret = secret ?? before.agentSecret;
  const agents = await lettaAgents({ url: agentUrl, secret: agentSecret }).catch((error) => {
    const where = `Letta at ${new URL(agentUrl).host}`;
    throw new UsageError(`${where} failed (${lettaDetail(error)}). Check --url and INSULA_AGENT_SECRET.`);
  });
  if (agents.length === 0) throw new UsageError("Letta has no agent yet. Make one first.");
  const wanted = flags.id ?? before.agentId;
  const [agent, another] = agents.filter(({ id, name }) => !wanted || id === wanted || name === wanted);
  if (!agent || another) {
    const choices = agents.map(({ id, name }) => (name ? `${id} (${name})` : id));
    throw new UsageError(`Say which of Letta's agents to wake with --id: ${choices.join(", ")}.`);
  }
  return {
    settings: { agent: "letta", agentUrl, agentId: agent.id, agentSecret },
    changes: [],
    advice: ["While you talk with this agent in its default conversation, only trouble wakes it.", OTHER_TIMER],
  };
};
