import { expect, vi } from "vitest";
import { browserTest, signedIn } from "../../test/browser.ts";
import { onChannel } from "../../test/on-channel.ts";
import { standInPushService } from "../../test/peers/push-service.ts";

/** Runs in the page. The browser's own would subscribe at its maker's service. */
function subscribesAtStandIn(subscription) {
  let made = null;
  PushManager.prototype.getSubscription = async () => made;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const bytes = atob(applicationServerKey.replaceAll("-", "+").replaceAll("_", "/"));
    const options = { applicationServerKey: Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)).buffer };
    made = { options, toJSON: () => subscription, unsubscribe: async () => (made = null) };
    return made;
  };
}

/** Runs in the worker. No browser lets a test press a real notification. */
async function pressFirstButton() {
  const [notification] = await self.registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification, action: notification.actions[0].action });
  await new Promise((resolve) => self.dispatchEvent(Object.assign(event, { waitUntil: resolve })));
}

browserTest("a push is decrypted at its service, shown by the service worker, and done by its button", async () => {
  const service = await standInPushService();
  const daemon = await onChannel("push", service.env);
  const device = service.newDevice((await daemon.get("/api/push")).key);
  const { page, context, keys, sees } = await signedIn(daemon, "settings");
  await context.grantPermissions(["notifications"]);
  await page.evaluate(subscribesAtStandIn, device.subscription);
  const devTools = await context.newCDPSession(page);
  const registered = new Promise((resolve) =>
    devTools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [one] }) => one && resolve(one)),
  );
  await devTools.send("ServiceWorker.enable");
  await sees("Off for this device.");
  await keys("Turn on");
  await sees("On for this device.");

  const [worker] = context.serviceWorkers();
  await worker.evaluate(() => {
    navigator.setAppBadge = async (count) => (self.badge = count);
  });
  const shown = () =>
    worker.evaluate(async () => ({
      badge: self.badge,
      notifications: (await self.registration.getNotifications()).map(({ title, body, actions }) => [
        title,
        body,
        ...actions.map((action) => action.title),
      ]),
    }));
  const text = "The <b>disk</b> is full.";
  await daemon.urgently(text);
  await devTools.send("ServiceWorker.deliverPushMessage", {
    origin: daemon.url,
    registrationId: (await registered).registrationId,
    data: JSON.stringify(device.received[0]),
  });
  const shows = (badge, ...notifications) =>
    vi.waitFor(async () => expect(await shown()).toEqual({ badge, notifications }), 15_000);
  await shows(1, ["Insula", text, "Done", "Snooze"]);

  await worker.evaluate(() => {
    const real = fetch;
    self.fetch = async () => {
      self.fetch = real;
      throw new TypeError("Offline");
    };
  });
  await worker.evaluate(pressFirstButton);
  await shows(1, ["Insula could not be reached", text, "Done", "Snooze"]);
  await worker.evaluate(pressFirstButton);
  await shows(0);
  expect((await daemon.get("/api/today")).pushed).toEqual([]);

  await keys("Turn off");
  await sees("Off for this device.");
  expect((await daemon.get("/api/push")).devices).toBe(0);
});
