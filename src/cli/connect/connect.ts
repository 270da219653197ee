import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { isDeepStrictEqual } from "node:util";
import { join as commandLine } from "shlex";
import { UsageError } from "../../events/errors.ts";
import { agentFrom, agentUrlOf, reachOf, sensorsFrom } from "../../run/daemon/agent-edges.ts";
import { realWorld as world } from "../../run/real-world.ts";
import type { Config, SettingName } from "../../settings/all.ts";
import { readText, writePrivately } from "../../settings/home.ts";
import { checkedSetting, givenSettings, loadConfig, savedSetting, saveSettings } from "../../settings/load.ts";
import { issueAgentToken } from "../../settings/tokens.ts";
import { callDaemon, findDaemon, reloadDaemon } from "../daemon/client.ts";
import { sensors } from "../doctor/agent.ts";
import { printable } from "../terminal.ts";
import { itemsIn, placeItems, withItems } from "./checklist.ts";
import type { AgentName, ConnectFlags } from "./command.ts";
import { planLetta } from "./letta.ts";
import { planOpenClaw } from "./openclaw.ts";
import type { Asked, Plan, Planner } from "./plan.ts";
import { planClaude, planCodex, planCommand, planWebhook } from "./programs.ts";
import { trialInWords, tryWake } from "./trial.ts";

type Own = "url" | "id" | "command" | "directory";

const AGENTS: Record<AgentName, { plan: Planner; kind: Config["agent"]; takes: Own[] }> = {
  openclaw: { plan: planOpenClaw, kind: "openclaw", takes: ["url", "id"] },
  letta: { plan: planLetta, kind: "letta", takes: ["url", "id"] },
  claude: { plan: planClaude, kind: "command", takes: ["command", "directory"] },
  codex: { plan: planCodex, kind: "command", takes: ["command", "directory"] },
  command: { plan: planCommand, kind: "command", takes: ["command", "directory"] },
  webhook: { plan: planWebhook, kind: "webhook", takes: ["url"] },
};

/** What an earlier agent leaves behind must not be taken for the next one's. */
const CLEARED = {
  agentUrl: undefined,
  agentId: undefined,
  agentSecret: undefined,
  agentCommand: undefined,
  agentDirectory: undefined,
};

const print = (text = "") => console.log(printable(text));

const originOf = (url = "") => (URL.canParse(url) ? new URL(url).origin : undefined);

function gather(name: AgentName, flags: ConnectFlags): Asked {
  const { kind, takes } = AGENTS[name];
  const stray = (["url", "id", "command", "directory"] as const).find((flag) => flags[flag] && !takes.includes(flag));
  if (stray) throw new UsageError(`--${stray} is not for ${name}, which takes --${takes.join(" and --")}.`);
  if (flags.url) agentUrlOf({ agent: kind, agentUrl: flags.url });
  if (flags.mcpUrl && !/^https?:/.test(originOf(flags.mcpUrl) ?? ""))
    throw new UsageError("--mcp-url must start with http:// or https://, like http://host.docker.internal:7770/mcp.");

  const config = loadConfig(process.env);
  const tokenPath = join(config.home, "agents", `${name}.token`);
  const mcpUrl = flags.mcpUrl ?? readText(`${tokenPath}.url`)?.trim() ?? `${findDaemon().url}/mcp`;
  if (new URL(mcpUrl).port === "0") throw new UsageError("The port is 0, so the agent could not find Insula. Set one.");
  // A key for one server is never sent to another.
  const same = config.agent === kind && (!flags.url || originOf(flags.url) === originOf(config.agentUrl));
  return {
    flags,
    config,
    before: same ? config : {},
    secret: process.env.INSULA_AGENT_SECRET?.trim() || undefined,
    mcp: { url: mcpUrl, token: readText(tokenPath)?.trim() || world.newSecret(), tokenPath },
    reach: reachOf(world),
    newSecret: world.newSecret,
  };
}

function checklistOf({ flags }: Asked, plan: Plan): string {
  if (flags.checklist === undefined) return plan.checklist ?? "";
  if (!existsSync(flags.checklist)) throw new UsageError(`There is no file ${flags.checklist} for --checklist.`);
  return readText(flags.checklist) ?? "";
}

