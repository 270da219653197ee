import { expect } from "vitest";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { onChannel } from "../../../test/on-channel.ts";
import { standInPushService } from "../../../test/peers/push-service.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { standInServer } from "../../../test/stand-ins.ts";

browserTest("a form names its wrong field in words, and quiet hours stay off", async () => {
  const daemon = await runningDaemon();
  await daemon.call("PATCH", "/api/settings", { quietHours: "off" });
  const { page, sees, keys } = await signedIn(daemon, "settings");
  const quiet = page.getByRole("region", { name: "Quiet hours" });
  await quiet.getByRole("button", { name: "Change" }).click();
  await quiet.getByRole("button", { name: "Save" }).click();
  await quiet.getByText("None").waitFor();
  expect((await daemon.get("/api/overview")).settings.quietHours).toBe("off");

  await keys("memory", "link");
  await page.getByLabel("Something to remember").fill("long ".repeat(2000));
  await page.keyboard.press("Enter");
  await sees(/^Something to remember may hold [\d,]+ characters at most\.$/);
});

browserTest(
  "each link is listed with its last use and revoked alone; the last device's pushes end with a note",
  async () => {
    const service = await standInPushService();
    const daemon = await onChannel("push", service.env);
    const as = async (to) => ({
      authorization: `Bearer ${(await daemon.post("/api/links", { to })).body.url.slice(-64)}`,
    });
    const [hub, screen] = [await as("hub"), await as("screen")];
    const onIpad = { ...hub, "user-agent": "Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) Version/18.0 Safari/604.1" };
    await daemon.jumpTo("2026-03-02T12:30:00-06:00");
    await daemon.call("GET", "/surface/hub", undefined, onIpad);
    await daemon.call("PUT", "/api/push/subscription", service.newDevice().subscription);
    const { page, sees } = await signedIn(daemon, "settings");
    const list = page.getByRole("region", { name: "Signed in" });
    await list.getByText("This one").waitFor();

    const row = list.getByRole("listitem").filter({ hasText: "Last used 12:30 · Safari on iPad · made 12:00" });
    await row.getByRole("button", { name: "Revoke" }).click();
    await row.getByRole("button", { name: "Revoke? Tap again" }).click();
    await row.waitFor({ state: "detached" });
    expect((await daemon.call("GET", "/surface/hub", undefined, hub)).code).toBe(401);
    expect((await daemon.call("GET", "/surface/screen", undefined, screen)).code).toBe(200);
    expect((await daemon.get("/api/today")).notes).toEqual([]);

    await sees("A device that is signed out gets no more notifications.");
    await daemon.post("/api/sign-out", { everywhere: true });
    expect((await daemon.get("/api/today")).notes).toMatchObject([{ text: expect.stringMatching(/^No device gets/) }]);
    await daemon.call("PUT", "/api/push/subscription", service.newDevice().subscription);
    expect((await daemon.get("/api/today")).notes).toEqual([]);
  },
);

browserTest("the cookie that a browser sends to another port of this host opens nothing", async () => {
  const [daemon, neighbour] = [await runningDaemon(), await standInServer(() => ({}))];
  const { page, context, sees } = await signedIn(daemon, "settings");
  await (await context.newPage()).goto(neighbour.url);
  const { cookie } = neighbour.requests[0].headers;
  expect(cookie).toMatch(/^insula/);
  expect((await fetch(`${daemon.url}/api/messages`, { headers: { cookie } })).status).toBe(401);
  await page.reload();
  await sees("This one");
});
