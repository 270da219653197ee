import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { insulaWith } from "../../../test/command-line.ts";
import { onChannel } from "../../../test/on-channel.ts";
import { standInPushService } from "../../../test/peers/push-service.ts";
import { MINUTE } from "../../events/time.ts";
import { atPushService } from "./services.ts";

async function withWebPush(options) {
  const service = await standInPushService();
  const daemon = await onChannel("push", service.env, options);
  const { key } = await daemon.get("/api/push");
  /** A browser with a session of its own. */
  async function subscribed() {
    const link = (await daemon.post("/api/links", {})).body.url.split("/").at(-1);
    const headers = { authorization: `Bearer ${link}` };
    const signedIn = await fetch(`${daemon.url}/sign-in`, { method: "POST", headers });
    const authorization = `Bearer ${/=(\w+)/.exec(signedIn.headers.get("set-cookie"))[1]}`;
    const device = service.newDevice(key);
    device.call = (method, path, body) => daemon.call(method, path, body, { authorization });
    expect((await device.call("PUT", "/api/push/subscription", device.subscription)).code).toBe(200);
    return device;
  }
  return { ...daemon, service, key, subscribed, devices: async () => (await daemon.get("/api/push")).devices };
}

test("a push reaches each device signed and encrypted, counts what waits, and its button works", async () => {
  const { subscribed, urgently, tool, service, post, get } = await withWebPush();
  const [phone, laptop] = [await subscribed(), await subscribed()];
  await tool("tell_owner", { message: "The backup is a day old." });
  expect(await urgently("The disk is full.")).toMatchObject({ sent: true });
  expect(phone.received).toMatchObject([{ text: "The disk is full.", badge: 2 }]);
  expect(laptop.received).toEqual(phone.received);
  expect(service.requests[0].headers).toMatchObject({ ttl: "10800", urgency: "high" });
  expect(service.requests[0].body).not.toContain("The disk");

  const [{ buttons, pressPath }] = phone.received;
  expect(buttons.map(({ label }) => label)).toEqual(["Done", "Snooze", "Wrong call"]);
  expect((await get("/api/push")).badge).toBe(2);
  await post(pressPath + buttons[0].ticket);
  expect((await get("/api/push")).badge).toBe(1);
});

test("a long text still fits what a push service takes", async () => {
  const { subscribed, urgently } = await withWebPush();
  const phone = await subscribed();
  await urgently('"€€€" '.repeat(300));
  expect(phone.received).toMatchObject([{ text: expect.stringMatching(/^("€€€" ){150,}"€€€"…$/) }]);
});

test("an expired subscription is dropped, and with none left the push is a note that says what to do", async () => {
  const { subscribed, urgently, devices, get } = await withWebPush();
  const [phone, laptop] = [await subscribed(), await subscribed()];
  laptop.code = 410;
  expect(await urgently("The disk is full.")).toMatchObject({ sent: true });
  expect(await devices()).toBe(1);
  phone.code = 404;
  expect(await urgently("A certificate runs out at noon.")).toMatchObject({ status: "noted" });
  expect(await devices()).toBe(0);
  expect(JSON.stringify(await get("/api/mind/thoughts"))).toContain("turn notifications on");
});

test("a busy service is tried again, unless another device may have the push already", async () => {
  const { subscribed, urgently, devices, jumpTo, world, service, eventually } = await withWebPush();
  const [phone, laptop] = [await subscribed(), await subscribed()];
  [phone.code, laptop.code] = [429, 500];
  expect(await urgently("The disk is full.")).toMatchObject({ status: "noted" });
  laptop.code = 429;
  const told = urgently("A certificate runs out at noon.");
  await eventually(() => expect(service.requests).toHaveLength(4));
  phone.code = 201;
  await jumpTo(world.now());
  await jumpTo(world.now() + MINUTE);
  await told;
  expect(phone.received).toMatchObject([{ text: "A certificate runs out at noon." }]);
  expect(await devices()).toBe(2);
});

test("a test goes to one device, and signing out ends that device's pushes, or everyone's", async () => {
  const { subscribed, devices, post } = await withWebPush();
  const [phone, laptop] = [await subscribed(), await subscribed()];
  await phone.call("PUT", "/api/push/subscription", phone.subscription);
  await phone.call("POST", "/api/push/test");
  expect([phone.received.length, laptop.received.length]).toEqual([1, 0]);
  laptop.key = "another";
  expect(await laptop.call("POST", "/api/push/test")).toMatchObject({
    code: 502,
    body: { code: "push_failed", error: expect.stringContaining("another key") },
  });
  await phone.call("POST", "/api/sign-out", {});
  expect((await laptop.call("GET", "/api/push")).body).toMatchObject({ devices: 1, here: true });
  await post("/api/sign-out", { everywhere: true });
  expect(await devices()).toBe(0);
});

test("an eleventh device takes the place of the oldest", async () => {
  const { subscribed, urgently, world } = await withWebPush();
  const all = [];
  for (; all.length < 11; world.jump(MINUTE)) all.push(await subscribed());
  await urgently("The disk is full.");
  expect(all.map(({ received }) => received.length)).toEqual([0, ...Array(10).fill(1)]);
});

test("the key is private and outlasts a restart, and doctor counts the devices", async () => {
  const { subscribed, home, key, stop, service, token } = await withWebPush();
  await subscribed();
  await stop();
  expect(statSync(join(home, "push-secret")).mode & 0o077).toBe(0);
  expect((await withWebPush({ home })).key).toBe(key);
  const { stdout } = await insulaWith({ ...service.env, INSULA_HOME: home, INSULA_TOKEN: token })("doctor");
  expect(stdout).toContain("Web Push has 1 device.");
});

test("a subscription that is not at a push service, or has broken keys, is refused", async () => {
  const { service, call, devices } = await withWebPush();
  const unlisted = await standInPushService();
  const { endpoint, keys } = service.newDevice().subscription;
  const refusals = [
    [unlisted.newDevice().subscription, "INSULA_PUSH_SERVICES"],
    [{ endpoint: "nonsense", keys }, "not a known push service"],
    [{ endpoint, keys: { ...keys, p256dh: `B${"A".repeat(86)}` } }, "keys.p256dh"],
    [{ endpoint, keys: { ...keys, auth: "short" } }, "keys.auth"],
  ];
  for (const [subscription, cause] of refusals)
    expect(await call("PUT", "/api/push/subscription", subscription)).toMatchObject({
      code: 400,
      body: { code: "invalid", error: expect.stringContaining(cause) },
    });
  expect([await devices(), unlisted.requests]).toEqual([0, []]);
});

test.for([
  ["https://fcm.googleapis.com/fcm/send/a", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/a", true],
  ["https://web.push.apple.com/a", true],
  ["https://wns2-par02p.notify.windows.com/w/?token=a", true],
  ["http://web.push.apple.com/a", false],
  ["https://web.push.apple.com:8443/a", false],
  ["https://web.push.apple.com.example.com/a", false],
  ["https://web.push.apple.com@example.com/a", false],
  ["blob:https://web.push.apple.com/a", false],
])("whether %s is a push service's address: %s", ([endpoint, is]) => {
  expect(atPushService(endpoint, [])).toBe(is);
});

test("without HTTPS the app is told so, and nothing can subscribe", async () => {
  const { env, newDevice } = await standInPushService();
  const { get, call } = await onChannel("push", { ...env, INSULA_PUBLIC_URL: "http://insula.example.com" });
  expect(await get("/api/push")).toMatchObject({ state: "needs_https", key: null });
  expect((await call("PUT", "/api/push/subscription", newDevice().subscription)).body.error).toContain("https://");
});
