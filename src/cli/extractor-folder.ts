import type { Env } from "../settings/home.ts";
import { checkedSetting, givenSettings } from "../settings/load.ts";

/** The one setting that a replay takes from the owner's own. */
export const extractorFolderIn = (env: Env): string | undefined =>
  checkedSetting("extractorFolder", givenSettings(env).extractorFolder);
