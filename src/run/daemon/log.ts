import { UsageError } from "../../events/errors.ts";
import type { MindEvent } from "../../mind/mind.ts";

type LogMethod = (fields: object, message: string) => void;

/** Fields hold ids, counts and our own words: never a message's text, an address or a token. */
export interface Log {
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

export const silentLog: Log = { info() {}, warn() {}, error() {} };

/** One JSON object a line, on standard error. */
export async function jsonLog(): Promise<Log> {
  const { pino, stdTimeFunctions } = (await import("pino")).default;
  const options = {
    base: null,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
  };
  // A line that finds the disk full is lost, and must not take the daemon with it.
  process.stderr.on("error", () => {});
  const logger = pino(options, process.stderr);
  return { info: logger.info.bind(logger), warn: logger.warn.bind(logger), error: logger.error.bind(logger) };
}

/** An error, fit for a log. Parsers quote their input in theirs, so those keep only their name and their stack. */
export function loggable(error: unknown): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const safe = error instanceof UsageError || ["Error", "TypeError", "SqliteError", "Unavailable"].includes(error.name);
  const frames = error.stack?.replace(error.message, "").split("\n").slice(1, 7);
  return {
    name: error.name,
    code: Object(error).code,
    message: safe ? error.message : undefined,
    stack: frames?.map((frame) => frame.trim()),
  };
}

export const DISK_IS_FULL =
  "The disk is full, so nothing can be stored. Free some space, and Insula goes on by itself.";

/** Why some work failed, for whoever asked for it. The log may be on the same disk, so the store's faults are named. */
export function causeInWords(error: unknown): string {
  const code = String(Object(error).code);
  if (code === "SQLITE_FULL") return DISK_IS_FULL;
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return 'The store is damaged. Stop Insula, and run "insula restore".';
  if (/^SQLITE_(IOERR|READONLY)/.test(code)) return "The disk failed. Check its free space and the home's permissions.";
  return "Its log says why.";
}

/** A word's text and subject stay out of the log. */
export const logFieldsOf = ({ at: _, ...mindEvent }: MindEvent): object =>
  mindEvent.type === "word"
    ? { type: "word", id: mindEvent.word.id, origin: mindEvent.word.origin, via: mindEvent.word.via }
    : mindEvent;
