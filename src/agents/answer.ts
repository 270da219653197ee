import { z } from "zod";
import { OUTCOMES } from "../events/event.ts";
import { jsonIn } from "../wire/http.ts";

const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const answer = z.object({
  outcome: lenient(z.string().toLowerCase().pipe(z.enum(OUTCOMES))),
  // The rest are what `claude -p --output-format json` prints.
  result: lenient(z.string()),
  is_error: lenient(z.boolean()),
  total_cost_usd: lenient(z.number().min(0)),
});

/** What an agent answered, if it is a JSON object. A field that makes no sense is left out. */
export const answerIn = (text: string | undefined) => answer.safeParse(jsonIn(text)).data;
