import { z } from "zod";
import { SECOND } from "../events/time.ts";
import type { Agent } from "../mind/waking/agent.ts";
import { below, jsonHeaders, jsonIn, tryHttp } from "../wire/http.ts";
import { explained, type Reach } from "./reach.ts";

const HOOKS_OFF = "its hooks are off, or at another path; run insula connect openclaw";
const MEANINGS = {
  400: "check that agentId names one of its agents, and is in its hooks.allowedAgentIds",
  401: "agentSecret is not its hooks.token; run insula connect openclaw",
  404: HOOKS_OFF,
  405: HOOKS_OFF,
};

const admission = z.object({ ok: z.literal(true) });

/** `url` is the gateway's, or the one that its hooks are under. */
const wakeUrl = (url: string): URL => below(url, new URL(url).pathname === "/" ? "hooks/wake" : "wake");

/**
 * Asks for a heartbeat turn in the agent's main session. The gateway only ever admits it: that it is done is learned
 * from the outcome that the agent records. OpenClaw trusts this text, and a wake holds no message's.
 */
export function openClawAgent({ url, secret, id }: { url: string; secret?: string; id?: string }, reach: Reach): Agent {
  return {
    async wake(wake) {
      const attempt = await tryHttp(reach, {
        url: wakeUrl(url),
        headers: jsonHeaders(secret),
        // Only a wake that names its agent runs once the heartbeat is off.
        body: JSON.stringify({ text: wake.prompt, mode: "now", agentId: id ?? "main" }),
        limitMs: 30 * SECOND,
        signal: reach.signal,
      });
      if (attempt.status !== "sent") return explained(attempt, MEANINGS);
      if (admission.safeParse(jsonIn(attempt.body)).success) return { status: "sent", admitted: true };
      return { status: "refused", detail: "what answered is not OpenClaw's hook; check agentUrl" };
    },
  };
}
