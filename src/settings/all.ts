// `settings` owns every setting, one file a topic, and the files in the home that hold them. It reads the environment
// and the disk, and opens no connection and no store.
import type { z } from "zod";
import type { Setting } from "./setting.ts";
import { AGENT } from "./topics/agent.ts";
import { CHANNELS } from "./topics/channels.ts";
import { DAEMON } from "./topics/daemon.ts";
import { DRIVES } from "./topics/drives.ts";
import { FLEET } from "./topics/fleet.ts";
import { MIND } from "./topics/mind.ts";
import { OWNER } from "./topics/owner.ts";
import { SOURCES } from "./topics/sources.ts";

/** A topic is one file and one line here. `npm run docs` then rewrites the table in docs/settings.md. */
const ALL = {
  ...DAEMON,
  ...OWNER,
  ...CHANNELS,
  ...DRIVES,
  ...AGENT,
  ...SOURCES,
  ...MIND,
  ...FLEET,
};

export type SettingName = keyof typeof ALL;
export const SETTINGS: Record<SettingName, Setting> = ALL;
export const SETTING_NAMES = Object.keys(ALL) as SettingName[];

/** Every setting, checked, and the home that they came from. */
export type Config = { [Name in SettingName]: z.output<(typeof ALL)[Name]["schema"]> } & {
  home: string;
  /** For an owner in a fleet, who has no home to keep secrets in. */
  madeSecret?: (name: string) => string;
};
