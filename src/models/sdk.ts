// `models` owns the running of models: a language model through the AI SDK, here, and the extractor's encoder in
// `encoder`. It may use the network and a child process. It keeps no store and no budget: the caps are in
// `mind/spend`.
import { scheduler } from "node:timers/promises";
import { type FinishReason, jsonSchema, type LanguageModelUsage, streamText, type ToolSet } from "ai";
import type { Model, ModelFault, ModelRequest, ModelResponse, Usage } from "../mind/edges/model.ts";
import type { Io } from "../wire/io.ts";
import { dialectOf } from "./dialects.ts";
import { adviceOn, CUT_SHORT, fault, faultOf } from "./faults.ts";
import { type RawResponse, sdkMessageOf } from "./messages.ts";
import type { Pricing } from "./prices.ts";
import type { Dialect, Server } from "./server.ts";

// The SDK would print its warnings on standard output, which `--json` and MCP need.
globalThis.AI_SDK_LOG_WARNINGS = false;

// OpenRouter's package reads this mark too.
const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };
const STILL_WANTED_MS = 500;

function usageOf(
  { inputTokens, outputTokens, inputTokenDetails, raw }: LanguageModelUsage,
  searches: number,
): Usage | undefined {
  // A server that counts nothing says 0, and no request is that short.
  if (!inputTokens || outputTokens === undefined) return undefined;
  const count = (tokens = 0) => Math.max(0, Math.round(tokens));
  const cachedTokens = Math.min(count(inputTokenDetails.cacheReadTokens), count(inputTokens));
  // Over chat completions, Gemini's thinking is billed as output and shows only in the total.
  const total = typeof raw?.total_tokens === "number" ? raw.total_tokens : 0;
  return {
    inputTokens: count(inputTokens),
    cachedTokens,
    writtenTokens: Math.min(count(inputTokenDetails.cacheWriteTokens), count(inputTokens) - cachedTokens),
    outputTokens: count(Math.max(outputTokens, total - inputTokens)),
    searches,
  };
}

/** Why what came is no answer, if it is none. A stream that merely stops has no reason, and may end in half a call. */
function faultIn(reason: FinishReason, rawReason = ""): ModelFault | undefined {
  if (reason === "content-filter") return fault("the model refused, or its provider's filter stopped it", false);
  // Some servers have a word of their own for a plain end.
  return reason === "error" || (reason === "other" && !/^(eos|end|stop)/i.test(rawReason)) ? CUT_SHORT : undefined;
}

async function ask(
  dialect: Dialect,
  request: ModelRequest,
  abortSignal: AbortSignal,
): Promise<ModelResponse | ModelFault> {
  const own = request.tools
    .map((tool) => dialect.fitted?.(tool) ?? tool)
    .map(({ name, description, schema }) => [
      name,
      { description, inputSchema: jsonSchema(schema), ...dialect.toolOptions },
    ]);
  const messages = request.lines.map(sdkMessageOf);
  // One mark ends the prefix that all turns share, and one what the next round will repeat.
  const last = messages.at(-1);
  if (last && own.length > 0) last.providerOptions = CACHED;
  const stream = streamText({
    model: dialect.model,
    providerOptions: dialect.options,
    system: { role: "system", content: request.system, providerOptions: own.length > 0 ? CACHED : undefined },
    messages,
    tools: { ...Object.fromEntries(own), ...(request.web && dialect.lend?.(request.web)) } as ToolSet,
    maxOutputTokens: request.mostOutputTokens,
    // A second try would be a second charge under one reservation.
    maxRetries: 0,
    abortSignal,
    // The SDK would fetch an image's address from this machine. It goes to the provider as it is.
    experimental_download: async (wanted) => wanted.map(() => null),
    onError() {},
  });

  const answer: ModelResponse = { status: "answered", text: "", calls: [] };
  let searches = 0;
  for await (const part of stream.fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "abort") throw abortSignal.reason;
    if (part.type === "text-delta") {
      answer.text += part.text;
      request.onText?.(part.text);
    }
    if (part.type === "tool-call" && part.providerExecuted) searches += Number(part.toolName === "web_search");
    else if (part.type === "tool-call")
      answer.calls.push({ id: part.toolCallId, name: part.toolName, input: part.input });
  }
  const [reason, rawReason] = [await stream.finishReason, await stream.rawFinishReason];
  const usage = usageOf(await stream.usage, searches);
  const failure = faultIn(reason, rawReason);
  // Only a stream that reached its end has counted all that it cost.
  if (failure) return { ...failure, usage: rawReason === undefined && failure === CUT_SHORT ? undefined : usage };
  const message = (await stream.response).messages.find((one) => one.role === "assistant");
  const whole: RawResponse | undefined = message && { message, promptTokens: usage?.inputTokens };
  return { ...answer, whole, cut: reason === "length", usage };
}

/** The word to stop may come to another process, so it is looked for. */
async function abortIfUnwanted(request: AbortController, isWanted: () => Promise<boolean>): Promise<void> {
  do await scheduler.wait(STILL_WANTED_MS, { signal: request.signal });
  while (await isWanted());
  request.abort();
}

export function sdkModel({ costUsd, ...server }: Omit<Server, "fetch"> & { costUsd: Pricing }, io: Io): Model {
  const { provider, id } = server;
  // A redirect would carry the key and the prompt elsewhere.
  const dialect = dialectOf({ ...server, fetch: (url, init) => io.fetch(url, { ...init, redirect: "manual" }) });

  return {
    name: `${provider}/${id}`,
    browses: dialect.lend !== undefined,
    costUsd,
    async ask(question) {
      const limit = AbortSignal.timeout(question.limitMs);
      const request = new AbortController();
      if (question.isWanted) abortIfUnwanted(request, question.isWanted).catch(() => {});
      try {
        const signal = AbortSignal.any([limit, request.signal, ...(io.signal ? [io.signal] : [])]);
        const answer = await ask(dialect, question, signal);
        const { usage } = answer;
        const wasCut = usage && (await dialect.cutThePrompt?.(question, usage.inputTokens, signal));
        return wasCut ? { ...fault(adviceOn("context", provider), false), usage } : answer;
      } catch (error) {
        return limit.aborted ? fault("the model did not answer in time", true) : faultOf(error, provider, io.clock());
      } finally {
        request.abort();
      }
    },
  };
}
