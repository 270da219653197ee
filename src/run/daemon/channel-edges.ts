import { join } from "node:path";
import { type Buttons, buttonsSignedWith } from "../../channels/buttons.ts";
import { ntfyPhone } from "../../channels/ntfy.ts";
import type { Phone } from "../../door/phone.ts";
import { UsageError } from "../../events/errors.ts";
import { type Config, SETTINGS, type SettingName } from "../../settings/all.ts";
import { readText, writePrivately } from "../../settings/home.ts";
import type { Reach } from "../../wire/reach.ts";
import type { World } from "../real-world.ts";

function needed<Name extends SettingName>(config: Config, name: Name, by: string): NonNullable<Config[Name]> {
  const value = config[name];
  if (value !== undefined && value !== null) return value;
  const { env, expects } = SETTINGS[name];
  throw new UsageError(`${by} needs ${env[0]}. Set it to ${expects}, or run "insula init".`);
}

/** Its secret is made at first use. Removing the file, and restarting, voids every button that is out. */
function buttonsOf({ home }: Config, world: World): Buttons {
  const path = join(home, "button-secret");
  const known = readText(path)?.trim();
  const secret = known || world.newSecret();
  if (!known) writePrivately(path, `${secret}\n`);
  return buttonsSignedWith(secret);
}

export function phoneFrom(config: Config, world: World, reach: Reach): Phone | undefined {
  if (config.ownerChannel !== "ntfy") return undefined;
  const url = needed(config, "ntfyUrl", "The ntfy channel");
  return ntfyPhone({ url, publicUrl: config.publicUrl, buttons: buttonsOf(config, world) }, reach);
}

export const channelSettings = ({ ownerChannel, silentNotes }: Config) => ({
  // A text always buzzes.
  silentNotes: silentNotes === "on" && (ownerChannel === "ntfy" || ownerChannel === "telegram"),
});
