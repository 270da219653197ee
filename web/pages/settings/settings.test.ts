import { expect } from "vitest";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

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
