import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UsageError } from "../../events/errors.ts";
import { webhookSecretPath } from "../../run/daemon/agent-edges.ts";
import { commandWordsOf } from "../../settings/topics/agent.ts";
import { findProgram } from "../../wire/program.ts";
import { type ConnectPlan, type ConnectPlanner, type ConnectRequest, fileChange, OTHER_TIMER } from "./plan.ts";
import { skillChange } from "./skill.ts";

function directoryOf({ flags, before }: ConnectRequest): string {
  const directory = resolve(flags.directory ?? before.agentDirectory ?? ".");
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return directory;
  throw new UsageError(`There is no folder ${directory}. Give --directory one that exists.`);
}

function commandPlan(
  asked: ConnectRequest,
  [name = "", ...args]: string[],
  more: Omit<ConnectPlan, "settings">,
): ConnectPlan {
  const agentDirectory = directoryOf(asked);
  const program = findProgram(name, asked.io.env, agentDirectory);
  if (!program) throw new UsageError(`There is no program ${name} to run. Give its full path with --command.`);
  return {
    settings: { agent: "command", agentCommand: [program, ...args], agentDirectory, agentSecret: asked.mcp.token },
    changes: more.changes,
    advice: [...more.advice, OTHER_TIMER],
  };
}

/** The owner's own start to the command line, as `claude --model haiku`. What Insula added last time is dropped. */
function startOf({ flags, before }: ConnectRequest, name: string, firstAdded: string): string[] {
  if (flags.command) return commandWordsOf(flags.command);
  const known = before.agentCommand ?? [];
  const end = known.indexOf(firstAdded);
  return basename(known[0] ?? "") === name && end > 0 ? known.slice(0, end) : [name];
}

/** Claude Code and Codex are given Insula's server on their command lines, so their own settings stay as they are. */
export const planClaude: ConnectPlanner = async (asked) => {
  const { url, token } = asked.mcp;
  const path = join(asked.config.home, "agents", "claude-mcp.json");
  const servers = { mcpServers: { insula: { type: "http", url, headers: { Authorization: `Bearer ${token}` } } } };
  const added = ["-p", "--output-format", "json", "--mcp-config", path, "--allowedTools", "mcp__insula"];
  return commandPlan(asked, [...startOf(asked, "claude", "-p"), ...added], {
    changes: [
      ...fileChange("Insula's MCP server, for --mcp-config", path, `${JSON.stringify(servers, null, 2)}\n`),
      ...skillChange(join(directoryOf(asked), ".claude", "skills")),
    ],
    advice: ["A wake may use Insula's tools, and those that Claude Code's settings for that folder already allow."],
  });
};

export const planCodex: ConnectPlanner = async (asked) => {
  const server = {
    url: asked.mcp.url,
    bearer_token_env_var: "INSULA_MCP_TOKEN",
    default_tools_approval_mode: "approve",
  };
  const overrides = Object.entries(server).flatMap(([key, value]) => [
    "-c",
    `mcp_servers.insula.${key}=${JSON.stringify(value)}`,
  ]);
  return commandPlan(asked, [...startOf(asked, "codex", "exec"), "exec", "--skip-git-repo-check", ...overrides, "-"], {
    changes: skillChange(join(directoryOf(asked), ".agents", "skills")),
    advice: ["A wake may use Insula's tools without asking. For all else, Codex's own sandbox settings hold."],
  });
};

const ownSkills = ({ config }: ConnectRequest) => join(config.home, "agents", "skills");

export const planCommand: ConnectPlanner = async (asked) => {
  const command = asked.flags.command ? commandWordsOf(asked.flags.command) : asked.before.agentCommand;
  if (!command) throw new UsageError(`Say what to run, as in: insula connect command --command "./wake.sh".`);
  return commandPlan(asked, command, {
    changes: skillChange(ownSkills(asked)),
    advice: [
      "For Insula's tools, the command finds an address in INSULA_MCP_URL and a bearer token in INSULA_MCP_TOKEN.",
      `Give its model the skill in ${join(ownSkills(asked), "insula")}.`,
    ],
  });
};

export const planWebhook: ConnectPlanner = async (asked) => {
  const { flags, before, config, mcp, secret } = asked;
  const agentUrl = flags.url ?? before.agentUrl;
  if (!agentUrl)
    throw new UsageError("Say where to post, as in: insula connect webhook --url http://127.0.0.1:8644/wake");
  const agentSecret = secret ?? before.agentSecret;
  return {
    settings: { agent: "webhook", agentUrl, agentSecret },
    changes: skillChange(ownSkills(asked)),
    advice: [
      ...(agentSecret
        ? []
        : [`Have the receiver check each signature with the secret in ${webhookSecretPath(config.home)}.`]),
      `For Insula's tools, add the MCP server ${mcp.url} to the agent, with the bearer token in ${mcp.tokenPath}.`,
      `Give its model the skill in ${join(ownSkills(asked), "insula")}.`,
      OTHER_TIMER,
    ],
  };
};
