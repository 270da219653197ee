// `agents` owns the ways to wake an outside agent, and its sensors and checks. Each makes one try, by a request or a
// program, and says how it went. When to wake is for `drives` to say. This is the simplest.
import { utc } from "../events/time.ts";
import type { Agent } from "../mind/edges/agent.ts";
import { tryHttp } from "../wire/http.ts";
import { signingWith } from "../wire/signing.ts";
import { answerIn } from "./answer.ts";
import { HTTP_TURN_LIMIT_MS, type Io, withStatusMeaning } from "./io.ts";

const MEANINGS = {
  401: "it does not accept the signature, so check agentSecret",
  404: "check agentUrl",
  410: "it asks for no more wakes",
};

/** Posts each wake, signed as Standard Webhooks says. A 202 with no outcome means that the agent is still at work. */
export function webhookAgent({ url, secret }: { url: string; secret: string }, io: Io): Agent {
  const signed = signingWith(secret, "INSULA_AGENT_SECRET");
  let gone = false;
  return {
    async wake({ id, at, signals, prompt }) {
      if (gone) return { status: "refused", detail: "it answered 410, so it is left alone until Insula restarts" };
      const body = JSON.stringify({ id, at: utc(at), signals, prompt });
      const headers = signed(id, io.clock(), body);
      const attempt = await tryHttp(io, { url, headers, body, limitMs: HTTP_TURN_LIMIT_MS, signal: io.signal });
      gone = attempt.code === 410;
      if (attempt.status !== "sent") return withStatusMeaning(attempt, MEANINGS);
      const { outcome, result } = answerIn(attempt.body) ?? {};
      return { status: "sent", outcome, reply: result, admitted: attempt.code === 202 && !outcome };
    },
  };
}
