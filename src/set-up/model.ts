import { UsageError } from "../events/errors.ts";
import { MINUTE } from "../events/time.ts";
import { modelsFrom } from "../run/daemon/model-edges.ts";
import { isThisMachine } from "../settings/accounts.ts";
import type { Changes, Interview } from "./interview.ts";

const NO_MODEL = {
  model: undefined,
  modelUrl: undefined,
  modelKey: undefined,
  modelPrice: undefined,
  noticerModel: undefined,
  noticerModelUrl: undefined,
  noticerModelKey: undefined,
  noticerModelPrice: undefined,
} satisfies Changes;

const HELLO = { system: "Answer in one word.", tools: [], lines: [{ role: "user", text: "Hello" }] } as const;

const whatLeaves = (to: string, capUsd: number) =>
  `What will go to ${to}: what you say to Insula, what it remembers, and the messages and calendar entries that a wake ` +
  `reads, with passwords and keys removed where it can tell them. It spends $${capUsd} a day at most.`;

async function serverOf(ask: Interview, provider: string) {
  const anthropic = provider === "anthropic";
  const modelUrl =
    anthropic && !ask.has("model-url")
      ? undefined
      : await ask.setting("modelUrl", {
          flag: "model-url",
          message: "Its server",
          otherwise: "http://127.0.0.1:11434/v1",
        });
  const host = modelUrl === undefined ? "Anthropic" : new URL(modelUrl).hostname;
  const local = isThisMachine(host);
  ask.tell(
    local
      ? "That server is on this machine. Nothing leaves unless it passes it on."
      : whatLeaves(host, ask.config().dailyCapUsd),
  );
  const modelKey = await ask.setting("modelKey", {
    flag: "model-key",
    message: anthropic ? "Your API key" : "Its key, if it needs one",
    secret: true,
    otherwise: anthropic ? undefined : "",
  });
  const modelPrice =
    anthropic && !ask.has("model-price")
      ? undefined
      : await ask.setting("modelPrice", {
          flag: "model-price",
          message: "Dollars for a million tokens, as IN/OUT",
          otherwise: local ? "0/0" : undefined,
        });
  return { modelUrl, modelKey, modelPrice };
}

export async function model(ask: Interview): Promise<void> {
  const now = ask.config().model;
  const provider = await ask.choose(
    "provider",
    "Use a language model? Noticing works without one; talking needs one.",
    {
      ...((now && { keep: [`As now: ${now}`] }) as { keep: [string] }),
      none: ["No model", "no message goes to one"],
      anthropic: ["Anthropic", "the messages that it reads are sent to Anthropic"],
      "openai-compatible": ["Ollama, or another server", "the messages that it reads are sent there"],
    },
    "keep",
  );
  if (provider === "keep" && ask.has("model")) throw new UsageError("--model needs --provider.");
  if (provider === "keep") return;
  if (provider === "none") return ask.save(NO_MODEL);

  const anthropic = provider === "anthropic";
  const server = await serverOf(ask, provider);
  const name = await ask.ask({
    flag: "model",
    message: "The model's name",
    otherwise: anthropic ? "claude-sonnet-5-5" : undefined,
  });
  const notices = await ask.choose(
    "model-notices",
    "Should a model help with noticing too?",
    { no: ["No", "it is sent only what a wake reads"], yes: ["Yes", "every message that arrives is sent to it"] },
    "no",
  );
  const changes = {
    ...NO_MODEL,
    ...server,
    model: `${provider}/${name}`,
    noticerModel: notices === "yes" ? `${provider}/${anthropic ? "claude-haiku-5-5" : name}` : undefined,
  };
  // What was saved for another server, its key above all, must not be tried on this one.
  const config = {
    ...ask.config(changes),
    ...NO_MODEL,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value)),
  };
  const answer = await ask.while("Saying hello", async () =>
    (await modelsFrom(config, ask.reach)).model?.ask({ ...HELLO, mostOutputTokens: 64, limitMs: 2 * MINUTE }),
  );
  if (answer?.status !== "answered") throw new UsageError(`The model did not answer (${answer?.detail}).`);
  await ask.save(changes);
  ask.good("The model answers.");
}
