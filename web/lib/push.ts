import { useEffect } from "preact/hooks";
import type { PushState } from "../../src/server/web/push.ts";
import { call, PATIENCE_MS } from "./api.ts";
import { useLive } from "./live.ts";

/** False over plain HTTP, and on an iPhone until the app is on the Home Screen. */
export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

const current = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

/** Where this browser takes pushes, if it does. */
export const pushEndpoint = async () => (canPush ? (await current().catch(() => undefined))?.endpoint : undefined);

function madeWith({ options }: PushSubscription, key: string): boolean {
  const bytes = String.fromCharCode(...new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0)));
  return bytes === atob(key.replaceAll("-", "+").replaceAll("_", "/"));
}

/** Whether this browser, for its part, would show a push that was signed with this key. */
export async function listensTo(key: string): Promise<boolean> {
  const subscription = Notification.permission === "granted" && (await current());
  return subscription ? madeWith(subscription, key) : false;
}

/** Call it straight from a tap: Safari asks for permission at no other time. */
export async function turnOn(key: string): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("Notifications are not allowed. Allow them for this site in the browser’s settings.");
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may have another key, or have ended at its service.
  await (await current())?.unsubscribe();
  const subscription = await Promise.race([
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (!subscription)
    throw new Error("This browser could not subscribe at its maker’s push service. A private window never can.");
  await call("PUT", "/api/push/subscription", subscription);
}

export async function turnOff(): Promise<void> {
  await call("DELETE", "/api/push/subscription");
  await (await current())?.unsubscribe();
}

/** Keeps the number on the app's icon true while the app is open. */
export function Badge() {
  const count = useLive<PushState>("/api/push")?.badge;
  useEffect(() => {
    if (count !== undefined) navigator.setAppBadge?.(count).catch(() => {});
  }, [count]);
  return null;
}
