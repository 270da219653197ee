import { hearOwner } from "../src/mind/conversation/conversation.ts";
import { inMoment } from "../src/mind/moment.ts";
import { lastTurns } from "../src/mind/turns/views.ts";
import { knownPricing } from "../src/models/prices.ts";
import { sdkModel } from "../src/models/sdk.ts";
import { lineIn } from "../src/store/mind/conversation.ts";
import { household } from "./household.ts";
import { io, standInServer } from "./stand-ins.ts";

export const PROTOCOLS = ["anthropic", "openai-compatible"];

const REASONS =
  /This is (?:a |the |your )?(ping|follow-through|nightly|free time|speaking up|surfaces pulse|conversation)|(woke you by hand)|(out of pattern\. Find)|<(new_messages)>/;

const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");

/** A request of either protocol, as a script reads it. */
function askedIn({ url, headers, body: json }) {
  const body = JSON.parse(json);
  const results = body.messages.flatMap(({ role, content }) =>
    role === "tool"
      ? [content]
      : Array.isArray(content)
        ? content.filter(({ type }) => type === "tool_result").map((part) => textOf(part.content))
        : [],
  );
  const prompt = body.messages
    .filter(({ role }) => role === "user")
    .map(({ content }) => textOf(content))
    .join("\n");
  const [, named, manual, uncanny, noticer] = REASONS.exec(prompt) ?? [];
  const reason =
    named?.replace("surfaces ", "") ?? (manual ? "manual" : uncanny ? "uncanny" : noticer ? "noticer" : "aside");
  return {
    url,
    headers,
    body,
    json,
    prompt,
    results,
    reason,
    tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function.name),
  };
}

const argumentsOf = (input) => (typeof input === "string" ? input : JSON.stringify(input ?? {}));
const piecesOf = (text) => text.match(/\S+\s*|\s+/g) ?? [];
let calls = 0;

function anthropicEvents({ text, calls: made = [], blocks: extra = [], usage, stop }) {
  const blocks = [
    ...extra,
    ...(text ? [[{ type: "text", text: "" }, ...piecesOf(text).map((text) => ({ type: "text_delta", text }))]] : []),
    ...made.map(([name, input]) => [
      { type: "tool_use", id: `toolu_${++calls}`, name, input: {} },
      { type: "input_json_delta", partial_json: argumentsOf(input) },
    ]),
  ];
  const counted = {
    input_tokens: usage.input,
    output_tokens: 1,
    cache_read_input_tokens: usage.cached,
    cache_creation_input_tokens: usage.written,
  };
  return [
    {
      type: "message_start",
      message: { id: "msg_1", type: "message", role: "assistant", model: "m", content: [], usage: counted },
    },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
    {
      type: "message_delta",
      delta: { stop_reason: stop ?? (made.length > 0 ? "tool_use" : "end_turn") },
      usage: { output_tokens: usage.output },
    },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}

function openAiEvents({ text = "", calls: made = [], usage, stop }) {
  const deltas = [
    ...piecesOf(text).map((content) => ({ content })),
    ...made.map(([name, input], index) => ({
      tool_calls: [
        { index, id: `call_${++calls}`, type: "function", function: { name, arguments: argumentsOf(input) } },
      ],
    })),
  ];
  const finish_reason = stop ? "length" : made.length > 0 ? "tool_calls" : "stop";
  const counted =
    usage.input === undefined ? undefined : { prompt_tokens: usage.input, completion_tokens: usage.output };
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }], usage: counted },
  ];
  return [
    ...chunks.map((chunk) => `data: ${JSON.stringify({ id: "c1", object: "chat.completion.chunk", ...chunk })}\n\n`),
    "data: [DONE]\n\n",
  ];
}

/**
 * A scripted model on loopback that speaks both protocols. `script` answers each request with `{ text, calls }`, where
 * a call is `[name, input]`, or with `{ code }`, `{ cut: true }`, `{ reset: true }` or `{ hang: true }`.
 */
export async function modelServer(script = () => {}) {
  const asked = [];
  const server = await standInServer(async (request, response) => {
    const question = askedIn(request);
    asked.push(question);
    const answer = { usage: { input: 1000, output: 100 }, ...((await script(question)) ?? { text: "Nothing to do." }) };
    if (answer.hang) return undefined;
    if (answer.code)
      return {
        code: answer.code,
        headers: answer.headers,
        body: { type: "error", error: { type: "api_error", message: "Provider's own words" } },
      };
    const events = (request.url.endsWith("/messages") ? anthropicEvents : openAiEvents)(answer);
    const headers = { "content-type": "text/event-stream" };
    if (!answer.reset) return { headers, body: (answer.cut ? events.slice(0, -2) : events).join("") };
    response.writeHead(200, headers).write(events[0], () => response.destroy());
  });
  const costUsd = knownPricing("anthropic", "claude-sonnet-5-5");
  return {
    ...server,
    asked,
    model: (provider = "anthropic") =>
      sdkModel({ provider, id: "claude-sonnet-5-5", url: `${server.url}/v1`, key: "test-key", costUsd }, io),
    env: { INSULA_MODEL: "anthropic/claude-sonnet-5-5", INSULA_MODEL_URL: server.url, INSULA_MODEL_KEY: "test-key" },
  };
}

/** A script that, for each reason named, makes these calls one a round and then closes. */
export const doing =
  (byReason, closing = "Noticed: A thing.\nWhy: It mattered.") =>
  (asked) => {
    const steps = typeof byReason[asked.reason] === "function" ? byReason[asked.reason](asked) : byReason[asked.reason];
    const next = steps?.[asked.results.length];
    return next ? { calls: [next] } : { text: closing };
  };

/** Dana's household with a scripted model behind the real SDK, and chats that record what is sent. */
export async function withMind(
  script,
  { start = "2026-03-03T14:00", protocol, replyAnswers = [], noticer, ...rest } = {},
) {
  const server = await modelServer(script);
  const replies = [];
  const chat = {
    reaches: () => true,
    async send(reply) {
      const answer = replyAnswers.shift() ?? { status: "sent" };
      replies.push({ ...reply, at: dana.world.now, ...answer });
      return answer;
    },
  };
  const models = noticer ? { noticerModel: server.model(protocol) } : { model: server.model(protocol) };
  const dana = await household({ start, ...models, chats: [chat], ...rest });
  const { world } = dana;
  async function change(work) {
    const result = await inMoment(world.mind, world.now, async (moment) => work(moment));
    world.sleepUntil(world.now);
    await world.runThrough(world.now);
    return result;
  }
  return {
    ...dana,
    server,
    asked: server.asked,
    replies,
    change,
    turns: () => change((moment) => lastTurns(moment, 1000)),
    /** Dana has written in the chat, and then Sam calls. */
    async pinged(text = "@Insula what time is it?", thread = "Sam") {
      await dana.writes({ to: thread, text: "Hi" });
      return dana.receives({ from: thread, text });
    },
    async says(text, entry) {
      const turn = await change((moment) => hearOwner(moment, { text, entry }));
      return (await lineIn(dana.store, turn, "insula"))?.text;
    },
  };
}
