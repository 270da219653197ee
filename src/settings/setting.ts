import { z } from "zod";

/** One thing that an owner can set. Its name is its key in its topic. */
export interface Setting<Value = unknown> {
  /** Its variable, then any other names that are read too. */
  env: readonly [string, ...string[]];
  /** A sentence or two for `insula config` and the docs. */
  about: string;
  /** Completes "Set it to …". */
  expects: string;
  /** Checks the value as the file holds it. It gets undefined when nothing is set, and may throw a UsageError. */
  schema: z.ZodType<Value>;
  /** The default, as an owner would type it. A function's is worked out on the machine that runs. */
  fallback?: string | (() => string);
  /** Turns text from the environment or the command line into what the file would hold. */
  fromText?: (text: string) => unknown;
  /** Kept apart in a file that only the user can read, and never printed. */
  secret?: true;
  /** A running daemon keeps the value that it started with. */
  needsRestart?: true;
}

export type Topic = Record<string, Setting>;

/** Text that is not JSON stays text, for the schema to refuse or take. */
export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const wholeNumber = (least: number, most: number) => ({
  expects: `a whole number from ${least} to ${most}`,
  schema: z.int().min(least).max(most),
  fromText: jsonOrText,
});

export const oneOf = <const Words extends readonly [string, ...string[]]>(words: Words) => ({
  expects: `one of ${words.join(", ")}`,
  schema: z.enum(words),
  fromText: (text: string) => text.toLowerCase(),
});

export const commaList = {
  expects: "a list with commas between its parts",
  schema: z.array(z.string().trim().min(1)).default([]),
  fromText: (text: string) => text.split(",").flatMap((part) => part.trim() || []),
};

export const webAddress = {
  expects: "an address that starts with http:// or https://",
  schema: z.url({ protocol: /^https?$/ }).optional(),
};
