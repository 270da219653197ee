import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { join as commandLine } from "shlex";
import { UsageError } from "../../events/errors.ts";
import { agentFrom, agentUrlOf, ioOf, sensorsFrom } from "../../run/daemon/agent-edges.ts";
import { realWorld as world } from "../../run/real-world.ts";
import type { Config, SettingName } from "../../settings/all.ts";
import { readText, writePrivately } from "../../settings/home.ts";
import { checkedSetting, loadConfig, savedSetting, saveSettings } from "../../settings/load.ts";
import { issueAgentToken } from "../../settings/tokens.ts";
import { findDaemon, reloadDaemon } from "../client.ts";
import { sensors } from "../doctor/agent.ts";
import { lacksChannel } from "../doctor/channels.ts";
import { agreed, answersYes, canAsk, print } from "./asking.ts";
import { planLetta } from "./letta.ts";
import { AGENT_NAMES, type AgentName } from "./names.ts";
import { planOpenClaw } from "./openclaw/join.ts";
import {
  type ConnectFlags,
  type ConnectPlan,
  type ConnectPlanner,
  type ConnectRequest,
  NO_AGENT_SETTINGS,
  overridden,
} from "./plan.ts";
import { planClaude, planCodex, planCommand, planWebhook } from "./programs.ts";
import { saveRecord, tokenPathOf, wasConnected } from "./record.ts";
import { trial } from "./trial.ts";

type Own = "url" | "id" | "command" | "directory";

const AGENTS: Record<AgentName, { plan: ConnectPlanner; kind: Config["agent"]; takes: Own[] }> = {
  openclaw: { plan: planOpenClaw, kind: "openclaw", takes: ["url", "id"] },
  letta: { plan: planLetta, kind: "letta", takes: ["url", "id"] },
  claude: { plan: planClaude, kind: "command", takes: ["command", "directory"] },
  codex: { plan: planCodex, kind: "command", takes: ["command", "directory"] },
  command: { plan: planCommand, kind: "command", takes: ["command", "directory"] },
  webhook: { plan: planWebhook, kind: "webhook", takes: ["url"] },
};

const pick = (settings: ConnectPlan["settings"], keeps: (name: SettingName) => boolean): ConnectPlan["settings"] =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => keeps(name as SettingName)));

const originOf = (url = "") => (URL.canParse(url) ? new URL(url).origin : undefined);

function gather(name: AgentName, flags: ConnectFlags): ConnectRequest {
  const { kind, takes } = AGENTS[name];
  const stray = (["url", "id", "command", "directory"] as const).find((flag) => flags[flag] && !takes.includes(flag));
  if (stray) throw new UsageError(`--${stray} is not for ${name}, which takes --${takes.join(" and --")}.`);
  if (flags.url) agentUrlOf({ agent: kind, agentUrl: flags.url });
  if (flags.mcpUrl && !/^https?:/.test(originOf(flags.mcpUrl) ?? ""))
    throw new UsageError("--mcp-url must start with http:// or https://, like http://host.docker.internal:7770/mcp.");

  const config = loadConfig(process.env);
  const tokenPath = tokenPathOf(config.home, name);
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
    io: ioOf(world),
    newSecret: world.newSecret,
  };
}

function checklistFile(given: string): string {
  if (existsSync(given)) return resolve(given);
  throw new UsageError(`There is no file ${given} for --checklist.`);
}

/** Insula's own settings as they will be, checked before anything is changed. */
function ownSettings(asked: ConnectRequest, plan: ConnectPlan) {
  const { flags, config, io } = asked;
  const { home } = config;
  const changes: ConnectPlan["settings"] = { ...NO_AGENT_SETTINGS, ...plan.settings };
  if (flags.checklist !== undefined) changes.checklist = checklistFile(flags.checklist);
  if (flags.pending) changes.sensors = { ...Object(savedSetting(home, "sensors")), pending: flags.pending };
  const next = { ...config };
  for (const [name, value] of Object.entries(changes))
    Object.assign(next, { [name]: checkedSetting(name as SettingName, { value, where: name }) });
  sensorsFrom(next, io);
  return { changes, next };
}

function show({ changes }: ConnectPlan, next: Config): void {
  const target = next.agentCommand
    ? `run ${commandLine(next.agentCommand)} in ${next.agentDirectory}`
    : `call ${next.agent} at ${originOf(agentUrlOf(next))}`;
  print(`To wake the agent, Insula will ${target}`);
  const { checklist } = next;
  if (checklist)
    print(
      `Each wake will carry the checklist from ${typeof checklist === "string" ? checklist : commandLine(checklist.command)}`,
    );
  print(changes.length > 0 ? "\nIt will make these changes:" : "");
  for (const { shown } of changes) print(shown.join("\n  "));
  if (changes.length === 0) print("The agent's side is set up already.");
}

