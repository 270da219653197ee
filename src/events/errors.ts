/** The caller can mend this. The message names the cause and the remedy, and holds no message text. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** What was asked no longer fits how things stand. The message says how they do. */
export class Conflict extends UsageError {}

/** The store cannot be reached just now. The same call may be made again. */
export class Unavailable extends Error {
  override name = "Unavailable";
}

export const describe = (error: unknown): string => (error instanceof Error ? error.message : String(error));
