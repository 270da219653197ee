import { z } from "zod";
import { SECOND } from "../events/time.ts";
import type { Agent, WakeAttempt } from "../mind/edges/agent.ts";
import { below, jsonHeaders, jsonIn, tryHttp } from "../wire/http.ts";
import { HTTP_TURN_LIMIT_MS, type Io, withStatusMeaning } from "./io.ts";

const HOOKS_OFF = "its hooks are off, or at another path; run insula connect openclaw";
const MEANINGS = {
  400: "check that agentId names one of its agents, and is in its hooks.allowedAgentIds",
  401: "agentSecret is not its hooks.token; run insula connect openclaw",
  404: HOOKS_OFF,
  405: HOOKS_OFF,
};

const admission = z.object({ ok: z.literal(true), completion: z.object({ status: z.string() }).optional() });

const ENDINGS: Record<string, WakeAttempt> = {
  ok: { status: "sent" },
  skipped: { status: "not-sent", detail: "OpenClaw skipped the turn; see openclaw logs" },
};
const FAILED: WakeAttempt = { status: "unconfirmed", detail: "its model failed the turn; see openclaw logs" };

/** Whether an address is that of the hook which runs a turn in a fresh session. */
export const isIsolatedHook = (url: string): boolean => /[^/]\/agent$/.test(new URL(url).pathname);

/** `url` is the gateway's, or the one that its hooks are under. */
export const hookUrl = (url: string, hook: "wake" | "agent"): URL =>
  below(url, new URL(url).pathname === "/" ? `hooks/${hook}` : hook);

/** A heartbeat turn in the main session, which the gateway only ever admits. OpenClaw trusts this text. */
const inMainSession = (url: string, text: string) => ({
  url: hookUrl(url, "wake"),
  asks: { text, mode: "now" },
  limitMs: 30 * SECOND,
});

/** An isolated heartbeat never sees the text of a wake, so this asks for a turn of its own, and hears how it ended. */
function inFreshSession(given: string, message: string) {
  const url = new URL(given);
  const model = url.searchParams.get("model") ?? undefined;
  url.searchParams.delete("model");
  // With these two, neither its closing text nor its failure starts another turn.
  const quietly = { deliver: false, wakeMode: "next-heartbeat" };
  return {
    url,
    asks: { message, name: "Insula", model, waitForCompletion: true, ...quietly },
    limitMs: HTTP_TURN_LIMIT_MS,
  };
}

export function openClawAgent({ url, secret, id }: { url: string; secret?: string; id?: string }, io: Io): Agent {
  return {
    async wake({ prompt }) {
      const { asks, ...request } = (isIsolatedHook(url) ? inFreshSession : inMainSession)(url, prompt);
      const attempt = await tryHttp(io, {
        ...request,
        headers: jsonHeaders(secret),
        // Only a wake that names its agent runs once the heartbeat is off.
        body: JSON.stringify({ ...asks, agentId: id ?? "main" }),
        signal: io.signal,
      });
      if (attempt.status !== "sent") return withStatusMeaning(attempt, MEANINGS);
      const answer = admission.safeParse(jsonIn(attempt.body)).data;
      if (!answer) return { status: "refused", detail: "what answered is not OpenClaw's hook; check agentUrl" };
      return answer.completion ? (ENDINGS[answer.completion.status] ?? FAILED) : { status: "sent", admitted: true };
    },
  };
}
