import { expect } from "vitest";
import { browserTest, signedIn } from "../test/browser.ts";
import { runningDaemon } from "../test/running-daemon.ts";

browserTest("a reload while the daemon is stopped says so, and the app comes back by itself", async () => {
  const daemon = await runningDaemon();
  const { page, sees, barriers } = await signedIn(daemon, "memory");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await Promise.all([daemon.stop(), daemon.world.pass(10_000)]);
  await page.reload();
  await sees("Insula cannot be reached.");
  expect(await barriers()).toEqual([]);
  await runningDaemon({ home: daemon.home, env: { INSULA_PORT: new URL(daemon.url).port } });
  await sees("Standing instructions");
  // This daemon stops before the phone is closed, and would wait for its stream.
  await page.close();
});

browserTest("what is slow or cannot be read is said to be so, and never shown as empty", async () => {
  const daemon = await runningDaemon();
  await daemon.post("/api/care", { title: "Heart pill", slots: ["16:15"] });
  const { page, sees, keys } = await signedIn(daemon);
  const held = [];
  await page.route("**/api/care", (route) => held.push(route));
  await keys("settings", "link");
  await sees("Waiting for Insula…");
  expect(await page.getByText("No doses are watched.").count()).toBe(0);
  await page.unrouteAll();

  await page.route("**/api/overview", (route) => route.fulfill({ status: 502, body: "Bad Gateway" }));
  await page.reload();
  await sees("Insula cannot be reached. Trying again…");
  await page.unrouteAll();
  await daemon.post("/api/memories", { text: "Anything that stirs the page" });
  await sees("Heart pill");

  await page.route("**/api/links", (route) => route.request().method() === "GET" && route.continue());
  await keys("The hub");
  await sees("Waiting for Insula…");

  await page.route("**/surface/hub", () => {});
  await page.goto((await daemon.post("/api/links", { to: "hub" })).body.url);
  await sees("Waiting for Insula…");
});
