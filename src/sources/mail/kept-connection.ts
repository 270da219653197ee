import { once } from "node:events";
import type { ImapFlow } from "imapflow";
import { MINUTE } from "../../events/time.ts";
import type { MailAccount } from "../../settings/accounts.ts";
import { closingOnFailure, loginsTo, logOut, mailFaultOf, PATIENCE_MS } from "./connection.ts";
import type { MailNetwork } from "./network.ts";

// A server that keeps dropping the line is only polled.
const MOST_OPENINGS = 5;
const OPENINGS_COUNT_FOR_MS = 10 * MINUTE;

/** After a sleep or a change of network, a line may be dead with no sign of it. */
async function isAlive(client: ImapFlow): Promise<boolean> {
  const late = once(AbortSignal.timeout(PATIENCE_MS), "abort").then(() => false);
  const answered = client.noop().then(
    () => client.usable,
    () => false,
  );
  return Promise.race([answered, late]);
}

/**
 * An account's one connection. While it is watched it is kept between polls, idling in the folder that the last one
 * left open. Otherwise each poll is one login, and leaves nothing behind.
 */
export function keptConnection(account: MailAccount, network: MailNetwork) {
  const logIn = loginsTo(account, network);
  let watcher: { prompt(): void; signal: AbortSignal } | undefined;
  let kept: ImapFlow | undefined;
  let openings: number[] = [];

  function take(): ImapFlow | undefined {
    const client = kept;
    kept = undefined;
    return client;
  }

  async function open(signal: AbortSignal, now: number): Promise<ImapFlow> {
    const old = take();
    if (old?.usable && (await isAlive(old))) return old;
    old?.close();
    const client = await logIn(signal);
    openings = [...openings.filter((at) => Math.abs(now - at) < OPENINGS_COUNT_FOR_MS), now];
    const prompt = () => watcher?.prompt();
    client.on("exists", prompt).on("expunge", prompt);
    // The poll that follows finds out what went wrong, and reports it.
    client.on("close", () => kept === client && openings.length < MOST_OPENINGS && prompt());
    return client;
  }

  return {
    watch(prompt: () => void, signal: AbortSignal): void {
      watcher = { prompt, signal };
      signal.addEventListener("abort", () => take()?.close());
    },

    /** Throws a SourceFault for whatever the server or the network does wrong. */
    async use<Result>(signal: AbortSignal, now: number, work: (client: ImapFlow) => Promise<Result>): Promise<Result> {
      const stopping = watcher?.signal;
      const stop = new AbortController();
      const end = () => stop.abort();
      // AbortSignal.any would leave something on the daemon's signal at every poll.
      for (const one of [signal, stopping]) one?.addEventListener("abort", end);
      try {
        const client = await open(stop.signal, now);
        const result = await closingOnFailure(client, stop.signal, () => work(client));
        if (!stopping || stopping.aborted) await logOut(client, stop.signal);
        else {
          take()?.close();
          kept = client;
          client.idle().catch(() => client.close());
        }
        return result;
      } catch (error) {
        throw mailFaultOf(error, account);
      } finally {
        stopping?.removeEventListener("abort", end);
      }
    },
  };
}
