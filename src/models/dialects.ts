// Which of the AI SDK's packages speaks to a server, and what that one needs to be told.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import type { LanguageModel, ModelMessage, Tool, ToolSet } from "ai";
import type { Question, ToolSpec } from "../mind/turns/model.ts";
import { compatible } from "./compatible.ts";

const MOST_PAGE_TOKENS = 15_000;

/** Everything is given to a provider outright, so that the SDK reads no key or address from the environment. */
export interface Server {
  provider: string;
  id: string;
  url: string;
  key?: string;
  fetch: typeof fetch;
}

export interface Dialect {
  model: LanguageModel;
  options?: ModelMessage["providerOptions"];
  toolOptions?: Pick<Tool, "strict">;
  /** A tool as this server can take it. */
  fitted?(tool: ToolSpec): ToolSpec;
  /** The provider's own search and fetch. */
  lend?(web: NonNullable<Question["web"]>): ToolSet;
  /** For a server that may drop part of a prompt without saying so. Never rejects. */
  cutThePrompt?(question: Question, promptTokens: number, signal: AbortSignal): Promise<boolean>;
}

function anthropic({ id, url: baseURL, key: apiKey = "none", fetch }: Server): Dialect {
  const provider = createAnthropic({ baseURL, apiKey, fetch });
  const { webSearch_20250305: search, webFetch_20250910: read } = provider.tools;
  return {
    model: provider(id),
    lend: (web): ToolSet =>
      web.use === "search"
        ? { web_search: search({ maxUses: 1 }) }
        : { web_fetch: read({ maxUses: 1, allowedDomains: [web.host], maxContentTokens: MOST_PAGE_TOKENS }) },
  };
}

/** Its newer models take tools only through the Responses API. */
const openai = ({ id, url: baseURL, key: apiKey = "none", fetch }: Server): Dialect => ({
  model: createOpenAI({ baseURL, apiKey, fetch }).responses(id),
  // It would keep each exchange for 30 days. Unstored, its reasoning comes back encrypted, to be sent again.
  options: { openai: { store: false } },
  // A strict tool has no optional field.
  toolOptions: { strict: false },
});

const google = ({ id, url: baseURL, key: apiKey = "none", fetch }: Server): Dialect => ({
  model: createGoogleGenerativeAI({ baseURL, apiKey, fetch })(id),
});

const openrouter = ({ id, url: baseURL, key: apiKey = "none", fetch }: Server): Dialect => ({
  model: createOpenRouter({ baseURL, apiKey, fetch, compatibility: "strict" }).chat(id),
});

export function dialectOf(server: Server): Dialect {
  const { provider, id } = server;
  const { hostname } = new URL(server.url);
  if (provider === "anthropic") return anthropic(server);
  if (provider === "google") return google(server);
  if (/(^|\.)api\.openai\.com$/.test(hostname)) return openai(server);
  // Gateways that name Claude as OpenRouter does take its cache marks too.
  const isGateway = provider === "openrouter" || /(^|\.)openrouter\.ai$/.test(hostname) || id.startsWith("anthropic/");
  return isGateway ? openrouter(server) : compatible(server);
}
