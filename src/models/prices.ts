import { calcPrice, findProvider } from "@pydantic/genai-prices";
import type { Usage } from "../mind/edges/model.ts";

const MILLION = 1_000_000;
// Anthropic's charges beyond a plain token, for a price that the owner gave.
const CACHE_WRITE_TIMES = 1.25;
const SEARCH_USD = 0.01;
const LISTED = ["anthropic", "openai", "google", "openrouter"];

export type Pricing = (usage: Usage) => number;

/** "IN/OUT". A cached token is charged in full, since its discount is not known. */
export function givenPricing(price: string): Pricing {
  const [input = 0, output = 0] = price.replaceAll("$", "").split("/").map(Number);
  return ({ inputTokens, writtenTokens, outputTokens, searches }) =>
    ((inputTokens + writtenTokens * (CACHE_WRITE_TIMES - 1)) * input + outputTokens * output) / MILLION +
    (input + output > 0 ? searches * SEARCH_USD : 0);
}

/** From the price list that ships with Insula. A provider is known by its address, or else by its name. */
export function knownPricing(provider: string, id: string, url: string | undefined): Pricing | undefined {
  const providerId = (url && findProvider({ providerApiUrl: url })?.id) || (LISTED.includes(provider) && provider);
  const priced = (usage: Record<string, number>) =>
    providerId ? calcPrice(usage, id, { providerId })?.total_price : undefined;
  // A model that is listed with no price is not thereby free.
  if (!priced({ input_tokens: 1000, output_tokens: 1000 })) return undefined;
  return ({ inputTokens, cachedTokens, writtenTokens, outputTokens, searches }) =>
    (priced({
      input_tokens: inputTokens,
      cache_read_tokens: cachedTokens,
      cache_write_tokens: writtenTokens,
      output_tokens: outputTokens,
    }) ?? 0) +
    searches * SEARCH_USD;
}
