import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { io, standInServer } from "../../../test/stand-ins.ts";
import { lettaServerAgent } from "./server.ts";
import { lettaTalking } from "./talking.ts";

/** Takes the whole frames off the front of what a WebSocket client sent. None here passes 64 KiB. */
function* framesIn(held) {
  for (;;) {
    const { bytes } = held;
    const isLong = (bytes[1] & 127) === 126;
    const start = isLong ? 8 : 6;
    if (bytes.length < start) return;
    const end = start + (isLong ? bytes.readUInt16BE(2) : bytes[1] & 127);
    if (bytes.length < end) return;
    held.bytes = bytes.subarray(end);
    const text = bytes.subarray(start, end).map((byte, index) => byte ^ bytes[start - 4 + (index % 4)]);
    yield (bytes[0] & 15) === 1 ? JSON.parse(text) : undefined;
  }
}

/** `answer` gives the frames to send back for each that arrives, or "hang up". */
async function lettaServer(answer) {
  const [heard, requests] = [[], []];
  const server = createServer().on("upgrade", (request, socket) => {
    requests.push(request);
    const key = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash("sha1").update(key).digest("base64");
    socket.write(
      `HTTP/1.1 101 \r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
    );
    const held = { bytes: Buffer.alloc(0) };
    socket.on("data", (more) => {
      held.bytes = Buffer.concat([held.bytes, more]);
      for (const frame of framesIn(held)) {
        if (frame) heard.push(frame);
        const frames = frame ? (answer(frame) ?? []) : "hang up";
        if (frames === "hang up") return socket.destroy();
        for (const text of frames.map((one) => Buffer.from(JSON.stringify(one))))
          socket.write(Buffer.concat([Buffer.from([0x81, 126, text.length >> 8, text.length & 255]), text]));
      }
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `ws://127.0.0.1:${server.address().port}`, id: "agent-1", secret: "key", heard, requests };
}

const wake = { id: "w1", at: 0, signals: [], prompt: "Look around." };
const delta = (fields) => ({ type: "stream_delta", delta: fields });
const says = (text) => delta({ message_type: "assistant_message", content: [{ type: "text", text }] });
const asks = (tool_name) => ({ type: "control_request", request_id: tool_name, request: { tool_name, input: {} } });
const ends = (stop_reason, ...terminal_consumer_ids) => ({ type: "turn_finished", stop_reason, terminal_consumer_ids });
const starts = ({ request_id }, success = true) => [
  { type: "runtime_start_response", request_id, success, agent: { llm_config: { context_window: 1000 } } },
];

function lending() {
  const calls = [];
  const list = async () => [{ name: "tell_owner", description: "Tells.", inputSchema: { type: "object" } }];
  return { calls, list, call: async (...call) => calls.push(call) && { content: [{ type: "text", text: "Told." }] } };
}

test("a wake waits out the owner's turn, is lent the tools, and approves those alone", async () => {
  const id = "insula-wake-w1";
  const letta = await lettaServer((frame) => {
    if (frame.type === "runtime_start") return starts(frame);
    if (frame.type === "external_tool_call_response")
      return [says("Tid"), says("ied."), delta({ context_tokens: 800 }), ends("end_turn", id)];
    if (frame.payload?.kind !== "create_message") return [];
    const call = {
      type: "external_tool_call_request",
      request_id: "c",
      tool_name: "tell_owner",
      input: { text: "Hi" },
    };
    return [says("For you."), asks("Edit"), ends("error"), delta({ otid: id }), asks("Bash"), asks("tell_owner"), call];
  });
  const tools = lending();
  expect(await lettaServerAgent(letta, tools, io).wake(wake)).toEqual({ status: "sent", reply: "Tidied." });
  expect(letta.requests).toMatchObject([{ url: "/ws", headers: { authorization: "Bearer key" } }]);
  expect(letta.heard.slice(0, 5)).toMatchObject([
    { agent_id: "agent-1", external_tools: [{ tools: [{ name: "tell_owner", parameters: { type: "object" } }] }] },
    { payload: { messages: [{ content: "Look around." }] } },
    { payload: { request_id: "Bash", decision: { behavior: "deny" } } },
    { payload: { request_id: "tell_owner", decision: { behavior: "allow" } } },
    { request_id: "c", result: { content: [{ text: "Told." }] } },
  ]);
  expect(tools.calls).toEqual([
    ["tell_owner", { text: "Hi" }],
    ["interoception_report", { sensor: "context", value: 0.8 }],
  ]);
});

test.each([
  ["an unknown agent", false, [], "refused", "check agentId"],
  ["a failed model", true, [ends("error", "insula-wake-w1")], "unconfirmed", "stopped with error"],
  ["a broken connection", true, "hang up", "unconfirmed", "the connection broke"],
  ["an answer that is not Letta's", true, ["hello"], "unconfirmed", "not Letta"],
])("%s is a failure that names its cause", async (_, known, answer, status, cause) => {
  const letta = await lettaServer((frame) => (frame.type === "runtime_start" ? starts(frame, known) : answer));
  const attempt = await lettaServerAgent(letta, lending(), io).wake(wake);
  expect(attempt).toEqual({ status, detail: expect.stringContaining(cause) });
});

test("a server that turns the connection down was sent no wake", async () => {
  const { url } = await standInServer(() => ({ code: 401 }));
  const agent = lettaServerAgent({ url: url.replace("http", "ws"), id: "agent-1" }, lending(), io);
  expect(await agent.wake(wake)).toEqual({ status: "not-sent", detail: expect.stringContaining("agentSecret") });
});

test.each([
  [{ message_type: "user_message" }, 1],
  [{ message_type: "user_message", otid: "insula-wake-w1" }, 0],
  [{ message_type: "user_message", date: "2026-03-02T14:50:00Z" }, 0],
  [{ message_type: "assistant_message" }, 0],
])("the message %j gives %i talking readings", async (message, readings) => {
  const messages = [{ date: "2026-03-02T14:59:30Z", ...message }];
  const letta = await lettaServer(({ request_id }) => [{ type: "response", request_id, success: true, messages }]);
  expect((await lettaTalking(letta).poll({ now: Date.parse("2026-03-02T15:00Z") })).events).toHaveLength(readings);
});