/** Insula's own settings as they will be, checked before anything is changed. */
function ownSettings(asked: Asked, plan: Plan, placed: Map<string, string[]>) {
  const { flags, config, reach } = asked;
  const { home } = config;
  const changes: Plan["settings"] = { ...CLEARED, ...plan.settings };
  if (placed.size > 0) changes.drives = withItems(savedSetting(home, "drives"), placed);
  if (flags.pending) changes.sensors = { ...Object(savedSetting(home, "sensors")), pending: flags.pending };
  const next = { ...config };
  for (const [name, value] of Object.entries(changes))
    Object.assign(next, { [name]: checkedSetting(name as SettingName, { value, where: name }) });
  sensorsFrom(next, reach);
  return { changes, next };
}

function show({ changes }: Plan, next: Config, placed: Map<string, string[]>): void {
  const target = next.agentCommand
    ? `run ${commandLine(next.agentCommand)} in ${next.agentDirectory}`
    : `call ${next.agent} at ${originOf(agentUrlOf(next))}`;
  print(`To wake the agent, Insula will ${target}`);
  for (const [signal, items] of placed) print([`\nFrom its checklist, for ${signal} wakes:`, ...items].join("\n  - "));
  print();
  for (const { shown } of changes) print(shown.join("\n  "));
  if (changes.length === 0) print("The agent's side is set up already.");
}

async function agreed({ yes }: ConnectFlags): Promise<boolean> {
  if (yes) return true;
  if (!process.stdin.isTTY) throw new UsageError("Nothing was changed, as there is no terminal to ask at. Add --yes.");
  const terminal = createInterface(process.stdin, process.stdout);
  const answer = await terminal.question("\nGo ahead? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** The agent's server may try the token as soon as it is told of it, so it is in force first. */
function issueToken(name: AgentName, { config, mcp, flags }: Asked): void {
  writePrivately(mcp.tokenPath, `${mcp.token}\n`);
  if (flags.mcpUrl) writePrivately(`${mcp.tokenPath}.url`, `${flags.mcpUrl}\n`);
  issueAgentToken(config.home, name, () => mcp.token);
}

async function trial(asked: Asked, next: Config, justChanged: boolean): Promise<void> {
  const agent = await agentFrom(next, world, asked.reach);
  if (!agent || !asked.flags.wake) return;
  const now = await callDaemon<{ running: unknown }>("GET", "/api/mind/now").catch(() => undefined);
  if (now?.running) return print("A wake is under way, so no other was tried.");
  print("Trying one wake…");
  const attempt = await tryWake(agent, world, justChanged && next.agent === "openclaw" ? 5 : 1);
  print(trialInWords(attempt));
  if (attempt.status === "sent") return;
  if (next.agent === "command") print("What it printed is not kept, so run it by hand to see why.");
  process.exitCode = 1;
}

function overridden(changes: Plan["settings"]): string[] {
  const given = givenSettings(process.env);
  return (Object.keys(changes) as SettingName[])
    .filter((name) => name !== "agentSecret" && given[name].from === "environment")
    .map((name) => `${given[name].where} is set, and stands over what was saved. Unset it where Insula starts.`);
}

export async function connect(name: AgentName, flags: ConnectFlags): Promise<void> {
  const asked = gather(name, flags);
  const plan = await AGENTS[name].plan(asked);
  const placed = placeItems(itemsIn(checklistOf(asked, plan)), asked.config.drives);
  const { changes, next } = ownSettings(asked, plan, placed);

  show(plan, next, placed);
  if (flags.dryRun || (plan.changes.length > 0 && !(await agreed(flags)))) return print("\nNothing was changed.");

  print();
  issueToken(name, asked);
  for (const { make } of plan.changes) {
    const backup = await make();
    if (backup) print(`Kept a backup: ${backup}`);
  }
  const differing = Object.entries(changes).filter(
    ([name, value]) => !isDeepStrictEqual(value, savedSetting(next.home, name as SettingName)),
  );
  saveSettings(next.home, Object.fromEntries(differing));
  await trial(asked, next, plan.changes.length > 0);
  const running = await reloadDaemon();
  print(running ? "Insula has taken up the new settings." : 'Saved. Nothing is woken until you run "insula start".');

  const found = await sensors.run(next);
  if (found.some(({ verdict }) => verdict === "fail")) process.exitCode = 1;
  for (const line of [...overridden(changes), ...plan.advice, ...found.map(({ says }) => says)]) print(`\n${line}`);
}
