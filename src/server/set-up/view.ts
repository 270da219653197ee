import { z } from "@hono/zod-openapi";
import { STEPS } from "../../set-up/answers.ts";
import { replayed } from "../web/replay.ts";

export const appStep = z.enum(STEPS).exclude(["service"]);
export type AppStep = z.output<typeof appStep>;

export const offered = z.object({
  steps: z.array(appStep).describe("Those that can be done here."),
  connections: z.array(
    z.object({
      id: z.string(),
      kind: z.enum(["source", "channel", "model"]),
      name: z.string().describe("A source's is its name in /api/sources."),
      about: z.string().optional(),
      step: appStep.nullable().describe("The one that mends it. Null when it is set where Insula was started."),
    }),
  ),
  sourcesWait: z.boolean().describe("None is read until proactivity is chosen."),
});

export type OfferedStep = z.output<typeof offered>;

const question = z.object({
  kind: z.enum(["text", "secret", "one", "some"]),
  flag: z.string().optional().describe("Its key in `answers`. One with none is asked anew at each try."),
  message: z.string(),
  about: z.string().optional(),
  otherwise: z.string().optional().describe("What an empty answer gives, or for `some` what is chosen now."),
  choices: z.array(z.object({ value: z.string(), label: z.string(), hint: z.string().optional() })).optional(),
  isOpen: z.boolean(),
  problem: z.string().optional().describe("With the last answer."),
});

export type QuestionEntry = z.output<typeof question>;

const line = z.union([
  question,
  z.object({ kind: z.enum(["tell", "good", "warn"]), text: z.string() }),
  z.object({ kind: z.literal("code"), text: z.string().describe("A link."), toType: z.string().optional() }),
  z.object({ kind: z.literal("replay"), replayed }),
]);

export type TranscriptEntry = z.output<typeof line>;

export const run = z.object({
  id: z.string(),
  state: z.enum(["asking", "working", "failed", "done"]),
  says: z.string().describe("What it is working at, or why it failed."),
  lines: z.array(line).describe("All that it has said and asked. No answer is ever among them."),
  known: z.record(z.string(), z.string()).describe("The answers that a connection being mended has already."),
});

export type Run = z.output<typeof run>;
