// A local server may drop part of a prompt that is too long, and answer the rest. Only its count of tokens shows it.
import { z } from "zod";
import type { ModelRequest, PromptMessage } from "../mind/edges/model.ts";
import { bytesIn } from "../mind/spend/metered.ts";
import type { RawResponse } from "./messages.ts";
import type { Server } from "./server.ts";

// No context is smaller. A lower count is a gateway's, which leaves out what was cached, or does not really count.
const SMALLEST_CONTEXT_TOKENS = 2000;
// In the prose and JSON of a turn, a token is about four bytes.
const [FEWEST_BYTES_A_TOKEN, MOST_BYTES_A_TOKEN] = [3, 6.5];

/** Tokenizers split between words before they do anything else, so a text has at least this many tokens. */
const wordsIn = (text: string): number => text.match(/[\p{L}\p{M}'’]+|\p{N}+/gu)?.length ?? 0;

const textOf = (message: PromptMessage): string =>
  message.role === "tool" ? message.results.map(({ text }) => text).join(" ") : message.text;

/** Chat templates render tools in many ways, and some only while the last line is the user's. */
function leastTokens({ system, tools, lines }: ModelRequest): number {
  const described = lines.at(-1)?.role === "user" ? tools.map(({ description }) => description) : [];
  return wordsIn([system, ...described, ...lines.map(textOf)].join(" "));
}

export const cutByServer = (request: ModelRequest, promptTokens: number): boolean =>
  promptTokens >= SMALLEST_CONTEXT_TOKENS && promptTokens < leastTokens(request);

const loaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.number() })) });

/** 0 when it does not say. */
async function contextOfOllama({ id, url, fetch }: Server, signal: AbortSignal): Promise<number> {
  const listed = await fetch(new URL("api/ps", url), { signal })
    .then((reply) => reply.json())
    .catch(() => undefined);
  const isIt = ({ name }: { name: string }) => name === id || name === `${id}:latest`;
  return loaded.safeParse(listed).data?.models.find(isIt)?.context_length ?? 0;
}

/** Its count is lower than this prompt's should be, though a terse template could do that too. */
function countsTooFew(request: ModelRequest, promptTokens: number, bytes: number): boolean {
  const [said, results] = request.lines.slice(-2);
  if (said?.role !== "assistant" || results?.role !== "tool") return promptTokens < bytes / MOST_BYTES_A_TOKEN;
  const { promptTokens: before = 0 } = (said.whole ?? {}) as Partial<RawResponse>;
  return promptTokens < before + wordsIn(textOf(results));
}

/**
 * Ollama drops whole messages, oldest first, and then all but half a context of what is left. So a prompt may be cut
 * and still count more than its words. In doubt, it was cut unless the context that Ollama reports has room for it.
 */
export async function cutByOllama(server: Server, request: ModelRequest, promptTokens: number, signal: AbortSignal) {
  if (promptTokens < leastTokens(request)) return true;
  const bytes = bytesIn(request);
  if (!countsTooFew(request, promptTokens, bytes)) return false;
  return bytes / FEWEST_BYTES_A_TOKEN > (await contextOfOllama(server, signal));
}
