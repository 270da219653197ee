import { scheduler } from "node:timers/promises";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import {
  type AssistantContent,
  jsonSchema,
  type LanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  streamText,
  type ToolSet,
} from "ai";
import type { Answered, Fault, Line, Model, Question, Usage } from "../mind/turns/model.ts";
import type { Reach } from "../wire/reach.ts";
import { CUT_SHORT, fault, faultOf } from "./faults.ts";
import type { Pricing } from "./prices.ts";

// The SDK would print its warnings on standard output, which `--json` and MCP need.
globalThis.AI_SDK_LOG_WARNINGS = false;

const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };
const MOST_PAGE_TOKENS = 15_000;
const STILL_WANTED_MS = 500;

interface Connection {
  provider: string;
  id: string;
  url: string;
  key?: string;
  costUsd: Pricing;
}

const isObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

function messageOf(line: Line): ModelMessage {
  if (line.role === "user")
    return {
      role: "user",
      content: [
        ...(line.image ? [{ type: "image" as const, image: line.image }] : []),
        { type: "text", text: line.text },
      ],
    };
  if (line.role === "tool") {
    const content = line.results.map(({ id: toolCallId, name: toolName, text: value, isError }) => ({
      type: "tool-result" as const,
      toolCallId,
      toolName,
      output: { type: isError ? ("error-text" as const) : ("text" as const), value },
    }));
    return { role: "tool", content };
  }
  // A provider refuses a history in which a call's arguments are no object, though its own model wrote them.
  const calls = line.calls.map(({ id, name, input }) => ({
    type: "tool-call",
    toolCallId: id,
    toolName: name,
    input: isObject(input) ? input : {},
  }));
  const content = [
    ...(line.thinking ?? []),
    ...(line.text.trim() ? [{ type: "text", text: line.text }] : []),
    ...calls,
  ];
  return { role: "assistant", content: content as AssistantContent };
}

function usageOf(
  { inputTokens, outputTokens, inputTokenDetails }: LanguageModelUsage,
  searches: number,
): Usage | undefined {
  // A server that counts nothing says 0, and no request is that short.
  if (!inputTokens || outputTokens === undefined) return undefined;
  const count = (tokens = 0) => Math.max(0, Math.round(tokens));
  const cachedTokens = Math.min(count(inputTokenDetails.cacheReadTokens), count(inputTokens));
  return {
    inputTokens: count(inputTokens),
    cachedTokens,
    writtenTokens: count(inputTokenDetails.cacheWriteTokens),
    outputTokens: count(outputTokens),
    searches,
  };
}

async function ask(
  model: LanguageModel,
  lent: ToolSet,
  question: Question,
  abortSignal: AbortSignal,
): Promise<Answered | Fault> {
  const own = question.tools.map(({ name, description, schema }) => [
    name,
    { description, inputSchema: jsonSchema(schema) },
  ]);
  const messages = question.lines.map(messageOf);
  // One mark ends the prefix that all turns share, and one what the next round will repeat.
  const last = messages.at(-1);
  if (last && own.length > 0) last.providerOptions = CACHED;
  const stream = streamText({
    model,
    system: { role: "system", content: question.system, providerOptions: own.length > 0 ? CACHED : undefined },
    messages,
    tools: { ...Object.fromEntries(own), ...lent } as ToolSet,
    maxOutputTokens: question.mostOutputTokens,
    // A second try would be a second charge under one reservation.
    maxRetries: 0,
    abortSignal,
    // The SDK would fetch an image's address from this machine. It goes to the provider as it is.
    experimental_download: async (wanted) => wanted.map(() => null),
    onError() {},
  });

  const answer: Answered = { status: "answered", text: "", calls: [] };
  let searches = 0;
  for await (const part of stream.fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "abort") throw abortSignal.reason;
    if (part.type === "text-delta") {
      answer.text += part.text;
      question.onText?.(part.text);
    }
    if (part.type === "tool-call" && part.providerExecuted) searches += Number(part.toolName === "web_search");
    else if (part.type === "tool-call")
      answer.calls.push({ id: part.toolCallId, name: part.toolName, input: part.input });
  }
  // A stream that merely stops has no reason, and its last call may be half written.
  if ((await stream.rawFinishReason) === undefined) return CUT_SHORT;
  const thinking = (await stream.reasoning).flatMap(({ text, providerMetadata }) =>
    providerMetadata ? { type: "reasoning", text, providerOptions: providerMetadata } : [],
  );
  return {
    ...answer,
    thinking,
    cut: ["length", "content-filter"].includes(await stream.finishReason),
    usage: usageOf(await stream.usage, searches),
  };
}

/** The word to stop may come to another process, so it is looked for. */
async function abortIfUnwanted(request: AbortController, isWanted: () => Promise<boolean>): Promise<void> {
  do await scheduler.wait(STILL_WANTED_MS, { signal: request.signal });
  while (await isWanted());
  request.abort();
}

/** Everything is given to the provider outright, so that the SDK reads no key or address from the environment. */
export function sdkModel({ provider, id, url: baseURL, key, costUsd }: Connection, reach: Reach): Model {
  // A redirect would carry the key and the prompt elsewhere.
  const fetch: typeof reach.fetch = (url, init) => reach.fetch(url, { ...init, redirect: "manual" });
  const anthropic = provider === "anthropic" ? createAnthropic({ baseURL, apiKey: key ?? "none", fetch }) : undefined;
  const model =
    anthropic?.(id) ?? createOpenAICompatible({ name: provider, baseURL, apiKey: key, fetch, includeUsage: true })(id);

  function lentFor({ web }: Question): ToolSet {
    if (!anthropic || !web) return {};
    return web.use === "search"
      ? { web_search: anthropic.tools.webSearch_20250305({ maxUses: 1 }) }
      : {
          web_fetch: anthropic.tools.webFetch_20250910({
            maxUses: 1,
            allowedDomains: [web.host],
            maxContentTokens: MOST_PAGE_TOKENS,
          }),
        };
  }

  return {
    name: `${provider}/${id}`,
    browses: anthropic !== undefined,
    costUsd,
    async ask(question) {
      const limit = AbortSignal.timeout(question.limitMs);
      const request = new AbortController();
      if (question.isWanted) abortIfUnwanted(request, question.isWanted).catch(() => {});
      try {
        const signal = AbortSignal.any([limit, request.signal, ...(reach.signal ? [reach.signal] : [])]);
        return await ask(model, lentFor(question), question, signal);
      } catch (error) {
        return limit.aborted ? fault("the model did not answer in time", true) : faultOf(error, reach.clock());
      } finally {
        request.abort();
      }
    },
  };
}
