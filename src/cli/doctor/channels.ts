import { tryNtfy } from "../../channels/ntfy.ts";
import { webhookOf, whoIsBot } from "../../channels/telegram/api.ts";
import { tryTwilio } from "../../channels/twilio.ts";
import { counted } from "../../events/counted.ts";
import { ioOf } from "../../run/daemon/agent-edges.ts";
import { botOf, hasTwilio, isHttps, phoneFrom, twilioOf } from "../../run/daemon/channel-edges.ts";
import { realWorld } from "../../run/real-world.ts";
import type { Config } from "../../settings/all.ts";
import { findProgram } from "../../wire/program.ts";
import { callDaemon, isRunning } from "../client.ts";
import type { Check, Diagnosis } from "./check.ts";

type Found = Omit<Diagnosis, "about">;

const ok = (says: string): Found => ({ verdict: "ok", says });
const warn = (says: string): Found => ({ verdict: "warn", says });
const fail = (says: string): Found => ({ verdict: "fail", says });

const WAITS = "Nothing reaches your phone, so a push is left on Today.";
const SET_UP = "Run: insula init --only channel";

async function webPush({ ownerChannel, publicUrl }: Config): Promise<Found[]> {
  if (ownerChannel !== "push") return [];
  if (!isHttps(publicUrl)) {
    const cause = `Web Push needs HTTPS, and publicUrl ${publicUrl ? "is plain HTTP" : "is not set"}.`;
    return [warn(`${WAITS} ${cause} Tailscale or Caddy gives it, and ntfy needs none. ${SET_UP}`)];
  }
  if (!(await isRunning())) return [warn("Web Push is set. Start Insula to see whether a device has turned it on.")];
  const { devices } = await callDaemon<{ devices: number }>("GET", "/api/push");
  if (devices > 0) return [ok(`Web Push has ${counted(devices, "device")}. The app's Settings can send a test.`)];
  return [warn(`${WAITS} Sign it in with "insula open", and turn on Notifications under Settings.`)];
}

async function ntfy({ ownerChannel, ntfyUrl, publicUrl }: Config): Promise<Found[]> {
  if (!ntfyUrl) return [];
  if (ownerChannel !== "ntfy") return [warn("ntfyUrl is set but not used. Run: insula config set ownerChannel ntfy")];
  const tried = await tryNtfy(ntfyUrl, ioOf(realWorld));
  if (tried.status !== "sent") return [fail(`ntfy cannot be used (${tried.detail}). Check ntfyUrl and the server.`)];
  const buttons = publicUrl ? "" : " Pushes get buttons once publicUrl says where your phone reaches Insula.";
  return [ok(`ntfy answers at ${new URL(ntfyUrl).host}.${buttons}`)];
}

async function telegram(config: Config): Promise<Found[]> {
  if (!config.telegramToken) return [];
  const [bot, io] = [botOf(config), ioOf(realWorld)];
  const [me, webhook] = await Promise.all([whoIsBot(bot, io), webhookOf(bot, io)]);
  if (me.status !== "sent") return [fail(`The Telegram bot cannot be used (${me.detail}).`)];
  if (webhook.status === "sent" && webhook.result.url)
    return [fail("The Telegram bot has a webhook, so Insula cannot read it. Give Insula a bot of its own.")];
  if (!config.telegramOwner) return [fail(`The Telegram bot does not know which account is yours. ${SET_UP}`)];
  const groups = me.result.can_read_all_group_messages
    ? ""
    : " To let it read groups, send /setprivacy to @BotFather, choose Disable, and add it to them again.";
  return [ok(`Telegram knows the bot @${me.result.username}.${groups}`)];
}

async function twilio(config: Config): Promise<Found[]> {
  if (!hasTwilio(config)) return config.twilioSid ? [warn(`Twilio lacks some of its settings. ${SET_UP}`)] : [];
  const tried = await tryTwilio(twilioOf(config), ioOf(realWorld));
  if (tried.status !== "sent") return [fail(`Twilio cannot be used (${tried.detail}).`)];
  return config.publicUrl
    ? [ok(`Twilio takes the login. Its number's webhook must be ${config.publicUrl.replace(/\/+$/, "")}/twilio.`)]
    : [warn("Twilio takes the login, but your replies cannot arrive. Set publicUrl to where Twilio reaches Insula.")];
}

/** Only a send would show whether macOS allows it, and doctor sends nothing. */
async function imessage({ imessageSelf }: Config): Promise<Found[]> {
  if (!imessageSelf) return [];
  return findProgram("osascript", process.env)
    ? [ok("osascript is there for iMessage. To try a send, run: insula init --only channel")]
    : [fail("iMessage needs osascript, which only a Mac has. Choose another channel.")];
}

/** Web Push is the channel until another is chosen, and reaches nobody until a device turns it on. */
export const lacksChannel = async (config: Config): Promise<boolean> =>
  (await webPush(config)).some(({ says }) => says.startsWith(WAITS));

export const channels: Check = {
  about: "Channel",
  async run(config) {
    // This throws when the owner's channel lacks a setting.
    phoneFrom(config, realWorld, ioOf(realWorld));
    return (await Promise.all([webPush, ntfy, telegram, twilio, imessage].map((check) => check(config)))).flat();
  },
};
