import { expect } from "vitest";
import { utc } from "../../../src/events/time.ts";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

const NOTICING = { INSULA_OWNER: "Dana,dana@example.com", INSULA_PROACTIVITY: "notice" };

browserTest("a long mail is shown around the sentence that its note rests on", async () => {
  const daemon = await runningDaemon({ env: NOTICING });
  const news = `It was good to see you and the children at the lake. We got home late, and the dog slept for two days.
The garden did well this year, though the deer had most of the beans. My brother came by with his ladder and
we finally cleared the gutters, so the back room has stayed dry through all of last week's rain.

The flat is nearly ready for you. The painters finished the kitchen, the new boiler is in, and the neighbours
downstairs seem kind. I left the spare shelves in the cellar, next to the bicycle rack. The agent has all of the
paperwork now apart from one thing, and she is keen to close the file.
`;
  const mail = {
    id: "m1",
    source: "mail",
    thread: "t",
    from: "sam@example.com",
    fromName: "Sam",
    to: ["dana@example.com"],
  };
  const text = `Hi Dana,\n\n${news}\nCan you send me the signed lease?\n\nSam`;
  await daemon.post("/api/events", { ...mail, at: utc(daemon.world.now()), subject: "News", text });
  daemon.world.jump(50 * 3_600_000);
  await daemon.world.pass(60_000);
  const { page } = await signedIn(daemon);
  await page.getByText("From your mail").click();
  expect(await page.locator("blockquote mark").textContent()).toBe("Can you send me the signed lease?");
});

browserTest("times are taken as people type them, and a stopped medicine's late note goes", async () => {
  const daemon = await runningDaemon({ phone: undefined });
  const { page, sees, keys } = await signedIn(daemon, "settings");
  await keys("Add a dose");
  await page.getByLabel("Name").fill("Heart pill");
  await page.getByLabel("Times").fill("8, 8");
  await page.keyboard.press("Enter");
  await sees("Times must be written like 08:00 or 8pm.");
  await page.getByLabel("Times").fill("8am, 1 p.m. and 8pm");
  await page.keyboard.press("Enter");
  await sees("Daily at 08:00, 13:00, 20:00");

  await daemon.advanceTo("2026-03-02T14:00:00-06:00");
  await keys("today", "link");
  await page.locator(".note", { hasText: "Heart pill" }).waitFor();
  await daemon.call("DELETE", `/api/care/${(await daemon.get("/api/care")).items[0].id}`);
  await sees("Nothing to show.");
});

browserTest("an outage's note goes when the outage has ended", async () => {
  let answer = { status: "refused", detail: "HTTP 401" };
  const daemon = await runningDaemon({ env: NOTICING, phone: undefined, agent: { wake: async () => answer } });
  await daemon.post("/api/drives/boost", { signal: "curiosity", amount: 1 });
  await daemon.advanceTo("2026-03-02T12:30:00-06:00");
  const { sees } = await signedIn(daemon);
  await sees("Three wakes of your agent have failed");
  answer = { status: "sent" };
  await daemon.post("/api/mind/wake");
  await sees("Nothing needs you.");
});
