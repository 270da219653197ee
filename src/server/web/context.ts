import type { MindPort } from "../../port/port.ts";
import type { Log } from "../../run/daemon/log.ts";
import type { Health } from "../../run/daemon/loop.ts";
import type { World } from "../../run/real-world.ts";
import type { SetUpBackend } from "../../set-up/backend.ts";
import type { SettingName } from "../../settings/all.ts";
import type { CallerFor, HostNames } from "../guards.ts";

/** What the app's own routes need besides the caller's mind. */
export interface AppContext {
  world: World;
  log: Log;
  /** Aborts when the server stops. */
  stopping: AbortSignal;
  backendOf(owner: string): Promise<SetUpBackend>;
  callerFor: CallerFor;
  names(): HostNames;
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
