import { homedir } from "node:os";
import { resolve } from "node:path";
import { split } from "shlex";
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { jsonOrText, oneOf, type Topic } from "../setting.ts";

const SHELL_SYNTAX = /^(\|\|?|&&?|;|<|\d?>.*)$/;

/** A command line as it is typed: quotes group words and `~` is the home directory, but no shell reads it. */
export function commandWordsOf(line: string): string[] {
  let words: string[];
  try {
    words = split(line);
  } catch {
    throw new UsageError("the command has a quote that is never closed.");
  }
  if (words.some((word) => SHELL_SYNTAX.test(word)))
    throw new UsageError("no shell reads the command. For a pipe or a redirection, write sh -c '…'.");
  if (!words[0]) throw new UsageError("the command names no program.");
  return words.map((word) => word.replace(/^~(?=$|\/)/, () => homedir()));
}

export const command = z.preprocess(
  (given) => (typeof given === "string" ? commandWordsOf(given) : given),
  z.array(z.string()).min(1),
);

/** A sensor given as text is an address or a command. */
const spelledOut = (given: unknown) =>
  typeof given !== "string" ? given : /^https?:\/\//i.test(given) ? { url: given } : { command: given };

const polled = {
  command: command.optional(),
  url: z.url({ protocol: /^https?$/ }).optional(),
  token: z.string().optional(),
};

const HAS_ONE_SOURCE = [
  (given: { command?: unknown; url?: unknown }) => !given.command !== !given.url,
  "give either a command or a url",
] as const;

const sensor = z
  .strictObject({
    ...polled,
    field: z.string().min(1).optional(),
    total: z.boolean().optional(),
    // A reading stands for 90 minutes.
    everySeconds: z.number().min(1).max(3600).default(60),
  })
  .refine(...HAS_ONE_SOURCE);

function isPattern(match: string): boolean {
  try {
    return Boolean(new RegExp(match));
  } catch {
    return false;
  }
}

const check = z
  .strictObject({
    ...polled,
    when: z.enum(["fails", "matches", "changes"]).optional(),
    match: z.string().min(1).max(500).refine(isPattern, "it is not a regular expression").optional(),
    prompt: z.string().min(1).max(2000).optional(),
    urgent: z.boolean().optional(),
    everySeconds: z.number().min(1).max(86_400).default(60),
  })
  .refine(...HAS_ONE_SOURCE)
  .transform(({ when, ...given }) => ({
    ...given,
    when: when ?? (given.match ? ("matches" as const) : ("fails" as const)),
  }))
  .refine(
    ({ when, match }) => (when === "matches") === Boolean(match),
    'a match goes with "when": "matches", which needs one',
  );

const checkName = z.string().regex(/^[a-z][a-z0-9_-]{0,31}$/, "a name is a lower-case word of up to 32 characters");

const kinds = oneOf(["webhook", "command", "openclaw", "letta"]);
const text = z.string().optional();

export const AGENT = {
  agent: {
    env: ["INSULA_AGENT"],
    about: "The kind of outside agent to wake. `insula connect` sets this and the five below.",
    ...kinds,
    schema: kinds.schema.optional(),
  },
  agentUrl: {
    env: ["INSULA_AGENT_URL"],
    about: "Where the agent is. It may hold a password.",
    expects: "an address that starts with http:// or https://, or ws:// for Letta",
    schema: text,
    secret: true,
  },
  agentId: {
    env: ["INSULA_AGENT_ID"],
    about: "Which of OpenClaw's or Letta's agents to wake.",
    expects: "an agent's id",
    schema: text,
  },
  agentSecret: {
    env: ["INSULA_AGENT_SECRET"],
    about: "A webhook's signing secret, OpenClaw's hook token, Letta's key, or the MCP token that a command is given.",
    expects: "the secret as text",
    schema: text,
    secret: true,
  },
  agentCommand: {
    env: ["INSULA_AGENT_COMMAND"],
    about: "The program that a `command` agent runs, with the prompt on its standard input.",
    expects: "a command line, or a JSON list of its words",
    schema: command.optional(),
    fromText: (line: string) => (line.startsWith("[") ? jsonOrText(line) : line),
  },
  agentDirectory: {
    env: ["INSULA_AGENT_DIRECTORY"],
    about: "The folder that it runs in.",
    expects: "a folder's path",
    schema: text,
  },
  shareLooseEnds: {
    env: ["INSULA_SHARE_LOOSE_ENDS"],
    about:
      "`on` lets the agent read your loose ends, which quote messages, and mark them done. Otherwise it gets counts.",
    ...oneOf(["off", "on"]),
    fallback: "off",
  },
  sensors: {
    env: ["INSULA_SENSORS"],
    about: "The commands and addresses that Insula polls, by sensor. They may hold tokens.",
    expects: 'a JSON object like {"pending": "notmuch count tag:unread"}',
    schema: z.record(z.string(), z.preprocess(spelledOut, sensor)).default({}),
    fromText: jsonOrText,
    secret: true,
  },
  checks: {
    env: ["INSULA_CHECKS"],
    about: "The commands and addresses that wake the agent when they fail, match or change. They may hold tokens.",
    expects: 'a JSON object like {"site": "https://example.com/health"}',
    schema: z.record(checkName, z.preprocess(spelledOut, check)).default({}),
    fromText: jsonOrText,
    secret: true,
  },
  checklist: {
    env: ["INSULA_CHECKLIST"],
    about: "The Markdown checklist that each of the agent's wakes carries, as it then reads.",
    expects: 'a file\'s path, or a JSON object like {"command": "cat HEARTBEAT.md"}',
    schema: z.union([z.string().min(1), z.strictObject({ command, field: z.string().min(1).optional() })]).optional(),
    fromText: (given: string) =>
      given.startsWith("{") ? jsonOrText(given) : resolve(given.replace(/^~(?=\/)/, () => homedir())),
  },
} satisfies Topic;
