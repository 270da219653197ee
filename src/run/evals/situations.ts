import { readFile } from "node:fs/promises";
import { z } from "zod";
import { describe, UsageError } from "../../events/errors.ts";
import { instant, parseEvent } from "../../events/event.ts";
import { timeZoneNamed } from "../../events/time.ts";
import { KINDS } from "../../noticing/noticing.ts";

const expected = z.object({
  kinds: z.array(z.enum(KINDS)).min(1),
  sources: z.array(z.string()).min(1),
  via: z.enum(["note", "push", "any"]),
  after: instant.optional(),
  before: instant,
});

const situation = z.object({
  name: z.string(),
  owner: z.array(z.string()).min(1),
  timeZone: z.string().transform((zone) => timeZoneNamed(zone, "timeZone")),
  until: instant,
  events: z.array(z.unknown().transform(parseEvent)),
  expect: z.array(expected),
  tolerate: z.array(z.string()).default([]),
  neverShow: z.array(z.string()).default([]),
});

/** A short, invented stretch of someone's life, with the right outcome. */
export type Situation = z.output<typeof situation>;
export type Expected = z.output<typeof expected>;

export async function situationsIn(file: string): Promise<Situation[]> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw new UsageError(`Cannot read ${file} (${describe(cause)}). Name a file with one situation a line.`, { cause });
  });
  const lines = new TextDecoder().decode(bytes).split("\n");
  const situations = lines.flatMap((line, index) => {
    try {
      return line.trim() === "" ? [] : situation.parse(JSON.parse(line));
    } catch (cause) {
      const problem =
        cause instanceof z.ZodError
          ? z.prettifyError(cause).replace(/\s+/g, " ")
          : cause instanceof SyntaxError
            ? "it is not JSON"
            : describe(cause);
      throw new UsageError(`${file}, line ${index + 1}, is not a situation: ${problem}`, { cause });
    }
  });
  if (situations.length === 0) throw new UsageError(`${file} holds no situations. Write one a line.`);
  return situations;
}
