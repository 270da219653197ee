import { UsageError } from "../../events/errors.ts";
import { edgesFrom } from "../../run/daemon/edges.ts";
import { silentLog } from "../../run/daemon/log.ts";
import { realWorld } from "../../run/real-world.ts";
import { type Config, SETTING_NAMES, SETTINGS, type SettingName } from "../../settings/all.ts";
import { asStored, checkedSetting, configWith, loadConfig } from "../../settings/load.ts";

/** Why a start would refuse these settings, if it would. Nothing is connected to. */
async function faultIn(readConfig: () => Config): Promise<string | undefined> {
  const stopping = new AbortController();
  try {
    await edgesFrom(readConfig(), { world: realWorld, log: silentLog }, stopping.signal);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  } finally {
    stopping.abort();
  }
}

/** A fault names a setting by its variable, which a service never sees. */
function remedyFor(fault: string, changed: SettingName): string {
  const variables = new Set(fault.match(/\bINSULA_\w+/g));
  const needed = SETTING_NAMES.find((name) => name !== changed && variables.has(SETTINGS[name].env[0]));
  return needed ? `\nSave that first: insula config set ${needed} VALUE` : "";
}

/**
 * Throws a UsageError for a change that would leave Insula unable to start. Settings that are at fault already may be
 * changed, so that two faults can be mended in turn; the fault that still stands is returned.
 */
export async function checkChange(name: SettingName, given: unknown): Promise<string | undefined> {
  const value = asStored(name, given);
  if (value !== undefined) checkedSetting(name, { value, where: name });
  const fault = await faultIn(() => configWith(process.env, name, value));
  if (!fault || (await faultIn(() => loadConfig(process.env)))) return fault;
  throw new UsageError(
    value === undefined
      ? `${name} was kept, since another setting needs it. Change that one first. ${fault}`
      : `Nothing was saved. ${fault}${remedyFor(fault, name)}`,
  );
}
