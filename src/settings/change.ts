import { isDeepStrictEqual } from "node:util";
import { UsageError } from "../events/errors.ts";
import { type Config, SETTINGS, type SettingName } from "./all.ts";
import { loadConfig, savedSetting, saveSettings } from "./load.ts";

/**
 * Saves changes for a running daemon, and has it `reload`. On a UsageError the files are as they were.
 * A change that the environment would stand above is refused, since it would look saved and do nothing.
 */
export async function changeRunning(
  changes: Partial<Record<SettingName, unknown>>,
  readConfig: () => Config,
  reload: () => Promise<void>,
): Promise<void> {
  const { home } = readConfig();
  const names = Object.keys(changes) as SettingName[];
  const before = Object.fromEntries(names.map((name) => [name, savedSetting(home, name)]));
  saveSettings(home, changes);
  try {
    const [saved, inForce] = [loadConfig({ INSULA_HOME: home }), readConfig()];
    const fixed = names.find((name) => !isDeepStrictEqual(saved[name], inForce[name]));
    if (fixed) throw new UsageError(`${SETTINGS[fixed].env[0]} is set where Insula was started. Change it there.`);
    await reload();
  } catch (error) {
    saveSettings(home, before);
    throw error;
  }
}
