import { APICallError } from "ai";
import type { ModelFault } from "../mind/edges/model.ts";
import { neverConnected, retryAfterMs } from "../wire/http.ts";

const OLLAMA_CONTEXT = "start Ollama with OLLAMA_CONTEXT_LENGTH=32768";
const LLAMA_CONTEXT = "start llama-server with --ctx-size 32768";

/** Each cause that the owner can mend: its words, the remedy, and a local server's own. */
const CAUSES = {
  key: ["the key is wrong or missing", "check the model's key"],
  credit: ["the account is out of credit", "add some at the provider"],
  tools: [
    "this model takes no tools",
    "choose one that does",
    {
      ollama: 'choose one for which "ollama show" lists tools',
      "llama.cpp": "start llama-server with --jinja, and a model whose template has tools",
    },
  ],
  model: [
    "the server has no such model",
    "check the model's name and address",
    { ollama: 'fetch it with "ollama pull", or take a name from "ollama list"' },
  ],
  context: [
    "the model's context is too small for the prompt",
    `give it 32,000 tokens or more (${OLLAMA_CONTEXT}, or ${LLAMA_CONTEXT})`,
    { ollama: OLLAMA_CONTEXT, "llama.cpp": LLAMA_CONTEXT },
  ],
  limit: ["this model takes its output limit as OpenAI's do", "name it as openai/MODEL"],
} satisfies Record<string, Advice>;

type Advice = [cause: string, remedy: string, byProvider?: Record<string, string>];
type Cause = keyof typeof CAUSES;

/** Providers agree on no status for these: Google's for a wrong key is 400, and OpenRouter's for no tools is 404. */
const SIGNS: [RegExp, Cause][] = [
  [/api.key.(not valid|invalid|expired)|(invalid|incorrect|valid) (x-)?api.key/i, "key"],
  [/insufficient.(quota|balance|credits)|credit balance/i, "credit"],
  [/support(s|ed)? (tool|function)|tools? .{0,40}not supported|--jinja|--enable-auto-tool-choice/i, "tools"],
  [/context.(size|length|window)|prompt is too long|exceeds the maximum number of tokens/i, "context"],
  [/model.not.(found|exist)|not a valid model|(unknown|invalid) model/i, "model"],
  [/use .{0,2}max_completion_tokens/i, "limit"],
];

const STARTED_BY: Record<string, string> = {
  ollama: '; start it with "ollama serve"',
  "llama.cpp": "; start llama-server with --jinja --ctx-size 32768",
};

const BY_STATUS: Record<number, Cause> = { 401: "key", 402: "credit", 403: "key", 404: "model" };

const MEANINGS: Record<number, string> = {
  400: "the server refused the request; check that the model takes tools, and the account's credit",
  429: "too many requests",
  529: "the provider is overloaded",
};

export function adviceOn(cause: Cause, provider: string): string {
  const [words, remedy, byProvider]: Advice = CAUSES[cause];
  return `${words}; ${byProvider?.[provider] ?? remedy}`;
}

export const fault = (detail: string, transient: boolean, free = false): ModelFault => ({
  status: "failed",
  detail,
  transient,
  free,
});

export const CUT_SHORT = fault("the model's answer was cut short", true);

/** The provider's own words are never repeated: they may quote the prompt or the key. */
export function faultOf(error: unknown, provider: string, now: number): ModelFault {
  if (!APICallError.isInstance(error)) return CUT_SHORT;
  const { statusCode: code, responseHeaders, responseBody = "" } = error;
  if (code === undefined && neverConnected(error.cause))
    return fault(`no connection to the model's server${STARTED_BY[provider] ?? ""}`, true, true);
  if (code === undefined || code < 300) return CUT_SHORT;
  const cause = SIGNS.find(([sign]) => sign.test(responseBody))?.[1] ?? BY_STATUS[code];
  const meaning = cause ? adviceOn(cause, provider) : MEANINGS[code];
  const transient = !cause && (code === 408 || code === 409 || code === 429 || code >= 500);
  // A gateway's time-out may hide a call that ran, and was charged for.
  const free = code < 500 || code === 503 || code === 529;
  return {
    ...fault(`HTTP ${code}${meaning ? `: ${meaning}` : ""}`, transient, free),
    retryAfterMs: retryAfterMs(responseHeaders?.["retry-after"] ?? null, now),
  };
}