/** The agent's server may try the token as soon as it is told of it, so it is in force first. */
function issueToken(name: AgentName, { config, mcp, flags }: ConnectRequest): void {
  writePrivately(mcp.tokenPath, `${mcp.token}\n`);
  if (flags.mcpUrl) writePrivately(`${mcp.tokenPath}.url`, `${flags.mcpUrl}\n`);
  issueAgentToken(config.home, name, () => mcp.token);
}

async function tryAgent(
  name: AgentName,
  { flags, io }: ConnectRequest,
  next: Config,
  justChanged: boolean,
): Promise<void> {
  const agent = await agentFrom(next, world, io);
  if (!agent || !flags.wake) return;
  // A command or a webhook is only told where the tools are.
  const hasTools = name !== "command" && name !== "webhook";
  if (await trial(agent, { tries: justChanged && name === "openclaw" ? 5 : 1, hasTools })) return;
  if (next.agent === "command") print("What it printed is not kept, so run it by hand to see why.");
  process.exitCode = 1;
}

/** `--yes` never gives the owner's messages away: that takes its own flag, or its own answer. */
async function sharing({ flags, config }: ConnectRequest, isNew: boolean): Promise<ConnectPlan["settings"]> {
  const question = "May the agent read your loose ends, which quote your messages, and mark them done?";
  const asks = isNew && config.shareLooseEnds === "off" && canAsk(flags);
  return flags.shareLooseEnds || (asks && (await answersYes(question))) ? { shareLooseEnds: "on" } : {};
}

/** Each step is noted as it is made, so that `disconnect` can undo a run that stopped halfway. */
async function makeChanges(name: AgentName, home: string, plan: ConnectPlan, isNew: boolean): Promise<void> {
  const changes = plan.settings;
  saveRecord(home, name, {
    agent: { ...NO_AGENT_SETTINGS, ...pick(changes, (setting) => setting in NO_AGENT_SETTINGS) },
    theirs: plan.edits,
  });
  for (const { make, file } of plan.changes) {
    const backup = await make();
    // A file that a later run replaces was Insula's own, and is not to be put back.
    if (file) saveRecord(home, name, { files: [{ path: file, backup: isNew ? backup : undefined }] });
    if (backup) print(`Kept a backup: ${backup}`);
  }
  const differing = pick(changes, (setting) => !isDeepStrictEqual(changes[setting], savedSetting(home, setting)));
  const own = (Object.keys(differing) as SettingName[])
    .filter((setting) => !(setting in NO_AGENT_SETTINGS))
    .map((setting) => ({ path: [setting], was: savedSetting(home, setting) }));
  saveSettings(home, differing);
  saveRecord(home, name, {
    own: own.map((edit) => ({ ...edit, value: savedSetting(home, edit.path[0] as SettingName) })),
  });
}

async function offerChannel(flags: ConnectFlags, config: Config): Promise<void> {
  if (!(await lacksChannel(config))) return;
  print("\nNo channel reaches your phone, so even the agent's urgent words would only wait on Today.");
  if (canAsk(flags) && (await answersYes("Set one up now?")))
    await (await import("../init/init.ts")).init(new Map(), { only: ["channel"] });
  else print("To set one up: insula init --only channel");
}

export async function connect(name: AgentName, flags: ConnectFlags): Promise<void> {
  const asked = gather(name, flags);
  const plan = await AGENTS[name].plan(asked);
  const { changes, next } = ownSettings(asked, plan);

  show(plan, next);
  if (flags.dryRun || (plan.changes.length > 0 && !(await agreed(flags)))) return print("\nNothing was changed.");

  const isNew = !wasConnected(next.home, name);
  const shared = await sharing(asked, isNew);

  print();
  issueToken(name, asked);
  await makeChanges(name, next.home, { ...plan, settings: { ...changes, ...shared } }, isNew);
  await tryAgent(name, asked, next, plan.changes.length > 0);
  const running = await reloadDaemon();
  print(running ? "Insula has taken up the new settings." : 'Saved. Nothing is woken until you run "insula start".');

  const others = AGENT_NAMES.filter((other) => other !== name && wasConnected(next.home, other));
  if (others.length > 0)
    print(
      `\nNo wake goes to ${others.join(" or ")} now. To end its token and undo its set-up: insula disconnect, then connect again.`,
    );
  const found = await sensors.run(next);
  if (found.some(({ verdict }) => verdict === "fail")) process.exitCode = 1;
  for (const line of [...overridden(changes), ...plan.advice, ...found.map(({ says }) => says)]) print(`\n${line}`);
  await offerChannel(flags, next);
}
