import type { LanguageModel, ModelMessage, Tool, ToolSet } from "ai";
import type { ModelRequest, ToolSpec } from "../mind/edges/model.ts";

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
  lend?(web: NonNullable<ModelRequest["web"]>): ToolSet;
  /** For a server that may drop part of a prompt without saying so. Never rejects. */
  cutThePrompt?(request: ModelRequest, promptTokens: number, signal: AbortSignal): Promise<boolean>;
}
