import { z } from "zod";
import { PROVIDERS, providerOf } from "../providers.ts";
import { commaList, jsonOrText, type Topic, webAddress } from "../setting.ts";
import { command } from "./agent.ts";
import { path } from "./sources.ts";

const model = {
  expects: `PROVIDER/MODEL like anthropic/claude-sonnet-5-5, the provider one of ${Object.keys(PROVIDERS).join(", ")}`,
  schema: z
    .string()
    .refine((name) => /^[^/]+\/\S+$/.test(name) && Object.hasOwn(PROVIDERS, providerOf(name)))
    .optional(),
};

const PRICE = /^\$?(\d+(?:\.\d+)?|\.\d+)\s*\/\s*\$?(\d+(?:\.\d+)?|\.\d+)$/;

const price = {
  expects: "dollars for a million tokens as IN/OUT, like 3/15, or 0/0 for a local model",
  schema: z.string().regex(PRICE).optional(),
};

const key = {
  expects: "the key as text",
  schema: z
    .string()
    .regex(/^[!-~]+$/)
    .optional(),
  secret: true,
} as const;

const server = z
  .strictObject({
    command: command.optional(),
    env: z.record(z.string(), z.string()).optional(),
    url: z.url({ protocol: /^https?$/ }).optional(),
    token: z.string().optional(),
    trusted: z.union([z.boolean(), z.array(z.string())]).default(false),
  })
  .refine((given) => !given.command !== !given.url, "give either a command or a url");

export const MIND = {
  name: {
    env: ["INSULA_NAME"],
    about: "What Insula answers to after an `@`.",
    expects: "a name of up to 40 characters, without the @",
    schema: z.string().regex(/^[^@\p{Cc}]{1,40}$/u),
    fromText: (text: string) => text.replace(/^@/, ""),
    fallback: "Insula",
  },
  model: {
    env: ["INSULA_MODEL"],
    about: "The model for wakes, pings and conversation. Unset, none is called, whatever keys the environment holds.",
    ...model,
  },
  modelUrl: { env: ["INSULA_MODEL_URL"], about: "Its server's base address. Unset, its provider's.", ...webAddress },
  modelKey: { env: ["INSULA_MODEL_KEY"], about: "Its server's key.", ...key },
  modelPrice: { env: ["INSULA_MODEL_PRICE"], about: "Its price as `IN/OUT`, where none is known.", ...price },
  anthropicKey: {
    env: ["INSULA_ANTHROPIC_KEY", "ANTHROPIC_API_KEY"],
    about: "The key for an `anthropic` model that has none of its own. No other provider is sent it.",
    ...key,
  },
  extractorFolder: {
    env: ["INSULA_EXTRACTOR_FOLDER"],
    about: "The folder of a trained extractor, in place of the one that ships.",
    expects: "the path of a folder that `npm run train` wrote",
    ...path,
  },
  noticerModel: {
    env: ["INSULA_NOTICER_MODEL"],
    about: "A small model for a second opinion on what the extractor is unsure of, or cannot read.",
    ...model,
  },
  noticerModelUrl: {
    env: ["INSULA_NOTICER_MODEL_URL"],
    about: "Its server's base address. Unset, it shares the model's address and key, unless their providers differ.",
    ...webAddress,
  },
  noticerModelKey: { env: ["INSULA_NOTICER_MODEL_KEY"], about: "Its server's key.", ...key },
  noticerModelPrice: {
    env: ["INSULA_NOTICER_MODEL_PRICE"],
    about: "Its price as `IN/OUT`, where none is known.",
    ...price,
  },
  dailyCapUsd: {
    env: ["INSULA_DAILY_CAP_USD"],
    about: "The most that models may cost on one of the owner's days, in dollars.",
    expects: "a number of dollars, like 5",
    schema: z.number().min(0).max(100_000),
    fromText: (text: string) => jsonOrText(text.replace(/^\$/, "").replace(/^\./, "0.")),
    fallback: "5",
  },
  mcpServers: {
    env: ["INSULA_MCP_SERVERS"],
    about: "The MCP servers whose tools the model is lent, by name. They may hold tokens.",
    expects: 'a JSON object like {"home": {"url": "http://127.0.0.1:8123/mcp", "trusted": ["get_state"]}}',
    schema: z.record(z.string().regex(/^[A-Za-z0-9-]{1,20}$/), server).default({}),
    fromText: jsonOrText,
    secret: true,
  },
  replyUrl: {
    env: ["INSULA_REPLY_URL"],
    about: "Where replies in a chat are posted. It may hold a password.",
    ...webAddress,
    secret: true,
  },
  replySecret: {
    env: ["INSULA_REPLY_SECRET"],
    about: "What they are signed with. Unset, it is the one in the home's `webhook-secret`.",
    ...key,
  },
  replySources: {
    env: ["INSULA_REPLY_SOURCES"],
    about: "The sources whose chats it reaches. Unset, any.",
    ...commaList,
  },
} satisfies Topic;
