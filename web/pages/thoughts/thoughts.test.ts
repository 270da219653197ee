import { expect } from "vitest";
import { utc } from "../../../src/events/time.ts";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

browserTest("Read is searched and says what came of each message; a closed memory is found and reopened", async () => {
  const daemon = await runningDaemon({ env: { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: "notice" } });
  const from = (fromName, text) => ({
    id: fromName,
    source: "sms",
    thread: fromName,
    from: `+1555555010${fromName.length}`,
    fromName,
    text,
    at: utc(daemon.world.now()),
  });
  await daemon.post("/api/events", [
    from("Sam", "Can you send me the signed lease?"),
    from("Renee", "Lovely weather."),
  ]);
  const { id } = (await daemon.post("/api/memories", { text: "Sam is allergic to walnuts" })).body;
  await daemon.post("/api/memories", { text: "The spare key is with Renee" });
  await daemon.call("PATCH", `/api/memories/${id}`, { closed: true });
  const { page, sees, keys } = await signedIn(daemon, "thoughts/read");
  await sees("I am holding it.");
  daemon.world.jump(4.5 * 3_600_000);
  await daemon.world.pass(60_000);
  await sees(/Left a note: .*lease/);
  await page.getByLabel("Search messages").fill("ren weath");
  await expect.poll(() => page.locator(".excerpt").allTextContents()).toEqual(["Lovely weather."]);

  await keys("memory", "link");
  await sees("The spare key");
  await page.getByLabel("Search memories").fill("waln");
  await page.getByText("The spare key").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Reopen" }).click();
  await expect.poll(async () => (await daemon.get("/api/memories?q=walnut")).items).toMatchObject([{ closed: false }]);
});
