import { isDeepStrictEqual } from "node:util";
import { ioOf } from "../run/daemon/agent-edges.ts";
import type { Fleet } from "../run/fleet/fleet.ts";
import type { Owners } from "../run/fleet/owners.ts";
import type { World } from "../run/real-world.ts";
import type { Config, SettingName } from "../settings/all.ts";
import { isAnOwners, withChanges } from "../settings/fleet/owner-settings.ts";
import { asStored, givenSettings, loadConfig, savedSetting, withSettings } from "../settings/load.ts";
import type { Changes, SetUpBackend } from "./backend.ts";

/** As `loadConfig` takes them: one that is empty leaves the saved value standing. */
const given = (changes: Changes): Changes =>
  Object.fromEntries(
    Object.entries(changes)
      .map(([name, value]) => [name, asStored(name as SettingName, value)])
      .filter(([, value]) => value !== undefined),
  );

/** A running daemon's settings. What its environment sets cannot be changed from here. */
export function daemonBackend(readConfig: () => Config, save: SetUpBackend["save"], world: World): SetUpBackend {
  const inForce = readConfig();
  const { home } = inForce;
  const inFiles = loadConfig({ INSULA_HOME: home });
  const maySet = (name: SettingName) => isDeepStrictEqual(inFiles[name], inForce[name]);
  return {
    world,
    io: ioOf(world),
    config: (changes = {}) => withSettings(readConfig(), given(changes)),
    saved: async (name) => savedSetting(home, name),
    isSet: (name) => !maySet(name) || givenSettings({}, home)[name].from === "file",
    maySet,
    save,
  };
}

export async function fleetBackend(fleet: Fleet, owners: Owners, owner: string): Promise<SetUpBackend> {
  const { settings } = fleet;
  let row = await owners.rowOf(owner);
  return {
    world: fleet.surroundings.world,
    io: fleet.io,
    config(changes = {}) {
      const next = withChanges(settings.read(row), given(changes));
      owners.check(row, next, Object.keys(given(changes)));
      return settings.configOf(row, next);
    },
    saved: async (name) => settings.read(await owners.rowOf(owner))[name],
    isSet: (name) => settings.read(row)[name] !== undefined,
    maySet: isAnOwners,
    async save(changes) {
      await owners.set(owner, changes);
      row = await owners.rowOf(owner);
    },
  };
}
