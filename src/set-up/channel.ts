import { whoIsBot } from "../channels/telegram/api.ts";
import { whoStarts } from "../channels/telegram/pair.ts";
import { TEST_PUSH } from "../channels/test-push.ts";
import { registrationWarning } from "../channels/twilio.ts";
import { UsageError } from "../events/errors.ts";
import { botOf, isHttps, phoneFrom } from "../run/daemon/channel-edges.ts";
import { findProgram } from "../wire/program.ts";
import type { Changes, Choices, Interview } from "./interview.ts";

// 96 bits: nobody will guess it, and it can still be typed.
const newCode = (ask: Interview) => ask.world.newSecret().slice(0, 24);

/** No change where the address is not the owner's to set, as in a fleet. */
async function publicUrl(ask: Interview, needs: string): Promise<{ publicUrl?: string }> {
  if (!ask.backend.maySet("publicUrl")) return {};
  const given = await ask.setting("publicUrl", {
    flag: "public-url",
    message: `${needs} need a web address for this machine. Leave it empty to go without.`,
    otherwise: ask.config().publicUrl ?? "",
  });
  return { publicUrl: given || undefined };
}

async function ntfy(ask: Interview): Promise<Changes> {
  const saved = ask.config().ntfyUrl;
  const given = await ask.setting("ntfyUrl", {
    flag: "ntfy-url",
    message: `The server and topic. Leave it empty for ${saved ? "the saved one" : "a new secret topic on ntfy.sh"}.`,
    about: "A push's text passes through the ntfy server, and anyone who knows the topic can read it.",
    otherwise: "",
  });
  const ntfyUrl = given || saved || `https://ntfy.sh/insula-${newCode(ask)}`;
  const changes = { ntfyUrl, ...(await publicUrl(ask, "Buttons")) };
  if (!ask.live && (given || saved)) return changes;
  const { origin, pathname } = new URL(ntfyUrl);
  ask.tell("Install the ntfy app on your phone, and subscribe to this topic. The code opens it.");
  ask.showCode(origin + pathname);
  await ask.choose(undefined, "Once you have subscribed:", { go: ["Send a test push"] }, "go");
  return changes;
}

async function telegram(ask: Interview): Promise<Changes> {
  const telegramToken = await ask.setting("telegramToken", {
    flag: "telegram-token",
    message: "The bot's token",
    about: "In Telegram, send /newbot to @BotFather. It answers with a token.",
    secret: true,
  });
  const bot = botOf(ask.config({ telegramToken }));
  const me = await ask.while("Asking Telegram", () => whoIsBot(bot, ask.io));
  if (me.status !== "sent") throw new UsageError(`The bot cannot be used (${me.detail}).`);
  const saved = ask.config();
  // A running daemon is reading that bot, and would take the Start for itself.
  if (saved.telegramToken === bot.token && saved.telegramOwner && !ask.has("telegram-owner")) return {};
  if (ask.has("telegram-owner") || !ask.live)
    return {
      telegramToken,
      telegramOwner: await ask.setting("telegramOwner", { flag: "telegram-owner", message: "Your account" }),
    };

  const code = newCode(ask);
  ask.tell("Open this on your phone and press Start, so that the bot knows which account is yours.");
  ask.showCode(`https://t.me/${me.result.username}?start=${code}`);
  const { id, name } = await ask.while("Waiting for Start", () => whoStarts(bot, ask.io, code));
  ask.good(`The bot now listens to ${name}.`);
  return { telegramToken, telegramOwner: id };
}

async function imessage(ask: Interview): Promise<Changes> {
  const { imessageSelf: otherwise, imessage: listens } = ask.config();
  const imessageSelf = await ask.setting("imessageSelf", {
    flag: "imessage-self",
    message: "Your own number or Apple ID",
    otherwise,
  });
  if (!listens) ask.warn("Insula does not listen to Messages, so it will not hear your replies.");
  ask.tell("macOS will ask whether Insula may use Messages.");
  return { imessageSelf };
}

async function twilio(ask: Interview): Promise<Changes> {
  const saved = ask.config();
  const changes = {
    twilioSid: await ask.setting("twilioSid", {
      flag: "twilio-sid",
      message: "The Account SID",
      otherwise: saved.twilioSid,
    }),
    twilioToken: await ask.setting("twilioToken", { flag: "twilio-token", message: "Its auth token", secret: true }),
    twilioFrom: await ask.setting("twilioFrom", {
      flag: "twilio-from",
      message: "Insula's Twilio number",
      otherwise: saved.twilioFrom,
    }),
    twilioTo: await ask.setting("twilioTo", {
      flag: "twilio-to",
      message: "Your mobile number",
      otherwise: saved.twilioTo,
    }),
    ...(await publicUrl(ask, "Your replies")),
  };
  const { publicUrl: url, twilioTo: to = "" } = ask.config(changes);
  const warning = registrationWarning({ to });
  if (warning) ask.warn(warning);
  if (url) ask.tell(`In Twilio's console, set that number's messaging webhook to ${url.replace(/\/+$/, "")}/twilio`);
  return changes;
}

