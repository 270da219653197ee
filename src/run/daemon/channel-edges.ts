import { type Buttons, buttonsSignedWith } from "../../channels/buttons.ts";
import { type ChatDb, imessageChats, imessagePhone } from "../../channels/imessage.ts";
import { ntfyPhone } from "../../channels/ntfy.ts";
import type { Bot } from "../../channels/telegram/api.ts";
import { telegramListener } from "../../channels/telegram/listen.ts";
import { type Telegram, telegramChats, telegramPhone } from "../../channels/telegram/send.ts";
import { type Twilio, twilioChats, twilioPhone } from "../../channels/twilio.ts";
import { webPushPhone } from "../../channels/web-push/phone.ts";
import type { Phone } from "../../door/phone.ts";
import { UsageError } from "../../events/errors.ts";
import { type Config, SETTINGS, type SettingName } from "../../settings/all.ts";
import { fileIn, readText, writePrivately } from "../../settings/home.ts";
import type { Io } from "../../wire/io.ts";
import type { World } from "../real-world.ts";

function needed<Name extends SettingName>(config: Config, name: Name, by: string): NonNullable<Config[Name]> {
  const value = config[name];
  if (value !== undefined && value !== null) return value;
  const { env, expects } = SETTINGS[name];
  throw new UsageError(`${by} needs ${name} (${env[0]}). Set it to ${expects}.`);
}

/** A secret in a file of its own, made at first use. */
const secretOf =
  ({ home, madeSecret }: Config, name: "buttonSecret" | "pushSecret", world: World) =>
  (): string => {
    if (madeSecret) return madeSecret(name);
    const path = fileIn(home, name);
    const known = readText(path)?.trim();
    const secret = known || world.newSecret();
    if (!known) writePrivately(path, `${secret}\n`);
    return secret;
  };

/** Removing the secret's file voids every button that is out. */
const buttonsOf = (config: Config, world: World): Buttons => buttonsSignedWith(secretOf(config, "buttonSecret", world));

/** A browser takes pushes only for a site that it reaches by HTTPS. */
export const isHttps = (url: string | undefined): url is string => /^https:/i.test(url ?? "");

export const botOf = (config: Config): Bot => ({
  url: config.telegramUrl,
  token: needed(config, "telegramToken", "Telegram"),
});

const telegramOf = (config: Config, world: World): Telegram => ({
  ...botOf(config),
  owner: needed(config, "telegramOwner", "Telegram"),
  buttons: buttonsOf(config, world),
});

export const twilioOf = (config: Config): Twilio => ({
  url: config.twilioUrl,
  sid: needed(config, "twilioSid", "Twilio"),
  token: needed(config, "twilioToken", "Twilio"),
  from: needed(config, "twilioFrom", "Twilio"),
  to: needed(config, "twilioTo", "Twilio"),
});

export function chatDbOf({ imessage: path }: Pick<Config, "imessage">): ChatDb | undefined {
  if (!path) return undefined;
  const sends = () => import("../../sources/files/imessage-sends.ts");
  return {
    before: async (...what) => (await sends()).beforeSend(path, ...what),
    after: async (...what) => (await sends()).afterSend(path, ...what),
  };
}

// Each listens once all of its settings are there, whichever channel the pushes take.
const hasTelegram = (config: Config) => Boolean(config.telegramToken && config.telegramOwner);
export const hasTwilio = (config: Config) =>
  Boolean(config.twilioSid && config.twilioToken && config.twilioFrom && config.twilioTo);

export function phoneFrom(config: Config, world: World, io: Io): Phone | undefined {
  switch (config.ownerChannel) {
    case "push": {
      const { publicUrl, pushServices: services } = config;
      if (!isHttps(publicUrl)) return undefined;
      const secret = secretOf(config, "pushSecret", world);
      return webPushPhone({ publicUrl, secret, services, buttons: buttonsOf(config, world) }, io);
    }
    case "ntfy": {
      const url = needed(config, "ntfyUrl", "The ntfy channel");
      return ntfyPhone({ url, publicUrl: config.publicUrl, buttons: buttonsOf(config, world) }, io);
    }
    case "telegram":
      return telegramPhone(telegramOf(config, world), io);
    case "imessage_self":
      return imessagePhone(needed(config, "imessageSelf", "The iMessage self-chat"), io, chatDbOf(config));
    case "twilio":
      return twilioPhone(twilioOf(config), io);
  }
}

/** Throws a UsageError when the owner's channel lacks a setting. */
export function channelsFrom(config: Config, world: World, io: Io) {
  const telegram = hasTelegram(config) && telegramOf(config, world);
  const chats = [
    telegram && telegramChats(telegram, io),
    hasTwilio(config) && twilioChats(twilioOf(config), io),
    Boolean(config.imessageSelf ?? config.imessage) && imessageChats(config.imessageSelf, io, chatDbOf(config)),
  ];
  return {
    phone: phoneFrom(config, world, io),
    chats: chats.filter((transport) => transport !== false),
    listeners: telegram ? [telegramListener(telegram, io)] : [],
  };
}

/** What checks a request that comes with no token. */
export const inboundOf = (config: Config, world: World) => ({
  publicUrl: config.publicUrl,
  buttons: buttonsOf(config, world),
  twilio: hasTwilio(config) ? twilioOf(config) : undefined,
});

export const channelSettings = ({ ownerChannel, silentNotes }: Config) => ({
  // A text always buzzes.
  silentNotes: silentNotes === "on" && (ownerChannel === "ntfy" || ownerChannel === "telegram"),
});
