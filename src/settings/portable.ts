import { SETTING_NAMES, type SettingName } from "./all.ts";
import type { Env } from "./home.ts";
import { givenSettings } from "./load.ts";
import { DAEMON } from "./topics/daemon.ts";
import { FLEET } from "./topics/fleet.ts";

/** What the owner has set, less what is about this machine. The zone always goes, since its default is the machine's. */
export function portableSettings(env: Env): Partial<Record<SettingName, unknown>> {
  const given = givenSettings(env);
  const names = SETTING_NAMES.filter(
    (name) => name === "tz" || (given[name].from !== "default" && !(name in DAEMON || name in FLEET)),
  );
  return Object.fromEntries(names.map((name) => [name, given[name].value]));
}
