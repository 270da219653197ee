import type { Attempt, Phone, Subscription } from "../../door/phone.ts";
import { HOUR, SECOND } from "../../events/time.ts";
import { below, tryHttp } from "../../wire/http.ts";
import { type Io, withStatusMeaning } from "../../wire/io.ts";
import type { Buttons } from "../buttons.ts";
import { cutAtWord, jsonBytes } from "../cut.ts";
import { keysFrom } from "./keys.ts";
import { atPushService } from "./services.ts";

interface WebPushSettings {
  /** Push services are told its origin, as who is sending. */
  publicUrl: string;
  secret(): string;
  /** Besides the browsers' own. */
  services: readonly string[];
  buttons: Buttons;
}

/** What the service worker is given. An installed worker may be older than the daemon, so fields are only added. */
export interface Payload {
  text: string;
  /** A later push with the same one takes this one's place on the screen. */
  tag: string;
  at: number;
  buttons: { label: string; ticket: string }[];
  /** The path that a ticket is added to. It follows the public URL's, which in a fleet names the owner. */
  pressPath: string;
  /** The number for the app's icon. */
  badge: number;
}

const LIMIT_MS = 20 * SECOND;
// A service need take only 4,096 bytes, with the buttons and the encryption in them.
const MOST_BYTES = 3000;
// A push is about the next three hours. A phone that was off for longer finds it on Today.
const KEPT_MS = 3 * HOUR;

const TURN_ON = "turn notifications on in the app, under Settings";
const OTHER_KEY = `the device subscribed with another key; ${TURN_ON}`;
const EXPIRED = `the device's subscription has ended; ${TURN_ON}`;
const MEANINGS = { 401: OTHER_KEY, 403: OTHER_KEY, 404: EXPIRED, 410: EXPIRED };
const NOBODY: Attempt = { status: "refused", detail: `no device is subscribed; ${TURN_ON}` };
const UNLISTED: Attempt = { status: "refused", detail: "the device's push service is no longer in pushServices" };

// One device that has it is enough, and one that may have it rules out another try.
const BEST_FIRST = ["sent", "unconfirmed", "not-sent", "refused"];

export function webPushPhone({ publicUrl, secret, services, buttons }: WebPushSettings, io: Io): Phone {
  const takes = (endpoint: string) => atPushService(endpoint, services);

  async function post(to: Subscription, payload: Payload): Promise<Attempt & { code?: number }> {
    if (!takes(to.endpoint)) return UNLISTED;
    const { generateRequestDetails } = await import("web-push");
    const { headers, body } = generateRequestDetails(to, JSON.stringify(payload), {
      vapidDetails: { subject: new URL(publicUrl).origin, ...keysFrom(secret()) },
      TTL: KEPT_MS / SECOND,
      urgency: "high",
    });
    const { "Content-Length": _, ...rest } = headers;
    const request = { url: to.endpoint, headers: rest, body: new Uint8Array(body) };
    return tryHttp(io, { ...request, limitMs: LIMIT_MS, signal: io.signal });
  }

  return {
    subscribing: { key: () => keysFrom(secret()).publicKey, takes },
    async push({ key, text, word }, subscribers) {
      if (!subscribers) return NOBODY;
      const at = io.clock();
      const payload: Payload = {
        text: cutAtWord(text, MOST_BYTES, jsonBytes),
        tag: word ?? key,
        at,
        buttons: buttons.on(word, at),
        pressPath: below(publicUrl, "press/").pathname,
        badge: await subscribers.badge(),
      };
      const tries = (await subscribers.all()).map(async (subscription): Promise<Attempt> => {
        const answer = await post(subscription, payload);
        if (answer.status === "sent") return { status: "sent" };
        if (answer.code === 404 || answer.code === 410) await subscribers.drop(subscription);
        return withStatusMeaning(answer, MEANINGS);
      });
      const attempts = await Promise.all(tries);
      return attempts.sort((a, b) => BEST_FIRST.indexOf(a.status) - BEST_FIRST.indexOf(b.status))[0] ?? NOBODY;
    },
  };
}
