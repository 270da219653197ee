import type { Reader } from "./input.ts";
import { looksLikeMail, looksLikeMbox } from "./mail/shapes.ts";

interface Format {
  /** `head` is the start of the file as text, without leading blanks. */
  fits(head: string): boolean;
  /** A format's libraries load only once it is met. */
  load(): Promise<Reader>;
}

/** The first that fits reads the file. */
const FORMATS: Format[] = [
  { fits: looksLikeMbox, load: async () => (await import("./mail/mbox.ts")).readMbox },
  { fits: looksLikeMail, load: async () => (await import("./mail/mail-file.ts")).readMailFile },
  {
    fits: (head) => /^[ \t]*\{.*"(?:at|thread|source)"\s*:/m.test(head),
    load: async () => (await import("./json-lines.ts")).readJsonLines,
  },
];

export const readerFor = (head: string): Promise<Reader> | undefined => FORMATS.find(({ fits }) => fits(head))?.load();
