// `readers` owns the way from bytes to events, one format at a time. It may read files, and a PDF in a child process.
// It opens no connection, and knows nothing of the mind or its store.
import { stampedLine } from "./chats/whatsapp-stamp.ts";
import type { Reader } from "./input.ts";
import { looksLikeMail, looksLikeMbox } from "./mail/shapes.ts";

interface Format {
  /** `head` is the start of the file as text, without leading blanks. */
  fits(head: string): boolean;
  /** A format's libraries load only once it is met. */
  load(): Promise<Reader>;
}

const TELEGRAM_KEY = /"(?:(?:personal_information|chats|left_chats)"\s*:\s*\{|messages"\s*:\s*\[)|^\{\s*"about"\s*:/;

/** The first that fits reads the file. Formats that open with a fixed mark come before those that are searched for. */
const FORMATS: Format[] = [
  {
    fits: (head) => head.startsWith("SQLite format 3\0"),
    load: async () => (await import("./chats/imessage-file.ts")).readChatDb,
  },
  { fits: looksLikeMbox, load: async () => (await import("./mail/mbox.ts")).readMbox },
  { fits: looksLikeMail, load: async () => (await import("./mail/mail-file.ts")).readMailFile },
  {
    fits: (head) => /^[ \t]*BEGIN:V(?:CALENDAR|EVENT)\b/im.test(head.slice(0, 500)),
    load: async () => (await import("./calendar/calendar.ts")).readCalendarFile,
  },
  {
    fits: (head) => head.startsWith("<") && /<smses\b/.test(head),
    load: async () => (await import("./chats/sms-backup.ts")).readSmsBackup,
  },
  {
    fits: (head) => /^\[\s*\{/.test(head) && /"(?:at|thread)"\s*:/.test(head),
    load: async () => (await import("./json-lines.ts")).readJsonArray,
  },
  {
    fits: (head) => !head.startsWith("{") && head.split(/[\r\n]+/, 10).some((line) => stampedLine(line)),
    load: async () => (await import("./chats/whatsapp.ts")).readWhatsApp,
  },
  {
    fits: (head) => /^[ \t]*\{.*"(?:at|thread)"\s*:/m.test(head),
    load: async () => (await import("./json-lines.ts")).readJsonLines,
  },
  {
    fits: (head) => head.startsWith("{") && TELEGRAM_KEY.test(head),
    load: async () => (await import("./chats/telegram.ts")).readTelegram,
  },
  {
    // A first event so long, or so broken, that its time is not in sight.
    fits: (head) => /^\{ ?"(?:type|id|text)" ?:/.test(head),
    load: async () => (await import("./json-lines.ts")).readJsonLines,
  },
];

export const readerFor = (head: string): Promise<Reader> | undefined => FORMATS.find(({ fits }) => fits(head))?.load();
