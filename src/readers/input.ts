import { UsageError } from "../events/errors.ts";
import type { ReadOptions, ReadResult } from "./result.ts";

/** A file, a pipe or an entry of an archive. */
export interface InputFile {
  /** What messages call it. */
  name: string;
  /** Where it is on disk, for the formats that cannot be streamed. An archive's entry has none. */
  path?: string;
  /** All of its bytes. They can be read once. */
  chunks: AsyncIterable<Buffer>;
}

/** The file is something else, such as a photo or an index. That is an error only if it was asked for by name. */
export class UnknownFormat extends UsageError {
  constructor(name: string, cause = "is not in a format that Insula reads") {
    super(
      `${name} ${cause}. Give it mail (mbox, .eml, Maildir), a WhatsApp export, Telegram's result.json, ` +
        "an SMS Backup & Restore file, iMessage's chat.db, an .ics calendar, or events as JSON Lines.",
    );
  }
}

/** Throws when the file as a whole cannot be read. */
export type Reader = (input: InputFile, options: ReadOptions) => AsyncGenerator<ReadResult>;

export async function* textPieces({ chunks }: InputFile): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

export async function wholeText(input: InputFile): Promise<string> {
  let text = "";
  for await (const piece of textPieces(input)) text += piece;
  return text;
}

/** Lines without their endings. No more than about `longest` characters of one are held or given. */
export async function* linesOf(input: InputFile, longest: number): AsyncGenerator<string> {
  let open = "";
  let afterReturn = false;
  for await (const piece of textPieces(input)) {
    const [first = "", ...rest] = (afterReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n|\r|\n/);
    afterReturn = piece.endsWith("\r");
    if (open.length <= longest) open += first;
    for (const line of rest) {
      yield open;
      open = line;
    }
  }
  if (open) yield open;
}
