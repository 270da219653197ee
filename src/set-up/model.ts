import { UsageError } from "../events/errors.ts";
import { tryModels } from "../run/model-trial.ts";
import { isThisMachine } from "../settings/accounts.ts";
import type { Config } from "../settings/all.ts";
import { PROVIDERS, type Provider, type ProviderName } from "../settings/providers.ts";
import type { Changes, Interview } from "./interview.ts";

export const NO_MODEL = {
  model: undefined,
  modelUrl: undefined,
  modelKey: undefined,
  modelPrice: undefined,
  noticerModel: undefined,
  noticerModelUrl: undefined,
  noticerModelKey: undefined,
  noticerModelPrice: undefined,
} satisfies Changes;

const CHOICES = Object.fromEntries(
  Object.entries(PROVIDERS).map(([name, { label, keysAt }]) => [
    name,
    [label, `the messages that it reads are sent ${keysAt ? `to ${label}` : "to that server"}`],
  ]),
) as Record<ProviderName, [string, string]>;

const whatLeaves = (to: string, capUsd: number) =>
  `What will go to ${to}: what you say to Insula, what it remembers, and the messages and calendar entries that a wake ` +
  `reads, with passwords and keys removed where it can tell them. It spends $${capUsd} a day at most.`;

const isPriced = async (provider: string, name: string, url?: string) =>
  (await import("../models/prices.ts")).knownPricing(provider, name, url) !== undefined;

async function serverOf(ask: Interview, { label, url, keysAt, price }: Provider) {
  const modelUrl =
    keysAt && !ask.has("model-url")
      ? undefined
      : await ask.setting("modelUrl", {
          flag: "model-url",
          message: "Its server",
          otherwise: url ?? PROVIDERS.ollama.url,
        });
  const host = modelUrl === undefined ? label : new URL(modelUrl).hostname;
  const local = isThisMachine(host);
  ask.tell(
    local
      ? "That server is on this machine. Nothing leaves unless it passes it on."
      : whatLeaves(host, ask.config().dailyCapUsd),
  );
  const modelKey = await ask.setting("modelKey", {
    flag: "model-key",
    message: keysAt ? `Your API key, from ${keysAt}` : "Its key, if it needs one",
    secret: true,
    otherwise: keysAt ? undefined : "",
  });
  const modelPrice =
    (keysAt || price) && !ask.has("model-price")
      ? undefined
      : await ask.setting("modelPrice", {
          flag: "model-price",
          message: "Dollars for a million tokens, as IN/OUT",
          otherwise: local ? "0/0" : undefined,
        });
  return { modelUrl, modelKey, modelPrice };
}

export async function tryModel(ask: Interview, config: Config, ifItWorks?: () => Promise<void>): Promise<void> {
  const trials = await ask.while("Trying a full-sized turn, which may take a few minutes", () =>
    tryModels(config, ask.io),
  );
  const failed = trials.find(({ verdict }) => verdict === "fail");
  if (failed) throw new UsageError(failed.says);
  await ifItWorks?.();
  for (const { verdict, says } of trials) ask[verdict === "ok" ? "good" : "warn"](says);
}

export async function model(ask: Interview): Promise<void> {
  const now = ask.config().model;
  const provider = await ask.choose(
    "provider",
    "Use a language model? Noticing works without one; talking needs one.",
    {
      ...((now && { keep: [`As now: ${now}`] }) as { keep: [string] }),
      none: ["No model", "no message goes to one"],
      ...CHOICES,
    },
    "keep",
  );
  if (provider === "keep" && ask.has("model")) throw new UsageError("--model needs --provider.");
  if (provider === "keep") return;
  if (provider === "none") return ask.save(NO_MODEL);

  const chosen = PROVIDERS[provider];
  const server = await serverOf(ask, chosen);
  const name = await ask.ask({
    flag: "model",
    message: "The model's name",
    otherwise: chosen.model,
  });
  // A model that is newer than the price list, or misspelt.
  if (chosen.keysAt && !server.modelPrice && !(await isPriced(provider, name, server.modelUrl)))
    server.modelPrice = await ask.setting("modelPrice", {
      flag: "model-price",
      message: "I know no model of that name. If it is right, its dollars for a million tokens, as IN/OUT",
      otherwise: "",
    });
  const notices = await ask.choose(
    "model-notices",
    "Should a model help with noticing too?",
    {
      no: ["No", "it is sent only what a wake reads"],
      yes: ["Yes", "it is also sent what I am unsure of, or cannot read"],
    },
    "no",
  );
  const changes = {
    ...NO_MODEL,
    ...server,
    model: `${provider}/${name}`,
    noticerModel: notices === "yes" ? `${provider}/${chosen.smallModel ?? name}` : undefined,
  };
  // What was saved for another server, its key above all, must not be tried on this one.
  const config = {
    ...ask.config(changes),
    ...NO_MODEL,
    ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value)),
  };
  await tryModel(ask, config, () => ask.save(changes));
}
