import { expect } from "vitest";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

const dotsOn = (page, look) =>
  page
    .locator(`.chart .${look}`)
    .evaluateAll((paths) => paths.flatMap((path) => path.getAttribute("d").match(/M/g) ?? []).length);

browserTest("a wake that the agent refused is no wake, and the chart has a dot for each that is counted", async () => {
  let answer = { status: "refused", detail: "HTTP 401" };
  let taken = 0;
  async function wake() {
    if (answer.status === "sent") taken += 1;
    return answer;
  }
  const daemon = await runningDaemon({ agent: { wake } });
  await daemon.post("/api/drives/boost", { signal: "curiosity", amount: 1 });
  const { page, sees, keys } = await signedIn(daemon, "drives");
  await sees("The wake at 12:00 did not go through: HTTP 401.");
  await sees("One other wake did not go through.");
  expect(await daemon.get("/api/drives")).toMatchObject({ last_wake: null, wakes_today: 0 });
  expect((await daemon.get("/api/drives/history?signal=curiosity")).emissions).toMatchObject([{ woke: false }]);
  expect([await dotsOn(page, "wakes"), await dotsOn(page, "failed")]).toEqual([0, 1]);

  answer = { status: "sent", outcome: "acknowledged" };
  await daemon.advanceTo("2026-03-03T01:00:00-06:00");
  await keys("Wake now");
  await sees("You asked for it.");
  expect(taken).toBeGreaterThan(2);
  await sees(`${taken} wakes, each for a reason`);
  expect(await dotsOn(page, "wakes")).toBe(taken);
});

browserTest("with only a model there is a last wake, and one that the cap stopped is not it", async () => {
  const model = {
    name: "scripted",
    costUsd: () => 0.01,
    ask: async () => ({ status: "answered", text: "Fine.", calls: [] }),
  };
  const daemon = await runningDaemon({ agent: undefined, model });
  const { sees, keys } = await signedIn(daemon, "drives");
  await keys("Wake now");
  await sees("Last at 12:00.");

  await daemon.call("PATCH", "/api/settings", { dailyCapUsd: 0.01 });
  await daemon.world.pass(60_000);
  await keys("Wake now");
  await sees(/The wake at 12:01 did not go through: the day's cap/);
  await sees("Last at 12:00.");
  await sees("1 wake, for a reason");
});
