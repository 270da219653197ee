import type { World } from "../run/real-world.ts";
import type { Config, SettingName } from "../settings/all.ts";
import type { Io } from "../wire/io.ts";

export type Changes = Partial<Record<SettingName, unknown>>;

/** One owner's settings, in a home or in a fleet, and all that set-up may reach on their behalf. */
export interface SetUpBackend {
  world: World;
  /** Every check connects through this, which in a fleet is confined to `fleetAllow`. */
  io: Io;
  /** The settings as they stand, or would with these changes. Throws a UsageError for a wrong one. */
  config(changes?: Changes): Config;
  /** A value as it is stored, whatever the environment says. */
  saved(name: SettingName): Promise<unknown>;
  /** It is not left to its default. */
  isSet(name: SettingName): boolean;
  maySet(name: SettingName): boolean;
  /** Saves all of the changes or, on a UsageError, none. Undefined unsets. */
  save(changes: Changes): Promise<void>;
}
