/** `inputTokens` counts all input, of which `cachedTokens` were read from the cache and `writtenTokens` written to it. */
export interface Usage {
  inputTokens: number;
  cachedTokens: number;
  writtenTokens: number;
  outputTokens: number;
  searches: number;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  schema: Record<string, unknown>;
}

/** `input` is whatever the model wrote, unchecked. */
export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  id: string;
  name: string;
  text: string;
  isError: boolean;
}

export type PromptMessage =
  /** `image` is a data address, or a web address that the provider fetches. */
  | { role: "user"; text: string; image?: string }
  /** `whole` is the provider's own form of the message. It is opaque, and goes back as it came. */
  | { role: "assistant"; text: string; calls: ToolCall[]; whole?: unknown }
  | { role: "tool"; results: ToolResult[] };

export interface ModelRequest {
  system: string;
  tools: readonly ToolSpec[];
  lines: readonly PromptMessage[];
  mostOutputTokens: number;
  limitMs: number;
  /** Lends the provider's own search, or its fetch of one host, for one use. */
  web?: { use: "search" } | { use: "fetch"; host: string };
  onText?: (text: string) => void;
  /** Asked now and then while the model works. On false, the request is given up. */
  isWanted?: () => Promise<boolean>;
}

/** `detail` holds no text of a prompt or an answer, and no key. */
export interface ModelFault {
  status: "failed";
  detail: string;
  transient: boolean;
  /** The provider surely charged nothing. */
  free: boolean;
  retryAfterMs?: number;
  /** What it cost, when an answer came and was no use: a refusal, or one to a prompt that the server had cut. */
  usage?: Usage;
}

export interface ModelResponse {
  status: "answered";
  text: string;
  calls: ToolCall[];
  whole?: unknown;
  /** It ran into the output limit. */
  cut?: boolean;
  /** Missing when the server does not say. */
  usage?: Usage;
}

export interface Model {
  /** As the owner set it. */
  name: string;
  /** Its provider can search and fetch. */
  browses: boolean;
  costUsd(usage: Usage): number;
  /** One request, never repeated. Never rejects. In the mind, only `metered` calls this. */
  ask(request: ModelRequest): Promise<ModelResponse | ModelFault>;
}

/** The tools of the MCP servers that the owner listed. */
export interface Toolbox {
  /** A server that cannot be reached lends none. Never rejects. */
  tools(): Promise<(ToolSpec & { trusted: boolean })[]>;
  /** Gives up within two minutes. Never rejects. */
  call(name: string, input: Record<string, unknown>): Promise<{ text: string; isError: boolean }>;
}
