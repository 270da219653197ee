import type { ChatTransport } from "../door/chat.ts";
import { SECOND, utc } from "../events/time.ts";
import { tryHttp } from "../wire/http.ts";
import { explained, type Reach } from "../wire/reach.ts";
import { signingWith } from "../wire/signing.ts";

const LIMIT_MS = 30 * SECOND;
const MEANINGS = { 401: "it does not accept the signature, so check replySecret", 404: "check replyUrl" };

/** Posts each reply to a bridge of the owner's, which writes it in the chat. With no `sources`, it takes any chat's. */
export function replyWebhook(
  { url, secret, sources }: { url: string; secret: string; sources: string[] },
  reach: Reach,
): ChatTransport {
  const signed = signingWith(secret, "INSULA_REPLY_SECRET");
  return {
    reaches: ({ source }) => sources.length === 0 || sources.includes(source),
    async send({ key: id, source, thread, text, replyTo }) {
      const now = reach.clock();
      const body = JSON.stringify({ id, at: utc(now), source, thread, text, replyTo });
      const attempt = await tryHttp(reach, {
        url,
        headers: signed(id, now, body),
        body,
        limitMs: LIMIT_MS,
        signal: reach.signal,
      });
      return attempt.status === "sent" ? { status: "sent" } : explained(attempt, MEANINGS);
    },
  };
}
