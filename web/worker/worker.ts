import type { Payload } from "../../src/channels/web-push/phone.ts";
import type { PushState } from "../../src/server/web/push.ts";
import { pageOrAway } from "./away.ts";

declare const self: ServiceWorkerGlobalScope;

const PATIENCE_MS = 15_000;

const call = (method: string, path: string, body?: unknown) =>
  fetch(path, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });

/** A browser shows as many of the buttons as it has room for. */
function show(payload: Payload, failure?: string): Promise<void> {
  const options = {
    body: payload.text,
    tag: payload.tag,
    timestamp: payload.at,
    // A word that comes back from a snooze must buzz, though its first showing is still there.
    renotify: failure === undefined,
    silent: failure !== undefined,
    icon: "/icon-192.png",
    actions: payload.buttons.map(({ label, ticket }) => ({ title: label, action: ticket })),
    data: payload,
  };
  return self.registration.showNotification(failure ?? "Insula", options);
}

/** Only some browsers have badges, and only for an installed app. */
const setBadge = (count: number) => self.navigator.setAppBadge?.(count).catch(() => {});

/** A press that did not go through puts the notification back, and says so. */
async function press(ticket: string, payload: Payload): Promise<void> {
  const answer = await call("POST", payload.pressPath + encodeURIComponent(ticket)).catch(() => undefined);
  if (answer?.status === 403) return show({ ...payload, buttons: [] }, "That button no longer works");
  if (!answer?.ok) return show(payload, "Insula could not be reached");
  const state = await call("GET", "/api/push");
  if (state.ok) await setBadge(((await state.json()) as PushState).badge);
}

async function openToday(): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window" });
  // The screen and the hub are left as they are.
  const app = windows.find(({ url }) => new URL(url).pathname === "/");
  if (!app) return void (await self.clients.openWindow("/#/today"));
  await app.focus();
  await app.navigate("/#/today");
}

async function subscribeAgain(): Promise<void> {
  const { key, here }: Partial<PushState> = await (await call("GET", "/api/push")).json();
  if (!key || !here) return;
  const renewed = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await call("PUT", "/api/push/subscription", renewed);
}

// It caches nothing, so a new one can take over at once.
self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { mode, url } = event.request;
  if (mode === "navigate" && /^\/(hub|screen)?$/.test(new URL(url).pathname))
    event.respondWith(pageOrAway(event.request));
});

self.addEventListener("push", (event) => {
  const payload: Payload | undefined = event.data?.json();
  if (payload) event.waitUntil(Promise.all([show(payload), setBadge(payload.badge)]));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(event.action ? press(event.action, event.notification.data) : openToday());
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
