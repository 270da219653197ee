import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { calendarAccountAt, isSafeForTokens, MICROSOFT_ISSUER, mailAccountAt } from "../accounts.ts";
import { commaList, jsonOrText, oneOf, type Topic, wholeNumber } from "../setting.ts";

/** A password may hold a comma or a space, so only the start of another address ends one. */
const addresses = <Account>(accountAt: (address: string) => Account) => ({
  schema: z.array(z.string().transform(accountAt)).default([]),
  fromText: (text: string) =>
    text.startsWith("[") ? jsonOrText(text) : text.split(/(?:\s*,\s*|\s+)(?=(?:imap|http|webcal)s?:\/\/)/i),
  secret: true as const,
});

/** Saved whole, since the daemon runs in another folder than the command that sets it. */
const wholePath = (text: string): string => resolve(text.replace(/^~(?=$|\/)/, () => homedir()));
export const path = { schema: z.string().optional(), fromText: wholePath };

const dateOrders = oneOf(["day-first", "month-first"]);

export const SOURCES = {
  imapUrl: {
    env: ["INSULA_IMAP_URL"],
    about: "The mail accounts to listen to, with commas between them.",
    expects: "imaps://user:password@host",
    ...addresses(mailAccountAt),
  },
  microsoftClientId: {
    env: ["INSULA_MICROSOFT_CLIENT_ID"],
    about: "The app, of your own registering, through which you sign in to Outlook.com or Microsoft 365.",
    expects: "the app's Application (client) ID, like 00001111-aaaa-2222-bbbb-3333cccc4444",
    schema: z.guid().optional(),
  },
  microsoftIssuer: {
    env: ["INSULA_MICROSOFT_ISSUER"],
    about: "Where that sign-in is made. For an app of one organisation, put its tenant ID in place of `common`.",
    expects: "an address that starts with https://",
    schema: z.string().refine(isSafeForTokens),
    fallback: MICROSOFT_ISSUER,
  },
  calendarUrl: {
    env: ["INSULA_CALENDAR_URL"],
    about: "The CalDAV accounts and .ics subscriptions to follow, with commas between them.",
    expects: "https://user:password@host, or the address of an .ics file",
    ...addresses(calendarAccountAt),
  },
  imessage: {
    env: ["INSULA_IMESSAGE"],
    about: "`on` to listen to Messages on this Mac, or the path of a chat.db.",
    expects: "on, off or the path of a chat.db",
    schema: z
      .string()
      .transform((given) =>
        given === "off" ? undefined : wholePath(given === "on" ? "~/Library/Messages/chat.db" : given),
      )
      .optional(),
    fromText: (text: string) => (/^(on|off)$/i.test(text) ? text.toLowerCase() : wholePath(text)),
  },
  beeperToken: {
    env: ["INSULA_BEEPER_TOKEN"],
    about: "An access token from Beeper Desktop. With it, Insula listens to every chat that Beeper carries.",
    expects: "the token as Beeper shows it, with no spaces",
    schema: z
      .string()
      .regex(/^[!-~]+$/)
      .optional(),
    secret: true,
  },
  beeperUrl: {
    env: ["INSULA_BEEPER_URL"],
    about: "Where Beeper Desktop's API answers.",
    expects: "an address that starts with https://, or with http:// on this machine",
    schema: z.string().refine(isSafeForTokens),
    fallback: "http://localhost:23373",
  },
  beeperReplies: {
    env: ["INSULA_BEEPER_REPLIES"],
    about: "`on` lets Insula write in those chats. Otherwise it only reads.",
    ...oneOf(["on", "off"]),
    fallback: "off",
  },
  watchFolder: {
    env: ["INSULA_WATCH_FOLDER"],
    about: "A folder whose exports are read as they appear or change.",
    expects: "a folder's path",
    ...path,
  },
  dateOrder: {
    env: ["INSULA_DATE_ORDER"],
    about: "How to read 3/4 in a chat export that does not show it: `day-first` or `month-first`.",
    ...dateOrders,
    schema: dateOrders.schema.optional(),
  },
  contacts: {
    env: ["INSULA_CONTACTS"],
    about: "A vCard file, by which one person's numbers and addresses are known as theirs.",
    expects: "the path of a .vcf file",
    ...path,
  },
  listen: {
    env: ["INSULA_LISTEN"],
    about: "`when-noticing` reads no source while proactivity is off. The app sets that during set-up.",
    ...oneOf(["always", "when-noticing"]),
    fallback: "always",
  },
  keepDays: {
    env: ["INSULA_KEEP_DAYS"],
    about: "How long a message is kept, from when it was written.",
    ...wholeNumber(1, 36500),
    fallback: "90",
  },
  leaveOut: {
    env: ["INSULA_LEAVE_OUT"],
    about: "Senders and chats that are never stored: addresses, numbers, names, or `@example.com` for a domain.",
    ...commaList,
  },
} satisfies Topic;
