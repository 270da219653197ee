// `channels` owns the ways to reach the owner's phone and to hear their replies. A channel makes one try through
// `wire` and says how it went. It decides nothing, retries nothing and never imports the store. This is the simplest.
import type { Attempt, Phone } from "../door/phone.ts";
import { SECOND } from "../events/time.ts";
import { below, jsonHeaders, jsonIn, tryHttp } from "../wire/http.ts";
import { type Io, withStatusMeaning } from "../wire/io.ts";
import type { Buttons } from "./buttons.ts";
import { cutAtWord, jsonBytes } from "./cut.ts";

interface NtfySettings {
  /** The server and the topic, with any login. */
  url: string;
  /** Where the phone reaches the daemon. Without it, a button would have nowhere to go. */
  publicUrl?: string;
  buttons: Buttons;
}

const LIMIT_MS = 20 * SECOND;
// A message of 4,096 bytes becomes an attachment, and the server takes twice that of JSON, escapes and buttons included.
const MOST_BYTES = 4000;
const PRIORITY = { silent: 2, urgent: 4 };

const LOGIN = "write the login into ntfyUrl, as https://user:password@host/topic or https://:TOKEN@host/topic";
const MEANINGS = {
  401: `the server refused the login; ${LOGIN}`,
  403: `the topic is protected; ${LOGIN}`,
  404: "there is no ntfy server at that address",
};
const NOT_NTFY: Attempt = { status: "refused", detail: "what answers at that address is not ntfy" };

const topicOf = (url: string) => new URL(url).pathname.split("/").findLast(Boolean) ?? "";

function rootOf(url: string): URL {
  const root = new URL(url);
  root.pathname = root.pathname.replace(/[^/]+\/?$/, "");
  return root;
}

export function ntfyPhone({ url, publicUrl, buttons }: NtfySettings, io: Io): Phone {
  const actionsOn = (word: string | undefined, base: string) =>
    buttons.on(word, io.clock()).map(({ label, ticket }) => ({
      action: "http",
      label,
      url: below(base, `press/${ticket}`),
      method: "POST",
      clear: true,
    }));
  return {
    async push({ text, word, silent }) {
      const body = JSON.stringify({
        topic: topicOf(url),
        title: "Insula",
        message: cutAtWord(text, MOST_BYTES, jsonBytes),
        priority: silent ? PRIORITY.silent : PRIORITY.urgent,
        actions: publicUrl ? actionsOn(word, publicUrl) : [],
      });
      const request = { url: rootOf(url), headers: jsonHeaders(), body, limitMs: LIMIT_MS, signal: io.signal };
      const answer = await tryHttp(io, request);
      if (answer.status !== "sent") return withStatusMeaning(answer, MEANINGS);
      return answer.body === undefined || Object(jsonIn(answer.body)).id ? { status: "sent" } : NOT_NTFY;
    },
  };
}

/** Whether an ntfy server is there and takes the login. It sends nothing. A login that may only write is refused a look. */
export async function tryNtfy(url: string, io: Io): Promise<Attempt> {
  const answer = await tryHttp(io, { url: below(url, "auth"), limitMs: LIMIT_MS, signal: io.signal });
  if (answer.status === "sent") return Object(jsonIn(answer.body)).success ? { status: "sent" } : NOT_NTFY;
  return answer.code === 403 && new URL(url).password ? { status: "sent" } : withStatusMeaning(answer, MEANINGS);
}