/** False when the owner takes ntfy instead. There is nothing to test until a device has subscribed. */
async function webPush(ask: Interview): Promise<boolean> {
  const address = await publicUrl(ask, "Notifications");
  if (isHttps(ask.config(address).publicUrl)) {
    await ask.save({ ownerChannel: undefined, ...address });
    if (ask.place === "terminal")
      ask.good('Once Insula runs, sign your phone in with "insula open", and turn on Notifications under Settings.');
    return true;
  }
  const why =
    "The app's notifications need a public URL that starts with https://. " +
    `"tailscale serve --bg ${ask.config().port}" gives one, and so does Caddy: see docs/channels.md.`;
  if (!ask.live) throw new UsageError(`${why} Give it as --public-url, or use --channel ntfy, which needs none.`);
  ask.warn(why);
  if (await ask.confirm(undefined, "Use ntfy instead? It needs no address.", true)) return false;
  throw new UsageError("Until a channel is set, a push waits on Today.");
}

/** Where the channel can send with no buzz, since someone who never opens the app would otherwise see no note. */
async function silentNotes(ask: Interview): Promise<void> {
  const { ownerChannel, ntfyUrl = "" } = ask.config();
  if (ownerChannel !== "ntfy" && ownerChannel !== "telegram") return;
  const readers =
    ownerChannel === "ntfy"
      ? `whoever runs ${new URL(ntfyUrl).host}, and anyone who knows the topic`
      : "Telegram, and anyone who is signed in to your account there";
  ask.tell(
    "Most of what Insula says is a note, which waits in the app. Notes can go to your phone too, with no buzz. " +
      `They quote your messages, and can then be read by ${readers}. One about health or money only says that it is there.`,
  );
  const wasDeclined = ask.isSet("silentNotes") && ask.config().silentNotes === "off";
  const wanted = await ask.confirm("silent-notes", "Send notes to your phone?", !wasDeclined);
  await ask.save({ silentNotes: wanted ? "on" : "off" });
}

const onlyIf = <Choice extends string>(holds: boolean, choices: Choices<Choice>) =>
  (holds ? choices : {}) as Choices<Choice>;

const hasMessages = ({ backend, io }: Interview) =>
  backend.maySet("imessageSelf") && findProgram("osascript", io.env) !== undefined;

const SET_UPS = { ntfy, telegram, imessage_self: imessage, twilio };

export async function tryPhone(ask: Interview, changes: Changes): Promise<void> {
  const phone = phoneFrom(ask.config(changes), ask.world, ask.io);
  const sent = await ask.while("Sending a test", async () => phone?.push(TEST_PUSH));
  if (sent?.status !== "sent") throw new UsageError(`The test was not sent (${sent?.detail}).`);
}

export async function channel(ask: Interview): Promise<void> {
  const { ownerChannel: now, publicUrl: url } = ask.config();
  const inApp = ask.place === "app";
  const named = await ask.choose(
    "channel",
    "How should Insula reach you when something cannot wait?",
    {
      ...onlyIf(now !== "push", { keep: [`As now, by ${now}`] }),
      push: ["Insula's own app", isHttps(url) ? "Web Push" : "Web Push; needs an HTTPS address, which is not set yet"],
      ntfy: ["ntfy", "a free app, with no account"],
      telegram: ["Telegram", "a bot of your own, with buttons, that you can talk to"],
      ...onlyIf(!inApp || hasMessages(ask), { imessage_self: ["iMessage", "in your chat with yourself; needs a Mac"] }),
      twilio: ["Text message", "from a Twilio number that you pay for"],
      ...onlyIf(!inApp, { none: ["Not now", "everything waits on Today"] }),
    },
    "keep",
  );
  if (named === "keep") return ask.live || ask.has("silent-notes") ? silentNotes(ask) : undefined;
  if (named === "none") return ask.save({ ownerChannel: undefined });
  if (named === "push" && (await webPush(ask))) return;
  const chosen = named === "push" ? "ntfy" : named;

  const changes = { ...(await SET_UPS[chosen](ask)), ownerChannel: chosen };
  await tryPhone(ask, changes);
  await ask.save(changes);
  ask.good("A test is on its way to your phone.");
  if (!(await ask.confirm(undefined, "Did it arrive?", true)))
    throw new UsageError(
      "It was accepted, so look at the phone: is the app allowed to notify you, and is Do Not Disturb off?",
    );
  await silentNotes(ask);
}
