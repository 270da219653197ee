import { z } from "zod";
import { commaList, oneOf, type Topic } from "../setting.ts";

const CHANNEL_NAMES = ["push", "ntfy", "telegram", "imessage_self", "twilio"] as const;

const web = z.url({ protocol: /^https?$/, abort: true });
const namesTopic = (url: string) => /\/[-\w]{1,64}\/?$/.test(new URL(url).pathname);
const baseAddress = { expects: "an address that starts with http:// or https://", schema: web };

const DIALLED = /^\+[1-9]\d{6,14}$/;
/** People write numbers with spaces and brackets, and a copy from a contact card brings invisible marks. */
const dialled = (text: string) => (text.includes("@") ? text.toLowerCase() : text.replace(/[\s().\p{Pd}\p{Cf}]/gu, ""));
const phoneNumber = {
  expects: "a number with its country code, like +15555550123",
  schema: z.string().regex(DIALLED).optional(),
  fromText: dialled,
};

export const CHANNELS = {
  ownerChannel: {
    env: ["INSULA_OWNER_CHANNEL", "EDWARD_OWNER_CHANNEL"],
    about: "How a push reaches the owner: `push`, `ntfy`, `telegram`, `imessage_self` or `twilio`.",
    ...oneOf(CHANNEL_NAMES),
    fromText: (text: string) => text.toLowerCase().replace(/^edward_number$/, "twilio"),
    fallback: "push",
  },
  silentNotes: {
    env: ["INSULA_SILENT_NOTES"],
    about: "`on` also sends each note to ntfy or Telegram, with no buzz. `insula init` offers it.",
    ...oneOf(["off", "on"]),
    fallback: "off",
  },
  pushServices: {
    env: ["INSULA_PUSH_SERVICES"],
    about: "Push services that a browser may subscribe at, besides Google's, Mozilla's, Apple's and Microsoft's.",
    ...commaList,
    expects: "addresses with commas between them, like https://push.example.com",
    schema: z.array(web).default([]),
  },
  ntfyUrl: {
    env: ["INSULA_NTFY_URL"],
    about: "The ntfy server and topic. Whoever knows an open topic can read it.",
    expects: "a server and a topic, like https://ntfy.example.com/my-topic",
    schema: web.refine(namesTopic).optional(),
    secret: true,
  },
  telegramToken: {
    env: ["INSULA_TELEGRAM_TOKEN"],
    about: "The bot's token, from @BotFather.",
    expects: "the whole token from @BotFather: digits, a colon, then letters",
    schema: z
      .string()
      .regex(/^\d+:[-\w]+$/)
      .optional(),
    secret: true,
  },
  telegramOwner: {
    env: ["INSULA_TELEGRAM_OWNER"],
    about: "The number of the owner's Telegram account. `insula init` finds it.",
    expects: "an account's number, not its @name. insula init finds it",
    schema: z.coerce.number().int().positive().optional(),
  },
  telegramUrl: {
    env: ["INSULA_TELEGRAM_URL"],
    about: "Where the Bot API is.",
    ...baseAddress,
    fallback: "https://api.telegram.org",
  },
  imessageSelf: {
    env: ["INSULA_IMESSAGE_SELF"],
    about: "The owner's own number or Apple ID, whose chat with themselves Insula uses.",
    expects: "an Apple ID, or a number with its country code like +15555550123",
    schema: z.union([z.email(), z.string().regex(DIALLED)]).optional(),
    fromText: dialled,
  },
  twilioSid: {
    env: ["INSULA_TWILIO_SID"],
    about: "The Twilio account's SID.",
    expects: "the Account SID: AC and 32 more characters",
    schema: z
      .string()
      .regex(/^AC[\da-f]{32}$/i)
      .optional(),
  },
  twilioToken: {
    env: ["INSULA_TWILIO_TOKEN"],
    about: "Its auth token, which also checks inbound texts.",
    expects: "the account's auth token",
    schema: z.string().regex(/^\w+$/).optional(),
    secret: true,
  },
  twilioFrom: { env: ["INSULA_TWILIO_FROM"], about: "Insula's own Twilio number.", ...phoneNumber },
  twilioTo: { env: ["INSULA_TWILIO_TO"], about: "The owner's mobile number.", ...phoneNumber },
  twilioUrl: {
    env: ["INSULA_TWILIO_URL"],
    about: "Where Twilio's API is.",
    ...baseAddress,
    fallback: "https://api.twilio.com",
  },
} satisfies Topic;
