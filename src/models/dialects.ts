// Which of the AI SDK's packages speaks to a server, and what that one needs to be told.

import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import type { ToolSet } from "ai";
import { compatible } from "./compatible.ts";
import type { Dialect, Server } from "./server.ts";

const MOST_PAGE_TOKENS = 15_000;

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
