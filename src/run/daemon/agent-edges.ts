import { basename, dirname } from "node:path";
import { polledCheck } from "../../agents/check.ts";
import { polledChecklist } from "../../agents/checklist.ts";
import { commandAgent } from "../../agents/command.ts";
import type { Io } from "../../agents/io.ts";
import { type LettaSettings, lettaAgent, lettaContext } from "../../agents/letta/hosted.ts";
import { lettaTalking } from "../../agents/letta/talking.ts";
import { openClawAgent } from "../../agents/openclaw.ts";
import { polledSensor } from "../../agents/sensor.ts";
import { checkDriveEvent } from "../../drives/inputs.ts";
import { withChecks } from "../../drives/owner/checks.ts";
import { describe, UsageError } from "../../events/errors.ts";
import type { Agent } from "../../mind/edges/agent.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import { asPattern } from "../../mind/quoting.ts";
import { localUrl } from "../../settings/address.ts";
import { type Config, SETTINGS } from "../../settings/all.ts";
import { fileIn, readText, writePrivately } from "../../settings/home.ts";
import { ownerToken } from "../../settings/tokens.ts";
import { commandWordsOf } from "../../settings/topics/agent.ts";
import { onChangeIn } from "../../sources/files/changes.ts";
import type { World } from "../real-world.ts";

const USUAL_URLS: Record<string, string> = { openclaw: "http://127.0.0.1:18789", letta: "http://127.0.0.1:8283" };

const SECRET_VARIABLES = Object.values(SETTINGS).flatMap(({ secret, env }) => (secret ? env : []));

/** A program that Insula runs is not handed Insula's secrets. */
export const ioOf = (world: World, signal?: AbortSignal): Io => ({
  fetch,
  clock: world.now,
  pause: (ms) => new Promise((resolve) => world.after(ms, resolve)),
  env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRET_VARIABLES.includes(name))),
  signal,
});

/** `letta server` speaks WebSocket, and Letta's hosted service REST. */
export const isLettaServer = (url: string): boolean => /^wss?:\/\//i.test(url);

export function agentUrlOf({ agent, agentUrl }: Pick<Config, "agent" | "agentUrl">): string {
  const url = agentUrl ?? USUAL_URLS[agent ?? ""] ?? "";
  if ((/^https?:\/\//i.test(url) || (agent === "letta" && isLettaServer(url))) && URL.canParse(url)) return url;
  const starts = agent === "letta" ? "ws://, wss://, http:// or https://" : "http:// or https://";
  throw new UsageError(`agentUrl (INSULA_AGENT_URL) must say where the ${agent} agent is, starting with ${starts}.`);
}

/** A command may also be given as where the agent is. */
export function agentCommandOf({ agentCommand, agentUrl }: Config): string[] {
  if (agentCommand) return agentCommand;
  if (agentUrl && !/^https?:/i.test(agentUrl)) return commandWordsOf(agentUrl);
  throw new UsageError("INSULA_AGENT is command, so INSULA_AGENT_COMMAND must name the program to run.");
}

/** The address may be the server's, or the agent's own. */
export function lettaOf(config: Pick<Config, "agent" | "agentUrl" | "agentId" | "agentSecret">): LettaSettings {
  const [, url = "", inUrl] = /^(.*?)(?:\/v1(?:\/agents\/([^/]+).*)?)?\/?$/s.exec(agentUrlOf(config)) ?? [];
  const id = config.agentId ?? inUrl;
  if (!id) throw new UsageError("Letta needs an agent's id. Set INSULA_AGENT_ID, or give insula connect an --id.");
  return { url, id, secret: config.agentSecret };
}

export const webhookSecretPath = (home: string): string => fileIn(home, "webhookSecret");

/** Every wake is signed, so a secret is made where none is set. */
export function ownWebhookSecret(home: string, world: World): string {
  const known = readText(webhookSecretPath(home))?.trim();
  if (known) return known;
  const made = `whsec_${Buffer.from(world.newSecret()).subarray(0, 48).toString("base64")}`;
  writePrivately(webhookSecretPath(home), `${made}\n`);
  return made;
}

export async function agentFrom(config: Config, world: World, io: Io): Promise<Agent | undefined> {
  const { home, agentSecret: secret } = config;
  // The port may be known only once the daemon listens.
  const mcpUrl = () => `${readText(fileIn(home, "address"))?.trim() ?? localUrl(config.host, config.port)}/mcp`;
  switch (config.agent) {
    case undefined:
      return undefined;
    case "webhook": {
      const { webhookAgent } = await import("../../agents/webhook.ts");
      return webhookAgent({ url: agentUrlOf(config), secret: secret ?? ownWebhookSecret(home, world) }, io);
    }
    case "command": {
      const mcp = () => ({ INSULA_MCP_URL: mcpUrl(), INSULA_MCP_TOKEN: secret });
      return commandAgent({ command: agentCommandOf(config), directory: config.agentDirectory, variables: mcp }, io);
    }
    case "openclaw":
      return openClawAgent({ url: agentUrlOf(config), secret, id: config.agentId }, io);
    case "letta": {
      const letta = lettaOf(config);
      if (!isLettaServer(letta.url)) return lettaAgent(letta, io);
      const { lettaServerAgent } = await import("../../agents/letta/server.ts");
      const { toolsAt } = await import("../../agents/lent-tools.ts");
      // Insula runs each call itself, so this token never reaches Letta.
      return lettaServerAgent(
        letta,
        toolsAt(() => ({ url: mcpUrl(), token: ownerToken(config) })),
        io,
      );
    }
  }
}

/** Throws a UsageError for a check whose name is taken. */
export function checksFrom({ checks, drives }: Config, io: Io): Listener[] {
  withChecks(drives, checks);
  return Object.entries(checks).map(([name, settings]) => polledCheck(name, settings, io));
}

export function checklistFrom({ checklist }: Config, io: Io): Listener[] {
  if (!checklist) return [];
  const listener = polledChecklist(checklist, io);
  if (typeof checklist !== "string") return [listener];
  const file = new RegExp(`^${asPattern(basename(checklist))}$`);
  return [{ ...listener, watch: (prompt, signal) => onChangeIn(dirname(checklist), prompt, signal, file) }];
}

export function sensorsFrom(config: Config, io: Io): Listener[] {
  const polled = Object.entries(config.sensors).map(([sensor, settings]) => {
    try {
      checkDriveEvent({ type: "reading", at: 0, sensor, value: 0 }, config.drives);
    } catch (cause) {
      throw new UsageError(`sensors: ${describe(cause)}, or add a drive that has it.`, { cause });
    }
    return polledSensor(sensor, settings, io);
  });
  if (config.agent !== "letta") return polled;
  const letta = lettaOf(config);
  if (isLettaServer(letta.url)) return config.sensors.talking ? polled : [...polled, lettaTalking(letta)];
  return config.sensors.context ? polled : [...polled, lettaContext(letta, io)];
}
