import { describe } from "../../events/errors.ts";
import { ioOf } from "../../run/daemon/agent-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { SettingName } from "../../settings/all.ts";
import { homeOf } from "../../settings/home.ts";
import { savedSetting, saveSettings } from "../../settings/load.ts";
import { endAgentToken } from "../../settings/tokens.ts";
import { reloadDaemon } from "../client.ts";
import { agreed, print } from "./asking.ts";
import { leaveLetta } from "./letta-hosted.ts";
import { AGENT_NAMES, type AgentName } from "./names.ts";
import { leaveOpenClaw } from "./openclaw/leave.ts";
import {
  type Change,
  type ConnectPlan,
  type DisconnectPlanner,
  fileRemoval,
  NO_AGENT_SETTINGS,
  overridden,
} from "./plan.ts";
import { connectionOf, removeRecord, reversed, saveRecord, wasConnected } from "./record.ts";

const DISCONNECT_PLANNERS: Partial<Record<AgentName, DisconnectPlanner>> = {
  openclaw: leaveOpenClaw,
  letta: leaveLetta,
};

const OWN_TIMER = "If you turned off a cron job, a timer or a loop that woke this agent, turn it on again.";

/** An agent that cannot be reached is still disconnected from: `trouble` says why its own side stays as it is. */
async function leaving(home: string, name: AgentName) {
  const connection = connectionOf(home, name);
  const saved = (setting: SettingName) => [setting, savedSetting(home, setting)];
  if (!connection.agent.agent && savedSetting(home, "agent") === name)
    connection.agent = Object.fromEntries((Object.keys(NO_AGENT_SETTINGS) as SettingName[]).map(saved));
  const left = { name, connection, changes: [] as Change[], advice: [OWN_TIMER], trouble: "" };
  try {
    Object.assign(left, await DISCONNECT_PLANNERS[name]?.(connection, ioOf(realWorld)));
  } catch (error) {
    left.trouble = describe(error);
  }
  left.changes.push(...connection.files.flatMap(fileRemoval));
  return left;
}

export async function disconnect(flags: { yes?: boolean; dryRun?: boolean }): Promise<void> {
  const home = homeOf(process.env);
  const agents = await Promise.all(
    AGENT_NAMES.filter((name) => wasConnected(home, name)).map((name) => leaving(home, name)),
  );
  const warnings = overridden(NO_AGENT_SETTINGS);
  if (agents.length === 0 && !savedSetting(home, "agent")) return print(warnings[0] ?? "No agent is connected.");

  const own = agents.flatMap(({ connection }) =>
    reversed(connection.own, ([name]) => savedSetting(home, name as SettingName)),
  );
  const settings: ConnectPlan["settings"] = {
    ...Object.fromEntries(own.map(({ path, value }) => [path[0], value])),
    ...NO_AGENT_SETTINGS,
    shareLooseEnds: undefined,
  };
  print("Insula will wake the agent no more, and its token will end.");
  if (own.length > 0) print(`Put back Insula's own settings: ${own.map(({ path }) => path[0]).join(", ")}`);
  for (const { shown } of agents.flatMap(({ changes }) => changes)) print(shown.join("\n  "));
  if (flags.dryRun || !(await agreed(flags))) return print("\nNothing was changed.");

  for (const { name, connection } of agents) {
    endAgentToken(home, name);
    saveRecord(home, name, { agent: connection.agent });
  }
  saveSettings(home, settings);
  await reloadDaemon();
  print("\nThe agent is disconnected, and its token has ended.");

  for (const { name, changes, advice, trouble } of agents) {
    const troubles = trouble ? [trouble] : [];
    for (const { make } of changes) await make().catch((error) => troubles.push(describe(error)));
    if (troubles.length === 0) {
      removeRecord(home, name);
      warnings.push(...advice);
    } else {
      warnings.push(
        `The side of ${name} is not yet as it was. ${troubles.join(" ")} Then run insula disconnect again.`,
      );
      process.exitCode = 1;
    }
  }
  for (const line of new Set(warnings)) print(`\n${line}`);
}
