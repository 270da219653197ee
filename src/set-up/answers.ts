/** A whole set-up, in order. */
export const USUAL_STEPS = [
  "owner",
  "mail",
  "calendar",
  "messages",
  "beeper",
  "channel",
  "model",
  "service",
  "noticing",
] as const;

/** The rest are done only by name. */
export const STEPS = [...USUAL_STEPS, "folders", "watch-folder", "contacts"] as const;

/** Those that the app has too. The service runs commands, so it is the terminal's own. */
export type Step = Exclude<(typeof STEPS)[number], "service">;

/** Each answer's flag, and what it takes. */
export const ANSWERS = {
  name: "what people call you, and other names after commas",
  addresses: "your mail addresses and phone numbers, with commas between them",
  tz: "your time zone",
  mail: "the address of the mailbox to listen to",
  "mail-server": "its IMAP server, where that is not known: HOST, HOST:PORT or imap://HOST",
  "mail-user": "its user name, where that is not the address",
  "mail-password": "its password or app password",
  "microsoft-client-id": "for Outlook.com or Microsoft 365, the id of the app that you registered",
  "skip-folders": "its folders to leave out, with commas between them",
  calendar: "the address of an .ics file or a CalDAV server",
  "calendar-user": "the CalDAV user name",
  "calendar-password": "the CalDAV password",
  imessage: "yes or no: listen to Messages on this Mac",
  "beeper-token": "an access token from Beeper Desktop",
  "beeper-url": "where its API answers, if not on this machine",
  "beeper-replies": "yes or no: let Insula write in Beeper's chats (default: no)",
  "watch-folder": "a folder whose exports are read",
  contacts: "the path of a .vcf file",
  channel: "push, ntfy, telegram, imessage_self, twilio or none",
  "silent-notes": "yes or no: send notes to ntfy or Telegram too, with no buzz (default: yes)",
  "ntfy-url": "the ntfy server and topic (default: a new topic on ntfy.sh)",
  "public-url": "where your phone reaches this machine, for Web Push, buttons and texts",
  "telegram-token": "the bot's token, from @BotFather",
  "telegram-owner": "the number of your Telegram account (default: found when you press Start)",
  "imessage-self": "your own number or Apple ID",
  "twilio-sid": "the Twilio account's SID",
  "twilio-token": "its auth token",
  "twilio-from": "Insula's Twilio number",
  "twilio-to": "your mobile number",
  provider: "the model's: none, anthropic, openai, google, openrouter, ollama, llama.cpp or openai-compatible",
  model: "the model's name",
  "model-url": "its server's address",
  "model-key": "its key",
  "model-price": "dollars per million tokens as IN/OUT, where no price is known",
  "model-notices": "yes or no: ask a model for a second opinion on doubtful messages",
  service: "yes or no: run now and at every login",
  replay: "yes or no: show what would have been said of the last two weeks",
  proactivity: "shadow, notice or off",
};

export type Flag = keyof typeof ANSWERS;
export type Answers = Partial<Record<Flag, string>>;
