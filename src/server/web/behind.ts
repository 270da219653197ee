import type { MindPort } from "../../port/port.ts";
import type { Log } from "../../run/daemon/log.ts";
import type { Health } from "../../run/daemon/loop.ts";
import type { World } from "../../run/real-world.ts";
import type { Keeper } from "../../set-up/keeper.ts";
import type { SettingName } from "../../settings/all.ts";
import type { CallerFor, Names } from "../guards.ts";

/** What the app's own routes need besides the caller's mind. */
export interface BehindTheApp {
  world: World;
  log: Log;
  /** Aborts when the server stops. */
  stopping: AbortSignal;
  keeperOf(owner: string): Promise<Keeper>;
  callerFor: CallerFor;
  names(): Names;
  health(): Health;
  /** The setting as it is in force, for a replay. */
  extractorFolder(): string | undefined;
  /** The mind is the example week's, and nobody's own. */
  isExample?: boolean;
  /** Many owners share this server, so none may tie it up with a file. */
  isShared?: boolean;
  /** Saves one owner's settings and puts them in force. On a UsageError the old ones stay. */
  changeSettings(mind: MindPort, changes: Partial<Record<SettingName, unknown>>): Promise<void>;
}
