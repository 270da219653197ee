import { z } from "zod";
import { stableId } from "../../events/stable-id.ts";
import { MINUTE, SECOND } from "../../events/time.ts";
import type { Agent } from "../../mind/edges/agent.ts";
import type { Listener } from "../../mind/edges/listener.ts";
import { below, jsonHeaders, jsonIn, tryHttp } from "../../wire/http.ts";
import { HTTP_TURN_LIMIT_MS, type Io, withStatusMeaning } from "../io.ts";

export interface LettaSettings {
  url: string;
  id: string;
  secret?: string;
}

const MOST_STEPS = 30;

export const LETTA_MEANINGS = {
  401: "agentSecret is not its API key or password",
  404: "check agentUrl and agentId",
  409: "the agent is busy, or waits for an approval",
};

/** The reasons for stopping that mean its model could not take the turn. */
const FAILED = [
  "error",
  "llm_api_error",
  "invalid_llm_response",
  "insufficient_credits",
  "context_window_overflow_in_system_prompt",
];

const parts = z.array(z.object({ text: z.string() })).transform((all) => all.map(({ text }) => text).join(""));
export const assistantMessage = z.object({
  message_type: z.literal("assistant_message"),
  content: z.union([z.string(), parts]),
});
const turn = z.object({ messages: z.array(z.unknown()), stop_reason: z.object({ stop_reason: z.string() }).nullish() });
const context = z.object({
  context_window_size_current: z.number().min(0),
  context_window_size_max: z.number().positive(),
});

export const agentPath = (id: string, rest: string): string => `v1/agents/${encodeURIComponent(id)}/${rest}`;

/** Sends each wake to Letta's hosted service as a message, and waits for the turn to end. */
export function lettaAgent({ url, id, secret }: LettaSettings, io: Io): Agent {
  return {
    async wake({ prompt }) {
      const attempt = await tryHttp(io, {
        url: below(url, agentPath(id, "messages")),
        headers: jsonHeaders(secret),
        body: JSON.stringify({ input: prompt, max_steps: MOST_STEPS }),
        limitMs: HTTP_TURN_LIMIT_MS,
        signal: io.signal,
      });
      if (attempt.status !== "sent") return withStatusMeaning(attempt, LETTA_MEANINGS);
      if (attempt.body === undefined) return { status: "sent", admitted: true };
      const answer = turn.safeParse(jsonIn(attempt.body)).data;
      if (!answer) return { status: "unconfirmed", detail: "what answered is not Letta; check agentUrl" };
      const failure = FAILED.find((reason) => reason === answer.stop_reason?.stop_reason);
      if (failure) return { status: "unconfirmed", detail: `its turn stopped with ${failure}` };
      const replies = answer.messages.flatMap((message) => assistantMessage.safeParse(message).data?.content ?? []);
      return { status: "sent", reply: replies.at(-1) };
    },
  };
}

/** Reads how full the agent's context window is. Letta counts its tokens afresh each time, hence the slow pace. */
export function lettaContext({ url, id, secret }: LettaSettings, io: Io): Listener {
  const limitMs = 30 * SECOND;
  return {
    name: "context sensor",
    fingerprint: stableId("letta", url, id, secret ?? ""),
    everyMs: 5 * MINUTE,
    limitMs,
    unannounced: true,
    async poll({ now, signal }) {
      const request = { url: below(url, agentPath(id, "context")), headers: jsonHeaders(secret), limitMs, signal };
      const attempt = await tryHttp(io, request);
      if (attempt.status !== "sent") return { ...withStatusMeaning(attempt, LETTA_MEANINGS), status: "failed" };
      const sizes = context.safeParse(jsonIn(attempt.body)).data;
      if (!sizes) return { status: "failed", detail: "Letta's answer gives no context size" };
      const value = Math.min(1, sizes.context_window_size_current / sizes.context_window_size_max);
      return { status: "heard", events: [{ type: "reading", at: now, sensor: "context", value }] };
    },
  };
}
