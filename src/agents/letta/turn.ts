import { z } from "zod";
import type { Wake, WakeAttempt } from "../../mind/edges/agent.ts";
import type { LentTools } from "../lent-tools.ts";
import { assistantMessage } from "./hosted.ts";
import { type Frame, type LettaSocket, OWN_MESSAGE } from "./socket.ts";

const toolCall = z.object({ tool_name: z.string(), input: z.record(z.string(), z.unknown()) });
const facts = z.object({ otid: z.string().nullish(), context_tokens: z.number().min(0).nullish() });
const finished = z.object({
  stop_reason: z.string().regex(/^\w{1,60}$/),
  terminal_consumer_ids: z.array(z.string()).default([]),
  idempotency_key: z.string().optional(),
});

const TOOK_ITS_TURN = ["end_turn", "max_steps", "tool_rule"];
const DENIED = { behavior: "deny", message: "Nobody is here to approve that. Use tell_owner if it matters." };

export interface Runtime {
  letta: LettaSocket;
  scope: { agent_id: string; conversation_id: string };
  tools: LentTools;
  /** The names of the tools that were lent. */
  lent: string[];
}

async function answerCall({ letta, tools }: Runtime, request: Frame): Promise<void> {
  const { tool_name, input } = toolCall.parse(request);
  const answer = await tools.call(tool_name, input).then(
    ({ content, isError }) => ({ result: { content, is_error: isError } }),
    () => ({ error: "Insula could not run that tool." }),
  );
  letta.send({ type: "external_tool_call_response", request_id: request.request_id, ...answer });
}

/** Insula approves its own tools and nothing else. */
function answerApproval({ letta, scope, lent }: Runtime, { request, request_id }: Frame): void {
  const decision = lent.includes(toolCall.safeParse(request).data?.tool_name ?? "") ? { behavior: "allow" } : DENIED;
  letta.send({ type: "input", runtime: scope, payload: { kind: "approval_response", request_id, decision } });
}

/** A wake may queue behind the owner's own turn. What that turn says, asks or ends with is not the wake's. */
export async function takeTurn(runtime: Runtime, wake: Wake): Promise<WakeAttempt & { contextTokens?: number }> {
  const { letta, scope } = runtime;
  const id = `${OWN_MESSAGE}${wake.id}`;
  const messages = [{ role: "user", content: wake.prompt, client_message_id: id }];
  const payload = { kind: "create_message", messages, exclude_interactive_tools: true };
  letta.send({ type: "input", request_id: id, terminal_consumer_id: id, runtime: scope, payload });

  let begun = false;
  let reply = "";
  let contextTokens: number | undefined;
  for (;;) {
    const frame = await letta.next();
    if (frame.type === "input_accepted" && frame.request_id === id && !frame.accepted)
      return { status: "refused", detail: "Letta did not accept the message" };
    if (frame.type === "external_tool_call_request") await answerCall(runtime, frame);
    if (frame.type === "control_request" && begun) answerApproval(runtime, frame);
    if (frame.type === "stream_delta" && !frame.subagent_id) {
      const { otid, context_tokens } = facts.safeParse(frame.delta).data ?? {};
      begun ||= otid === id;
      if (begun) reply += assistantMessage.safeParse(frame.delta).data?.content ?? "";
      contextTokens = context_tokens ?? contextTokens;
    }
    const end = frame.type === "turn_finished" ? finished.parse(frame) : undefined;
    if (!end?.terminal_consumer_ids.includes(id)) continue;
    letta.send({ type: "turn_finished_ack", runtime: scope, idempotency_key: end.idempotency_key, consumer_id: id });
    if (TOOK_ITS_TURN.includes(end.stop_reason)) return { status: "sent", reply, contextTokens };
    return { status: "unconfirmed", detail: `its turn stopped with ${end.stop_reason}` };
  }
}
