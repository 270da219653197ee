import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

const CALENDAR = `BEGIN:VCALENDAR
BEGIN:VEVENT
UID:dentist
DTSTAMP:20260301T000000Z
DTSTART:20260303T150000Z
SUMMARY:Dentist
END:VEVENT
END:VCALENDAR`;

browserTest("a replay shows its sources, owns its guess, outlasts a reload, and counts a calendar", async () => {
  const daemon = await runningDaemon();
  const { page, sees, keys } = await signedIn(daemon, "replay");
  const drop = (name, text) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const mail = readFileSync("examples/week/mail.mbox");
  await drop("All mail.mbox", mail);
  await sees(/I guessed that you are .*dana@example.com/);

  await page.reload();
  await page.getByRole("region", { name: "For you to do" }).getByText("permission slip").waitFor();
  await page.getByText("From your mail").first().click();
  await page.locator("blockquote mark").first().waitFor();
  await keys("That is not me");
  await page.getByLabel("Your names and addresses").fill("dana@example.com");
  await page.keyboard.press("Enter");
  await sees("Choose All mail.mbox again to replay it as dana@example.com.");
  await drop("All mail.mbox", mail);
  await sees(/^You are .*dana@example.com in it/);

  await drop("Home.ics", CALENDAR);
  await sees("1 on the calendar");
  expect(await page.getByText(/0 read|who you are/).count()).toBe(0);
});
