import { clockFace, utc } from "../events/time.ts";
import type { Moment } from "../mind/moment.ts";
import { dailyCapOf } from "../mind/spend/metered.ts";
import { hasMessages } from "../store/app/looking-back.ts";

/** The settings that the app can change. */
export const preferences = ({ settings }: Moment) => ({
  proactivity: settings.proactivity,
  quietHours: settings.quietHours
    ? [settings.quietHours.start, settings.quietHours.end].map(clockFace).join("-")
    : "off",
  dailyWakes: settings.dailyWakes,
  dailyCapUsd: dailyCapOf(settings),
});

export async function overview(moment: Moment) {
  const { mind, store, settings, now } = moment;
  return {
    now: utc(now),
    timeZone: settings.zone,
    connected: {
      hasAgent: mind.agent !== undefined,
      hasModel: mind.model !== undefined,
      hasSources: (mind.listeners ?? []).length > 0,
      hasMessages: await hasMessages(store),
    },
    settings: preferences(moment),
  };
}
