// Servers that speak OpenAI's chat completions, each with rules of its own.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { ToolSpec } from "../mind/edges/model.ts";
import { cutByOllama, cutByServer } from "./cut-prompts.ts";
import type { Dialect, Server } from "./server.ts";

const REFUSES_MAX_TOKENS = /(^|\/)(gpt-([5-9]|[1-9]\d\d)|o\d)/;
// With tools, it wants the field on each of its earlier messages, even on one that had no reasoning.
const WANTS_REASONING = /^deepseek-(v\d|flash|chat|reasoner)/;
const REASONING_FIELDS = ["reasoning_content", "reasoning"] as const;

const BOUNDS: Record<string, (bound: unknown) => string> = {
  minLength: (least) => (least === 1 ? "" : `At least ${least} characters.`),
  maxLength: (most) => `At most ${most} characters.`,
  maxItems: (most) => `At most ${most} items.`,
  pattern: (pattern) => `Matches ${pattern}`,
};

/**
 * llama.cpp, and what is built on it, compiles each schema to a grammar, and refuses the whole request over a bound or
 * a pattern that it cannot compile. So the model reads them as words, and the tool checks them.
 */
function boundsInWords(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(boundsInWords);
  if (typeof schema !== "object" || schema === null) return schema;
  const kept: [string, unknown][] = [];
  const words: string[] = [];
  for (const [key, value] of Object.entries(schema)) {
    // A field that is itself named "pattern" holds an object.
    const inWords = Object.hasOwn(BOUNDS, key) && typeof value !== "object" ? BOUNDS[key] : undefined;
    if (inWords) words.push(inWords(value));
    else kept.push([key, boundsInWords(value)]);
  }
  const rest = Object.fromEntries(kept);
  return words.some(Boolean) ? { ...rest, description: [rest.description, ...words].filter(Boolean).join(" ") } : rest;
}

interface Chunk {
  system_fingerprint?: string;
  choices?: { delta?: Record<string, unknown> }[];
}

export function compatible(server: Server): Dialect {
  const { provider, id, url: baseURL, key: apiKey, fetch } = server;
  // What its answers have shown of the server.
  let isOllama = provider === "ollama";
  let reasonsIn: string | undefined = WANTS_REASONING.test(id) ? "reasoning_content" : undefined;

  function processChunk(chunk: unknown) {
    const { system_fingerprint: fingerprint, choices } = (chunk ?? {}) as Chunk;
    isOllama ||= fingerprint === "fp_ollama";
    reasonsIn ??= REASONING_FIELDS.find((field) => choices?.[0]?.delta?.[field]);
  }

  /** Reasoning goes back in the field that it came in. Groq and Cerebras refuse the one that DeepSeek requires. */
  function withReasoning({ reasoning_content: given, ...message }: Record<string, unknown>) {
    const reasoning = given ?? (message.role === "assistant" && WANTS_REASONING.test(id) ? "" : undefined);
    return reasonsIn ? { ...message, [reasonsIn]: reasoning } : message;
  }

  const limit = provider === "openai" || REFUSES_MAX_TOKENS.test(id) ? "max_completion_tokens" : "max_tokens";
  const model = createOpenAICompatible({
    // The SDK files a call's thought signature under this name, and sends back only what is under "google".
    name: "google",
    baseURL,
    apiKey,
    fetch,
    includeUsage: true,
    transformRequestBody: ({ max_tokens: most, ...body }) => ({
      ...body,
      [limit]: most,
      messages: body.messages.map(withReasoning),
    }),
    metadataExtractor: {
      extractMetadata: async () => undefined,
      createStreamExtractor: () => ({ processChunk, buildMetadata: () => undefined }),
    },
  })(id);

  return {
    model,
    fitted: (tool) => ({ ...tool, schema: boundsInWords(tool.schema) as ToolSpec["schema"] }),
    cutThePrompt: async (request, promptTokens, signal) =>
      isOllama ? cutByOllama(server, request, promptTokens, signal) : cutByServer(request, promptTokens),
  };
}
