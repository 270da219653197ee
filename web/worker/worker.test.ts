import { expect, onTestFinished, vi } from "vitest";
import { atPushService } from "../../src/channels/web-push/services.ts";
import { extractorHere } from "../../src/run/extractors.ts";
import { browserTest, phoneFor } from "../../test/browser.ts";
import { onChannel } from "../../test/on-channel.ts";
import { standInGooglePush } from "../../test/peers/google-push.ts";
import { httpsProxy } from "../../test/peers/https.ts";

/** Runs in the page: its time limits pass four times as fast, as the daemon's do. */
function hurry() {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms / 4);
}

/** Runs in the worker. No browser lets a test press a real notification. */
async function pressFirstButton() {
  const [notification] = await self.registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification, action: notification.actions[0].action });
  await new Promise((resolve) => self.dispatchEvent(Object.assign(event, { waitUntil: resolve })));
}

browserTest("over HTTPS, Chromium subscribes, then decrypts and shows a push, whose button marks it done", async () => {
  const service = await standInGooglePush();
  const endpoints = [];
  // Chromium writes Google's host into every endpoint, whichever service registered it.
  const atStandIn = (body) =>
    body.replace(/(?<="endpoint":")[^"]*\//, (start) => endpoints.push(start) && `${service.url}/`);
  const url = await httpsProxy(() => daemon.url, atStandIn);
  const daemon = await onChannel(
    "push",
    { INSULA_PUBLIC_URL: url, INSULA_PUSH_SERVICES: service.url },
    { extractor: { ...extractorHere(), privacyOf: async () => 0 } },
  );
  const { page, context, keys, sees } = await phoneFor(url, { open: service.open });
  async function signIn() {
    await page.goto((await daemon.post("/api/links", {})).body.url);
    await page.getByRole("link", { name: "settings" }).click();
  }
  await context.grantPermissions(["notifications"]);
  await signIn();
  expect(await context.cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  await page.getByRole("button", { name: "Turn on" }).click();
  await sees("On for this device.");
  expect(atPushService(endpoints[0], []), endpoints[0]).toBe(true);

  // The same browser, signed in again, is still one device.
  await signIn();
  await sees("On for this device.");
  expect((await daemon.get("/api/links")).items).toMatchObject([{ kind: "session", notified: true }]);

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
  const shows = (badge, ...notifications) => expect.poll(shown).toEqual({ badge, notifications });
  const text = "The <b>disk</b> is full.";
  await expect.poll(() => service.lines.size).toBe(1);
  await daemon.urgently(text);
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

  service.hangs = true;
  await page.evaluate(hurry);
  const timeout = AbortSignal.timeout;
  const hurried = vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => timeout(ms / 4));
  onTestFinished(() => hurried.mockRestore());
  await keys("Send a test");
  await sees(/The push service did not say that it took the test/);

  await keys("Turn off");
  await sees("Off for this device.");
  expect((await daemon.get("/api/push")).devices).toBe(0);
});
