import { constants, copyFileSync, existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Io } from "../../agents/io.ts";
import type { Config, SettingName } from "../../settings/all.ts";
import { readText, writePrivately } from "../../settings/home.ts";
import { givenSettings } from "../../settings/load.ts";
import type { ConnectRecord, Edit } from "./record.ts";

/** One change to what is not Insula's own. */
export interface Change {
  /** What is changed, then a line for each detail. None holds a secret. */
  shown: string[];
  /** Returns where the backup is, if there was anything to keep. */
  make(): Promise<string | undefined>;
  /** The file that it writes, which `disconnect` takes away. */
  file?: string;
}

/** All that connecting one agent takes. Making a plan changes nothing. */
export interface ConnectPlan {
  settings: Partial<Record<SettingName, unknown>>;
  /** Only those still to be made, so a second run has none. */
  changes: Change[];
  /** What the changes do to the agent's own settings, for `disconnect` to undo. */
  edits?: Edit[];
  /** What is left for the owner to do or to know. */
  advice: string[];
}

export interface ConnectRequest {
  flags: ConnectFlags;
  config: Config;
  /** The settings that this same agent was connected with before, if it was. */
  before: Partial<Config>;
  /** From INSULA_AGENT_SECRET. */
  secret: string | undefined;
  mcp: { url: string; token: string; tokenPath: string };
  io: Io;
  newSecret(): string;
}

export type ConnectPlanner = (asked: ConnectRequest) => Promise<ConnectPlan>;

/** Plans the undoing of what was done on the agent's side. It changes nothing. */
export type DisconnectPlanner = (
  connection: ConnectRecord,
  io: Io,
) => Promise<{ changes: Change[]; advice?: string[] }>;

/** What an earlier agent leaves behind must not be taken for the next one's. */
export const NO_AGENT_SETTINGS = {
  agent: undefined,
  agentUrl: undefined,
  agentId: undefined,
  agentSecret: undefined,
  agentCommand: undefined,
  agentDirectory: undefined,
};

export function overridden(changes: ConnectPlan["settings"]): string[] {
  const given = givenSettings(process.env);
  return (Object.keys(changes) as SettingName[])
    .filter((name) => name !== "agentSecret" && given[name].from === "environment")
    .map((name) => `${given[name].where} is set, and stands over what was saved. Unset it where Insula starts.`);
}

/** Copies a file beside itself, never over an earlier backup. */
export function backUpFile(path: string): string | undefined {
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
    const backup = backUpFile(path);
    writePrivately(path, text);
    return backup;
  };
  return [{ shown: [`${held === undefined ? "Write" : "Replace"} ${what}: ${path}`], make, file: path }];
}

/** The backup stays, so that doing this twice loses nothing. */
export function fileRemoval({ path, backup }: ConnectRecord["files"][number]): Change[] {
  const kept = backup && existsSync(backup) ? backup : undefined;
  const make = async () => {
    if (kept) copyFileSync(kept, path);
    else rmSync(path);
    if (readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
    return undefined;
  };
  return existsSync(path) ? [{ shown: [kept ? `Put ${kept} back as ${path}` : `Remove ${path}`], make }] : [];
}

export const OTHER_TIMER =
  "If cron, a systemd timer or a loop of your own wakes this agent on a schedule, turn that off now.";

export interface ConnectFlags {
  url?: string;
  id?: string;
  command?: string;
  directory?: string;
  pending?: string;
  checklist?: string;
  mcpUrl?: string;
  shareLooseEnds?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  wake: boolean;
}
