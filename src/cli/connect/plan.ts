import { constants, copyFileSync, existsSync } from "node:fs";
import type { Reach } from "../../agents/reach.ts";
import type { Config, SettingName } from "../../settings/all.ts";
import { readText, writePrivately } from "../../settings/home.ts";
import type { ConnectFlags } from "./command.ts";

/** One change to what is not Insula's own. */
export interface Change {
  /** What is changed, then a line for each detail. None holds a secret. */
  shown: string[];
  /** Returns where the backup is, if there was anything to keep. */
  make(): Promise<string | undefined>;
}

/** All that connecting one agent takes. Making a plan changes nothing. */
export interface Plan {
  settings: Partial<Record<SettingName, unknown>>;
  /** Only those still to be made, so a second run has none. */
  changes: Change[];
  /** Its heartbeat checklist. */
  checklist?: string;
  /** What is left for the owner to do or to know. */
  advice: string[];
}

export interface Asked {
  flags: ConnectFlags;
  config: Config;
  /** The settings that this same agent was connected with before, if it was. */
  before: Partial<Config>;
  /** From INSULA_AGENT_SECRET. */
  secret: string | undefined;
  mcp: { url: string; token: string; tokenPath: string };
  reach: Reach;
  newSecret(): string;
}

export type Planner = (asked: Asked) => Promise<Plan>;

/** Copies a file beside itself, never over an earlier backup. */
export function backUp(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  let backup = `${path}.before-insula`;
  for (let count = 2; existsSync(backup); count++) backup = `${path}.before-insula-${count}`;
  copyFileSync(path, backup, constants.COPYFILE_EXCL);
  return backup;
}

export function fileChange(what: string, path: string, text: string): Change[] {
  const held = readText(path);
  if (held === text) return [];
  const make = async () => {
    const backup = backUp(path);
    writePrivately(path, text);
    return backup;
  };
  return [{ shown: [`${held === undefined ? "Write" : "Replace"} ${what}: ${path}`], make }];
}

export const OTHER_TIMER =
  "If cron, a systemd timer or a loop of your own wakes this agent on a schedule, turn that off now.";
