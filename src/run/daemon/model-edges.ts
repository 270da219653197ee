import type { ChatTransport } from "../../door/chat.ts";
import { UsageError } from "../../events/errors.ts";
import type { Model, Toolbox } from "../../mind/edges/model.ts";
import type { Config } from "../../settings/all.ts";
import { PROVIDERS, providerOf } from "../../settings/providers.ts";
import { VERSION } from "../../settings/version.ts";
import type { Io } from "../../wire/io.ts";
import type { World } from "../real-world.ts";
import { ownWebhookSecret } from "./agent-edges.ts";
import type { Log } from "./log.ts";

interface Chosen {
  /** What its variables begin with. */
  setting: string;
  name: string;
  url?: string;
  key?: string;
  price?: string;
  /** For when it has no price of its own, and none is known. */
  sparePrice?: string;
}

async function modelFrom(
  { setting, name, url: given, price, sparePrice, ...chosen }: Chosen,
  config: Config,
  io: Io,
): Promise<Model> {
  const provider = providerOf(name);
  const id = name.slice(provider.length + 1);
  const key = chosen.key ?? (provider === "anthropic" ? config.anthropicKey : undefined);
  const { url: usual, keysAt, price: ownServers } = PROVIDERS[provider];
  const base = given ?? usual;
  if (base === undefined)
    throw new UsageError(`${name} needs ${setting}_URL, its server's address, like http://127.0.0.1:1234/v1.`);
  if (given === undefined && keysAt && key === undefined) {
    const variable = provider === "anthropic" ? `ANTHROPIC_API_KEY, or ${setting}_KEY` : `${setting}_KEY`;
    throw new UsageError(`${name} needs a key, from ${keysAt}. Set ${variable}.`);
  }
  const address = new URL(base);
  if (address.username || address.password)
    throw new UsageError(`${setting}_URL holds a login. Put the key in ${setting}_KEY.`);
  // An address is often given without the path that its protocol lives under.
  const url = address.origin + (address.pathname.replace(/\/+$/, "") || (usual ? new URL(usual).pathname : "/v1"));

  const [{ givenPricing, knownPricing }, { sdkModel }] = await Promise.all([
    import("../../models/prices.ts"),
    import("../../models/sdk.ts"),
  ]);
  const spare = sparePrice ?? ownServers;
  const costUsd = price ? givenPricing(price) : (knownPricing(provider, id, url) ?? (spare && givenPricing(spare)));
  if (!costUsd) {
    throw new UsageError(
      `${name} has no known price, so no cap could hold. Check its name, or set ${setting}_PRICE to its dollars for a million tokens, like 3/15, or to 0/0 for a local model.`,
    );
  }
  return sdkModel({ provider, id, url, key, costUsd }, io);
}

/** The SDK is loaded only when the owner has set a model. */
export async function modelsFrom(config: Config, io: Io): Promise<{ model?: Model; noticerModel?: Model }> {
  const { model, modelUrl, modelKey, modelPrice, noticerModel, noticerModelUrl, noticerModelKey } = config;
  const main = model && { setting: "INSULA_MODEL", name: model, url: modelUrl, key: modelKey, price: modelPrice };
  const shares = noticerModel && !noticerModelUrl && (!model || providerOf(model) === providerOf(noticerModel));
  const noticer = noticerModel && {
    setting: "INSULA_NOTICER_MODEL",
    name: noticerModel,
    url: shares ? modelUrl : noticerModelUrl,
    key: noticerModelKey ?? (shares ? modelKey : undefined),
    price: config.noticerModelPrice,
    sparePrice: shares ? modelPrice : undefined,
  };
  return {
    model: main ? await modelFrom(main, config, io) : undefined,
    noticerModel: noticer ? await modelFrom(noticer, config, io) : undefined,
  };
}

/** By daemon. Servers run on through a reload that leaves their settings alone. */
const toolboxes = new WeakMap<AbortSignal, { settings: string; toolbox?: Toolbox & { close(): unknown } }>();

export async function toolboxFrom(
  { model, mcpServers }: Config,
  world: World,
  log: Log,
  stopping: AbortSignal,
): Promise<Toolbox | undefined> {
  const settings = JSON.stringify(model ? mcpServers : {});
  const known = toolboxes.get(stopping);
  if (known?.settings === settings) return known.toolbox;
  if (!known) stopping.addEventListener("abort", () => toolboxes.get(stopping)?.toolbox?.close());
  await known?.toolbox?.close();
  const unreachable = (server: string) => log.warn({ server }, "an MCP server cannot be reached");
  const toolbox =
    settings === "{}"
      ? undefined
      : (await import("../../models/mcp-servers.ts")).mcpToolbox(mcpServers, {
          clock: world.now,
          version: VERSION,
          unreachable,
        });
  toolboxes.set(stopping, { settings, toolbox });
  return toolbox;
}

export async function replyWebhookFrom(config: Config, world: World, io: Io): Promise<ChatTransport[]> {
  const { replyUrl: url, replySecret, replySources: sources, home } = config;
  if (url === undefined) return [];
  const { replyWebhook } = await import("../../channels/reply-webhook.ts");
  return [replyWebhook({ url, secret: replySecret ?? ownWebhookSecret(home, world), sources }, io)];
}
