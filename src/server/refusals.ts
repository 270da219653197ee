import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import { Conflict, Unavailable, UsageError } from "../events/errors.ts";
import { Unclear } from "../gate/instructions/rule.ts";

/** Each error's `code`, which programs may rely on, and its status. */
export const STATUSES = {
  invalid: 400,
  unauthorized: 401,
  foreign_host: 403,
  foreign_origin: 403,
  bad_signature: 403,
  not_found: 404,
  wrong_method: 405,
  conflict: 409,
  too_large: 413,
  busy: 429,
  too_many_guesses: 429,
  wakes_spent: 429,
  internal: 500,
  push_failed: 502,
  unavailable: 503,
  disk_full: 507,
} as const;

export type Code = keyof typeof STATUSES;

/** `problem` follows the field's name or label: "must not be empty". */
export interface WrongField {
  field: string;
  problem: string;
}

/** Thrown anywhere under a route, it becomes the answer. */
export class Refusal extends Error {
  readonly code: Code;
  readonly fields?: WrongField[];
  /** As much of a refused instruction as was understood. */
  draft?: object;

  constructor(code: Code, message: string, fields?: WrongField[]) {
    super(message);
    this.code = code;
    this.fields = fields;
  }
}

export const wrongFields = (fields: WrongField[]): Refusal =>
  new Refusal("invalid", fields.map(({ field, problem }) => `${field || "The body"} ${problem}.`).join(" "), fields);

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
};

function problemIn(issue: z.core.$ZodIssue): string {
  const count = (limit: number | bigint, origin: string) =>
    `${limit.toLocaleString("en")} ${origin === "string" ? "characters" : "items"}`;
  switch (issue.code) {
    case "invalid_type":
      return issue.message.endsWith("undefined") ? "is missing" : `must be ${KINDS[issue.expected] ?? "an object"}`;
    case "too_small":
      if (issue.origin === "number") return `must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}`;
      return issue.minimum === 1 ? "must not be empty" : `must hold at least ${count(issue.minimum, issue.origin)}`;
    case "too_big":
      if (issue.origin === "number" || issue.origin === "int") return `must be ${issue.maximum} at most`;
      return `may hold ${count(issue.maximum, issue.origin)} at most`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "unrecognized_keys":
      return `cannot hold ${issue.keys.join(", ")}`;
    default:
      return issue.message.startsWith("Invalid") ? "is not in a form that Insula takes" : issue.message;
  }
}

/** The first few of the validator's findings, in words. */
export const invalid = ({ issues }: z.ZodError): Refusal =>
  wrongFields(issues.slice(0, 3).map((issue) => ({ field: issue.path.join("."), problem: problemIn(issue) })));

/** Undefined for a failure of Insula's own. */
export function refusalFor(error: Error): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof Unclear) return Object.assign(new Refusal("invalid", error.message), { draft: error.draft });
  if (error instanceof UsageError)
    return new Refusal(error instanceof Conflict ? "conflict" : "invalid", error.message);
  if (error instanceof Unavailable) return new Refusal("unavailable", error.message);
  if (!(error instanceof HTTPException) || error.status >= 500) return undefined;
  const notJson = "Send the body as JSON, with Content-Type: application/json.";
  return new Refusal("invalid", error.status === 415 ? notJson : error.message);
}

const HEADERS: Partial<Record<Code, Record<string, string>>> = {
  unauthorized: { "WWW-Authenticate": "Bearer" },
  wrong_method: { Allow: "POST" },
  unavailable: { "Retry-After": "2" },
};

export const answerWith = (
  context: Context,
  { code, message, fields, draft }: Refusal,
  headers = HEADERS[code],
): Response => context.json({ error: message, code, fields, draft }, STATUSES[code], headers);
