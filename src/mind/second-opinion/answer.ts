import { z } from "zod";
import { instant } from "../../events/event.ts";
import { KINDS, VETOES } from "../../noticing/noticing.ts";

const MOST_OF_EACH = 24;

// Small models write "null", or a word of their own, for what they leave out.
const optional = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);

const verdict = z.object({
  noticing: z.string(),
  holds: z.boolean(),
  why_not: z.enum(Object.keys(VETOES) as (keyof typeof VETOES)[]).catch("misread"),
});

const finding = z.object({
  kind: z.enum(KINDS),
  message: z.string(),
  quote: optional(z.string().trim().max(1500)),
  /** An instant, or a day. */
  closes_at: optional(z.union([z.iso.date(), instant])),
  amount: optional(z.string().trim().max(40)),
  change: optional(z.enum(["moved", "cancelled"])),
  urgent: optional(z.boolean()),
  continues: optional(z.string()),
});

const secret = z.object({ kind: z.literal("secret"), message: z.string(), value: z.string().trim().max(1500) });
const settled = z.object({ noticing: z.string(), by: z.string() });

const list = z.array(z.unknown()).nullish();
const whole = z
  .object({ verdicts: list, findings: list, settled: list })
  .refine(({ verdicts, findings }) => verdicts || findings);

const each = <Value>(schema: z.ZodType<Value>, given: z.output<typeof list>) =>
  (given ?? []).slice(0, MOST_OF_EACH).map((one) => schema.safeParse(one).data);

/** Undefined for an answer that is malformed as a whole. So is each of its parts that is. */
export function parseOpinion(given: string) {
  // A server that does not set thinking apart leaves it before the answer.
  const text = given.replace(/^.*<\/think>/s, "");
  let json: unknown;
  try {
    json = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
  const { data } = whole.safeParse(json);
  if (!data) return undefined;
  return {
    verdicts: each(verdict, data.verdicts),
    found: each(finding, data.findings),
    secrets: each(secret, data.findings).filter((one) => one !== undefined),
    settled: each(settled, data.settled),
  };
}

export type OpinionAnswer = NonNullable<ReturnType<typeof parseOpinion>>;
export type ModelFinding = z.output<typeof finding>;
