import type { ChatTransport } from "../../door/chat.ts";
import type { Phone } from "../../door/phone.ts";
import { withChecks } from "../../drives/owner/checks.ts";
import { ownerKnownAs } from "../../events/people.ts";
import type { Agent } from "../../mind/edges/agent.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import type { Mind, Settings } from "../../mind/mind.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import type { Config } from "../../settings/all.ts";
import type { openHomeStore } from "../home/home-store.ts";
import type { World } from "../real-world.ts";
import { agentFrom, checklistFrom, checksFrom, ioOf, sensorsFrom } from "./agent-edges.ts";
import { channelSettings, channelsFrom } from "./channel-edges.ts";
import type { Log } from "./log.ts";
import { modelsFrom, replyWebhookFrom, toolboxFrom } from "./model-edges.ts";
import { beeperChatsFrom, keepSignInAt, logged, sourcesFrom, sourcesWait } from "./source-edges.ts";

export interface Edges extends Partial<Pick<Mind, "model" | "noticerModel" | "toolbox" | "extractor">> {
  agent?: Agent;
  phone?: Phone;
  chats?: ChatTransport[];
  listeners?: Listener[];
}

export interface Surroundings {
  world: World;
  log: Log;
  /** In place of the home's own file and lock. */
  openStore?: typeof openHomeStore;
  /** Saves a mail account's newest refresh token, in place of the home's files. */
  keepSignIn?: (account: MailAccount) => Promise<void>;
  /** The mind is the example week's, and nobody's own. */
  isExample?: boolean;
}

/**
 * The one place where edges are picked, at the start and whenever the settings change. A heavy one is imported only
 * when it is set, and none opens a connection until it is used.
 * Throws a UsageError for settings that do not fit together.
 */
export async function edgesFrom(
  config: Config,
  { world, log, keepSignIn = keepSignInAt(config.home) }: Surroundings,
  stopping: AbortSignal,
  io = ioOf(world, stopping),
): Promise<Edges> {
  const { phone, chats, listeners } = channelsFrom(config, world, io);
  const sources = sourcesWait(config) ? [] : await sourcesFrom(config, { ...io, keepSignIn });
  return {
    agent: await agentFrom(config, world, io),
    phone,
    chats: [...(await beeperChatsFrom(config, io)), ...chats, ...(await replyWebhookFrom(config, world, io))],
    ...(await modelsFrom(config, io)),
    toolbox: await toolboxFrom(config, world, log, stopping),
    listeners: [
      ...[...sources, ...listeners].map((source) => logged(source, log)),
      ...sensorsFrom(config, io),
      ...checksFrom(config, io),
      ...checklistFrom(config, io),
    ],
  };
}

export function mindSettings(config: Config): Settings {
  const { owner, tz, proactivity, quietHours, drives, driveRules, dailyWakes, seed } = config;
  const privacy = { keepDays: config.keepDays, leaveOut: config.leaveOut, hasContacts: Boolean(config.contacts) };
  return {
    owner: ownerKnownAs(owner),
    ...privacy,
    hasBeeper: Boolean(config.beeperToken),
    zone: tz,
    proactivity,
    quietHours,
    drives: withChecks(drives, config.checks),
    driveRules,
    dailyWakes,
    sharesLooseEnds: config.shareLooseEnds === "on",
    seed,
    name: config.name,
    dailyCapUsd: config.dailyCapUsd,
    ...channelSettings(config),
    reportsOnShadow: true,
  };
}
