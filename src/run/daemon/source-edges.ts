import type { Listener } from "../../mind/edges/listener.ts";
import { type MailAccount, withNewestToken } from "../../settings/accounts.ts";
import type { Config } from "../../settings/all.ts";
import { savedSetting, saveSettings } from "../../settings/load.ts";
import type { MailNetwork } from "../../sources/mail/network.ts";
import type { Io } from "../../wire/io.ts";
import type { Log } from "./log.ts";

/** Two accounts on one server would share a name, and so a cursor. */
export const namedApart = <Named extends { name: string }>(listeners: Named[]): Named[] =>
  listeners.map((listener, index) => {
    const before = listeners.slice(0, index).filter(({ name }) => name === listener.name).length;
    return before === 0 ? listener : { ...listener, name: `${listener.name} (${before + 1})` };
  });

export const keepSignInAt = (home: string) => async (account: MailAccount) =>
  saveSettings(home, { imapUrl: withNewestToken(savedSetting(home, "imapUrl"), account) });

const heardElsewhere = ({ imessage, imessageSelf, twilioFrom, telegramToken }: Config) => ({
  sources: imessage ? ["imessage"] : [],
  handles: [imessageSelf, twilioFrom].filter((handle) => handle !== undefined),
  telegramBot: telegramToken?.split(":")[0],
});

export async function beeperChatsFrom({ beeperUrl: url, beeperToken: token, beeperReplies }: Config, io: Io) {
  if (!token || beeperReplies !== "on") return [];
  return [(await import("../../sources/beeper/replies.ts")).beeperChats({ url, token }, io)];
}

export const NO_SOURCES = {
  contacts: undefined,
  calendarUrl: [],
  imapUrl: [],
  imessage: undefined,
  beeperToken: undefined,
  watchFolder: undefined,
} satisfies Partial<Config>;

export const sourcesWait = ({ listen, proactivity }: Config): boolean =>
  listen === "when-noticing" && proactivity === "off";

/** Contacts come first, so that they are known by the time that the first messages are stored. */
export async function sourcesFrom(config: Config, network: MailNetwork): Promise<Listener[]> {
  const { tz: zone, keepDays, dateOrder, contacts, imessage, watchFolder } = config;
  const settings = { zone, keepDays };
  const sources: Listener[] = [];
  if (contacts) sources.push((await import("../../sources/files/contacts.ts")).contactsFile(contacts));
  for (const account of config.calendarUrl)
    sources.push((await import("../../sources/calendar/calendar.ts")).calendar(account, zone, network));
  for (const account of config.imapUrl)
    sources.push((await import("../../sources/mail/mailbox.ts")).mailbox(account, settings, network));
  if (imessage) sources.push((await import("../../sources/files/imessage.ts")).imessage(imessage, settings));
  if (config.beeperToken) {
    const { beeperListener } = await import("../../sources/beeper/listener.ts");
    sources.push(
      beeperListener({ url: config.beeperUrl, token: config.beeperToken }, heardElsewhere(config), settings, network),
    );
  }
  if (watchFolder)
    sources.push((await import("../../sources/files/folder.ts")).watchedFolder(watchFolder, { zone, dateOrder }));
  return namedApart(sources);
}

/** Logs a source's failures and the progress of a sync. Its name may hold an address, so its kind stands in. */
export const logged = (listener: Listener, log: Log): Listener => ({
  ...listener,
  async poll(from) {
    const result = await listener.poll(from);
    const source = listener.gives ?? listener.name;
    if (result.status === "failed") log.warn({ source, detail: result.detail }, "a source cannot be read");
    else if (result.earlier?.length || result.remaining)
      log.info(
        { source, read: result.events.length + (result.earlier?.length ?? 0), remaining: result.remaining },
        "syncing",
      );
    return result;
  },
});
