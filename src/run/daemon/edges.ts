import type { Phone } from "../../door/phone.ts";
import { ownerKnownAs } from "../../events/people.ts";
import type { Agent } from "../../mind/agent.ts";
import type { Settings } from "../../mind/mind.ts";
import type { MindPort } from "../../mind/port.ts";
import type { Config } from "../../settings/all.ts";
import type { World } from "../real-world.ts";
import type { Log } from "./log.ts";

/** Something that brings events in: a polled sensor, a mailbox. */
export interface Listener {
  /** For the log. */
  name: string;
  /** Called at the start and at every tick, but never while its last call is under way. A rejection is logged. */
  poll(mind: MindPort): Promise<void>;
  /** Called when the daemon stops or its settings change. It must cut short a poll that is under way. */
  stop?(): Promise<void> | void;
}

export interface Edges {
  agent?: Agent;
  phone?: Phone;
  listeners?: Listener[];
}

export interface Surroundings {
  world: World;
  log: Log;
}

/**
 * The one place where edges are picked, at the start and whenever the settings change. Each is imported only when it
 * is set, and opens no connection until it is used. Throws a UsageError for settings that do not fit together.
 */
export async function edgesFrom(_config: Config, _surroundings: Surroundings): Promise<Edges> {
  return {};
}

export function mindSettings(config: Config): Settings {
  const { owner, tz, proactivity, quietHours, drives, driveRules, dailyWakes, seed } = config;
  return { owner: ownerKnownAs(owner), zone: tz, proactivity, quietHours, drives, driveRules, dailyWakes, seed };
}
