import { sourcesFrom } from "../src/run/daemon/source-edges.ts";
import { settingsFrom } from "../src/settings/load.ts";
import { lastMessages } from "../src/store/heard/messages.ts";
import { mail } from "./files.ts";
import { household } from "./household.ts";

/** Dana's household, polling the sources that these settings name, with no connection held. */
export async function listening(sources, { start = "2026-03-02T09:00", settings, keepSignIn, ...rest } = {}) {
  const config = settingsFrom({ tz: "America/Chicago", ...sources });
  const listeners = await sourcesFrom(config, { fetch, clock: () => dana.world.now, keepSignIn });
  const { keepDays, leaveOut, contacts } = config;
  const own = {
    keepDays,
    leaveOut,
    hasContacts: Boolean(contacts),
    hasBeeper: Boolean(config.beeperToken),
    ...settings,
  };
  const dana = await household({ start, listeners, settings: own, ...rest });
  await dana.advanceTo(start);
  return {
    ...dana,
    /** Oldest first. */
    stored: async () => (await lastMessages(dana.store, 10_000)).messages.reverse(),
    /** Sleeps until then, so that each source is polled once and not every minute on the way. */
    async wakeAt(time) {
      dana.world.sleepUntil(dana.instant(time));
      await dana.advanceTo(time);
    },
  };
}

/** What Dovecot's `deliver` takes: a mail that was written, and arrived, at a time in Chicago's winter. */
export function mailAt(time, id, subject, body, headers = {}) {
  const at = Date.parse(`${time}:00-06:00`);
  return [mail({ "Message-ID": `<${id}>`, Date: new Date(at).toUTCString(), Subject: subject, ...headers }, body), at];
}

export const FROM_DANA = { From: "Dana Whitlock <dana@example.com>", To: "ann@example.com" };
