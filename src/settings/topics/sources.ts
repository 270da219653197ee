import { homedir } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { calendarAccountAt, mailAccountAt } from "../accounts.ts";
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
