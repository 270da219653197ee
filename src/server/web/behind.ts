import type { MindPort } from "../../mind/port.ts";
import type { Health } from "../../run/daemon/loop.ts";
import type { World } from "../../run/real-world.ts";
import type { SettingName } from "../../settings/all.ts";
import type { CallerFor, Names } from "../guards.ts";

/** What the app's own routes need besides the caller's mind. */
export interface BehindTheApp {
  world: World;
  callerFor: CallerFor;
  names(): Names;
  health(): Health;
  /** The mind is the example week's, and nobody's own. */
  isExample?: boolean;
  /** Many owners share this server, so none may tie it up with a file. */
  isShared?: boolean;
  /** Saves one owner's settings and puts them in force. On a UsageError the old ones stay. */
  changeSettings(mind: MindPort, changes: Partial<Record<SettingName, unknown>>): Promise<void>;
}
