/** Where language models are served. A model is named `PROVIDER/MODEL`. */
export interface Provider {
  label: string;
  /** Its base address, unless the owner gives another. */
  url?: string;
  /** Where a key is made, for a provider that needs one at that address. */
  keysAt?: string;
  /** As IN/OUT, for a server that the owner runs. The others' prices are looked up by model. */
  price?: string;
  /** What set-up suggests for turns, and for the second opinion. */
  model?: string;
  smallModel?: string;
}

const TABLE = {
  anthropic: {
    label: "Anthropic",
    url: "https://api.anthropic.com/v1",
    keysAt: "https://platform.claude.com/settings/keys",
    model: "claude-sonnet-5-5",
    smallModel: "claude-haiku-5-5",
  },
  openai: {
    label: "OpenAI",
    url: "https://api.openai.com/v1",
    keysAt: "https://platform.openai.com/api-keys",
    model: "gpt-6.1-sol",
    smallModel: "gpt-6-luna",
  },
  google: {
    label: "Google",
    url: "https://generativelanguage.googleapis.com/v1beta",
    keysAt: "https://aistudio.google.com/apikey",
    model: "gemini-3.8-flash",
    smallModel: "gemini-3.5-flash-lite",
  },
  openrouter: {
    label: "OpenRouter",
    url: "https://openrouter.ai/api/v1",
    keysAt: "https://openrouter.ai/keys",
    model: "anthropic/claude-sonnet-5.5",
    smallModel: "anthropic/claude-haiku-5.5",
  },
  ollama: { label: "Ollama", url: "http://127.0.0.1:11434/v1", price: "0/0" },
  // It serves the one model that it was started with, under any name.
  "llama.cpp": { label: "llama.cpp", url: "http://127.0.0.1:8080/v1", price: "0/0", model: "default" },
  "openai-compatible": { label: "Another OpenAI-compatible server" },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof TABLE;

export const PROVIDERS: Record<ProviderName, Provider> = TABLE;

export const providerOf = (model: string) => model.slice(0, model.indexOf("/")) as ProviderName;
