import { createHash } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { MINUTE, SECOND } from "../events/time.ts";
import type { Log } from "../run/daemon/log.ts";
import type { World } from "../run/real-world.ts";
import { tokenIn } from "./guards.ts";
import { answerWith, Refusal } from "./refusals.ts";

const MOST_GUESSES = 10;
const WINDOW_MS = MINUTE;
// The addresses past this many share one count, so that a flood of them cannot fill the memory.
const MOST_ADDRESSES = 1000;
// Every token that Insula makes is longer, and past guessing at any rate.
const UNGUESSABLE_LENGTH = 32;

const isLoopback = (address: string) => /^(::1$|(::ffff:)?127\.)/.test(address);

/**
 * Turns away an address that has tried too many wrong tokens in a minute. One stale token, however often it comes, is
 * one guess. The owner may share that address, so a long token, and any from this machine, is still let in if right.
 */
export function limitGuesses({ world, log }: { world: Pick<World, "elapsedMs">; log: Log }): MiddlewareHandler {
  const guesses = new Map<string, Set<string>>();
  let endsMs = Number.NEGATIVE_INFINITY;

  return async (context, next) => {
    const token = tokenIn(context);
    if (token === undefined) return next();
    if (world.elapsedMs() >= endsMs) {
      guesses.clear();
      endsMs = world.elapsedMs() + WINDOW_MS;
    }
    const address = (context.env as Partial<HttpBindings> | undefined)?.incoming?.socket.remoteAddress ?? "";
    const counted = guesses.has(address) || guesses.size < MOST_ADDRESSES ? address : "others";
    const isSpent = () => (guesses.get(counted)?.size ?? 0) >= MOST_GUESSES;

    if (!isSpent() || token.length >= UNGUESSABLE_LENGTH || isLoopback(address)) {
      await next();
      if (context.res.status !== 401) return;
      if (!isSpent()) {
        guesses.set(counted, (guesses.get(counted) ?? new Set()).add(createHash("sha256").update(token).digest("hex")));
        if (isSpent()) log.warn({ guesses: MOST_GUESSES }, "someone is trying wrong tokens");
        return;
      }
    }
    const seconds = Math.max(1, Math.ceil((endsMs - world.elapsedMs()) / SECOND));
    const error = `Too many wrong tokens have come from this address. Try again in ${seconds} s.`;
    context.res = answerWith(context, new Refusal("too_many_guesses", error), { "Retry-After": String(seconds) });
  };
}
