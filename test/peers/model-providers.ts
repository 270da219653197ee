// Stand-ins for the providers of language models. Each enforces the rule that its provider documents, calls one tool
// in a turn's first round, and closes in the second.
import { modelsFrom } from "../../src/run/daemon/model-edges.ts";
import { settingsFrom } from "../../src/settings/load.ts";
import { io, standInServer } from "../stand-ins.ts";

export const WORD = "The boiler is due.";
const CLOSING = "Noticed: The boiler.\nWhy: It is due.";
const ARGUMENTS = JSON.stringify({ message: WORD });
const CALL = { index: 0, id: "call_1", type: "function", function: { name: "tell_owner", arguments: ARGUMENTS } };

export const refusing = (code, message, more) => ({ code, body: { error: { message, ...more } } });

const events = (list) => ({
  headers: { "content-type": "text/event-stream" },
  body: list.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""),
});

const tokensIn = (value) => Math.ceil(JSON.stringify(value ?? "").length / 4);
const saidIn = ({ messages }) => messages.find(({ tool_calls }) => tool_calls);

/** A streamed chat completion. */
export function completion(body, { deltas, finish, usage, first = {}, call = {}, ...chunk } = {}) {
  const calls = body.tools && !saidIn(body);
  const parts = deltas ?? (calls ? [first, { tool_calls: [{ ...CALL, ...call }] }] : [{ content: CLOSING }]);
  const finish_reason = finish ?? (parts.some(({ tool_calls }) => tool_calls) ? "tool_calls" : "stop");
  const counted = { prompt_tokens: tokensIn(body), completion_tokens: 50, ...usage };
  counted.total_tokens ??= counted.prompt_tokens + counted.completion_tokens;
  return events([
    ...parts.map((delta) => ({ id: "c1", ...chunk, choices: [{ index: 0, delta }] })),
    { id: "c1", ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage: counted },
  ]);
}

export function openAiChat(body) {
  if ("max_tokens" in body)
    return refusing(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
  return completion(body);
}

export function openAi(body, { url }) {
  if (url !== "/v1/responses")
    return refusing(400, "Function tools with reasoning_effort are not supported in /v1/chat/completions.");
  const isSecond = body.input.some(({ type }) => type === "function_call_output");
  if (isSecond && !body.input.some(({ encrypted_content }) => encrypted_content === "sealed"))
    return refusing(404, "Item with id 'rs_1' not found. Items are not persisted when `store` is set to false.");
  const items = isSecond
    ? [{ type: "message", id: "msg_1" }]
    : [
        { type: "reasoning", id: "rs_1", encrypted_content: body.include && "sealed" },
        { type: "function_call", id: "fc_1", call_id: "call_1", ...CALL.function, status: "completed" },
      ];
  return events([
    { type: "response.created", response: { id: "resp_1", created_at: 1, model: body.model } },
    ...items.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item },
      ...(isSecond ? [{ type: "response.output_text.delta", item_id: item.id, output_index, delta: CLOSING }] : []),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response: { usage: { input_tokens: 1000, output_tokens: 50 } } },
  ]);
}

const NO_SIGNATURE = refusing(400, "Function call is missing a thought_signature in functionCall parts.");

export function gemini({ contents }, { url }) {
  if (!url.startsWith("/v1beta/models/")) return refusing(404, "Not found.");
  const called = contents.flatMap(({ parts }) => parts).find(({ functionCall }) => functionCall);
  if (called && called.thoughtSignature !== "signed") return NO_SIGNATURE;
  const call = { functionCall: { name: "tell_owner", args: { message: WORD } }, thoughtSignature: "signed" };
  const content = { role: "model", parts: [called ? { text: CLOSING } : call] };
  const usageMetadata = { promptTokenCount: 1000, candidatesTokenCount: 50, thoughtsTokenCount: 700 };
  return events([{ candidates: [{ content, finishReason: "STOP" }], usageMetadata }]);
}

export function geminiChat(body) {
  const said = saidIn(body);
  if (said && said.tool_calls[0].extra_content?.google?.thought_signature !== "signed") return NO_SIGNATURE;
  const call = { index: undefined, extra_content: { google: { thought_signature: "signed" } } };
  return completion(body, { call, finish: "stop", usage: { prompt_tokens: 1000, total_tokens: 1750 } });
}

export function deepSeek(body) {
  const lacksIt = ({ role, reasoning_content: given, tool_calls }) =>
    role === "assistant" && (tool_calls ? given !== "Hm." : given === undefined);
  return body.tools && body.messages.some(lacksIt)
    ? refusing(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
    : completion(body, { first: { reasoning_content: "Hm." } });
}

export const groq = (body) =>
  body.messages.some((message) => "reasoning_content" in message)
    ? refusing(400, "property 'reasoning_content' is unsupported")
    : completion(body, { first: { reasoning: "Hm." } });

export const oldLlamaCpp = (body) =>
  /"maxLength":2000\b/.test(JSON.stringify(body.tools))
    ? refusing(400, "Failed to initialize samplers: failed to parse grammar")
    : completion(body);

/** Claude caches up to a mark and no further, and wants its signed reasoning back. */
export function openRouter() {
  const cache = new Set();
  const reasoning = { type: "reasoning.text", text: "Hm.", signature: "signed", format: "anthropic-claude-v1" };
  return (body) => {
    const said = saidIn(body);
    if (said && said.reasoning_details?.[0]?.signature !== "signed") return refusing(400, "Invalid `signature`");
    const shared = [body.tools, body.messages[0]];
    const prefix = JSON.stringify(shared);
    const marked = body.messages[0].content[0]?.cache_control ? tokensIn(shared) : 0;
    const prompt_tokens_details = cache.has(prefix)
      ? { cached_tokens: marked }
      : { cached_tokens: 0, cache_write_tokens: marked };
    cache.add(prefix);
    return completion(body, { first: { reasoning_details: [reasoning] }, usage: { prompt_tokens_details } });
  };
}

/** Past its context it drops the oldest messages, and then all but half a context's tokens. It says nothing of it. */
export const ollama =
  (context, { toolsOnlyAtFirst = false } = {}) =>
  (body, { url }) => {
    if (url === "/api/ps") return { body: { models: [{ name: "qwen3:latest", context_length: context }] } };
    const [system, ...rest] = body.messages;
    const size = () => tokensIn([system, rest, toolsOnlyAtFirst && saidIn(body) ? [] : body.tools]);
    while (size() > context && rest.length > 1) rest.shift();
    const prompt_tokens = size() > context ? context / 2 + 2 : size();
    return completion(body, { usage: { prompt_tokens }, system_fingerprint: "fp_ollama" });
  };

export const providerServer = (answer) =>
  standInServer((request) => answer(request.body && JSON.parse(request.body), request));

/** The models that these settings give. Whatever address they hold, the request goes to the stand-in. */
export async function modelsAt(answer, settings) {
  const server = await providerServer(answer);
  const addresses = [];
  const toStandIn = (address, init) => {
    const { origin, pathname, search } = new URL(address);
    addresses.push(origin + pathname);
    return fetch(server.url + pathname + search, init);
  };
  const models = await modelsFrom(settingsFrom({ modelKey: "test-key", ...settings }), { ...io, fetch: toStandIn });
  return { models, addresses, bodies: () => server.requests.flatMap(({ body }) => (body ? JSON.parse(body) : [])) };
}
