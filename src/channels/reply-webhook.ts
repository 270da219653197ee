import type { ChatTransport } from "../door/chat.ts";
import { SECOND, utc } from "../events/time.ts";
import { tryHttp } from "../wire/http.ts";
import { type Io, withStatusMeaning } from "../wire/io.ts";
import { signingWith } from "../wire/signing.ts";

const LIMIT_MS = 30 * SECOND;
const MEANINGS = { 401: "it does not accept the signature, so check replySecret", 404: "check replyUrl" };

/** Posts each reply to a bridge of the owner's, which writes it in the chat. With no `sources`, it takes any chat's. */
export function replyWebhook(
  { url, secret, sources }: { url: string; secret: string; sources: string[] },
  io: Io,
): ChatTransport {
  const signed = signingWith(secret, "INSULA_REPLY_SECRET");
  return {
    reaches: ({ source }) => sources.length === 0 || sources.includes(source),
    async send({ key: id, source, thread, text, replyTo }) {
      const now = io.clock();
      const body = JSON.stringify({ id, at: utc(now), source, thread, text, replyTo });
      const attempt = await tryHttp(io, {
        url,
        headers: signed(id, now, body),
        body,
        limitMs: LIMIT_MS,
        signal: io.signal,
      });
      return attempt.status === "sent" ? { status: "sent" } : withStatusMeaning(attempt, MEANINGS);
    },
  };
}
