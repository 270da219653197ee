import type { z } from "zod";
import { UsageError } from "../../events/errors.ts";

/** Parses what an owner wrote, or throws a UsageError that names the first wrong field after `where`. */
export function parsedSetting<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
  where: string,
): z.output<Schema> {
  const parsed = schema.safeParse(data, { error: ({ input }) => (input === undefined ? "it is missing" : undefined) });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new UsageError(`${[where, ...(issue?.path ?? [])].join(".")} is wrong: ${issue?.message}`);
}
