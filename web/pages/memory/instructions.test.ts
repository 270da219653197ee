import { expect } from "vitest";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

browserTest(
  "refused words open the form with what was understood, and the form builds and changes a rule",
  async () => {
    const daemon = await runningDaemon();
    const { page, sees, keys, barriers } = await signedIn(daemon, "memory");
    const rules = async () => (await daemon.get("/api/instructions")).items.flatMap((one) => one.rules);
    const field = (name) => page.getByLabel(name, { exact: true });

    await field("A new instruction").fill("Mute work after 6pm when I'm tired");
    await page.keyboard.press("Enter");
    await sees("I did not understand “when I'm tired”");
    expect([await field("From").inputValue(), await field("Each day from").inputValue(), await rules()]).toEqual([
      "work",
      "18:00",
      [],
    ]);
    await field("Fri").check();
    await field("Ending").fill("2026-04-01T08:00");
    expect(await barriers()).toEqual([]);
    await keys("Save");
    await sees("In the last week it would have changed nothing.");
    expect(await rules()).toMatchObject([{ effect: "wait", days: ["fri"], until: "2026-04-01T13:00:00Z" }]);

    await field("Who is “work”?").fill("acme.example, Priya");
    await page.keyboard.press("Enter");
    await sees("“work” takes in acme.example and Priya.");

    await page.getByRole("listitem").filter({ hasText: "hold back" }).getByRole("button", { name: "Change" }).click();
    expect(await field("Ending").inputValue()).toBe("2026-04-01T08:00");
    await page.getByLabel("What I should do").selectOption("remind");
    await field("What to say").fill("<b>log</b> my hours");
    await page.getByLabel("How often").selectOption("week");
    await field("At").fill("9:30, 16:00");
    await keys("Save");
    await sees("every week on Fri at 09:30 and 16:00");
    expect((await rules()).map(({ effect }) => effect).sort()).toEqual(["group", "remind"]);

    await page.goto(`${daemon.url}/#/loose-ends`);
    await sees("Reminder: <b>log</b> my hours");
    await field("A new reminder").fill("remind me in 20 minutes to stir");
    await page.keyboard.press("Enter");
    await sees("I will remind you on Mon 2 Mar, 12:20");
  },
);
