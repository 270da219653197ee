import { Webhook } from "standardwebhooks";
import { UsageError } from "../events/errors.ts";
import { SECOND, utc } from "../events/time.ts";
import type { Agent } from "../mind/agent.ts";
import { jsonHeaders, tryHttp } from "../wire/http.ts";
import { answerIn } from "./answer.ts";
import { explained, HTTP_TURN_LIMIT_MS, type Reach } from "./reach.ts";

const MEANINGS = {
  401: "it does not accept the signature, so check agentSecret",
  404: "check agentUrl",
  410: "it asks for no more wakes",
};

/** A `whsec_` secret is a key in base64, as Standard Webhooks has it. Any other is the key as typed. */
function signerOf(secret: string): Webhook {
  try {
    return secret.startsWith("whsec_") ? new Webhook(secret) : new Webhook(Buffer.from(secret), { format: "raw" });
  } catch {
    throw new UsageError("INSULA_AGENT_SECRET starts with whsec_, but the rest is not base64. Copy it again, whole.");
  }
}

/** Posts each wake, signed as Standard Webhooks says. A 202 with no outcome means that the agent is still at work. */
export function webhookAgent({ url, secret }: { url: string; secret: string }, reach: Reach): Agent {
  const signer = signerOf(secret);
  let gone = false;
  return {
    async wake({ id, at, signals, prompt }) {
      if (gone) return { status: "refused", detail: "it answered 410, so it is left alone until Insula restarts" };
      const body = JSON.stringify({ id, at: utc(at), signals, prompt });
      const now = reach.clock();
      const headers = {
        ...jsonHeaders(),
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(now / SECOND)),
        "webhook-signature": signer.sign(id, new Date(now), body),
      };
      const attempt = await tryHttp(reach, { url, headers, body, limitMs: HTTP_TURN_LIMIT_MS, signal: reach.signal });
      gone = attempt.code === 410;
      if (attempt.status !== "sent") return explained(attempt, MEANINGS);
      const { outcome, result } = answerIn(attempt.body) ?? {};
      return { status: "sent", outcome, reply: result, admitted: attempt.code === 202 && !outcome };
    },
  };
}
