import { expect } from "vitest";
import { utc } from "../../../src/events/time.ts";
import { addLine } from "../../../src/store/mind/conversation.ts";
import { browserTest, signedIn } from "../../../test/browser.ts";
import { modelServer } from "../../../test/model-server.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";

const answering = (...answers) => ({
  name: "scripted",
  costUsd: () => 0.01,
  ask: async () => ({ status: "answered", text: "", calls: [], ...answers.shift() }),
});

browserTest("Chat opens at its newest line, and keeps a draft through leaving, a failure and a reload", async () => {
  const daemon = await runningDaemon();
  await daemon.daemon.mind.change(async ({ store, now }) => {
    for (let n = 0; n < 40; n++) await addLine(store, { at: now, turn: `${n}`, speaker: "owner", text: `Line ${n}.` });
  });
  const { page, context, sees } = await signedIn(daemon, "chat");
  const box = page.getByLabel("Say something");
  await sees("Line 39.");
  await box.fill("Half a thought");
  await page.getByRole("link", { name: "memory" }).click();
  await page.getByRole("link", { name: "chat" }).click();
  await expect.poll(async () => (await page.getByText("Line 39.").boundingBox()).y).toBeLessThan(700);
  expect(await box.inputValue()).toBe("Half a thought");

  await context.setOffline(true);
  await box.press("Enter");
  await sees("That may not have gone through.");
  const [notices, composer] = [await page.locator(".notices").boundingBox(), await box.boundingBox()];
  expect(notices.y + notices.height).toBeLessThan(composer.y);
  await context.setOffline(false);
  await page.reload();
  expect(await box.inputValue()).toBe("Half a thought");
  await box.press("Enter");
  await sees("so I cannot talk");
  expect(await box.inputValue()).toBe("");
});

browserTest("an answer that hangs is stopped, after a reload too, and one that fails is tried again", async () => {
  const answers = [{ hang: true }, { code: 400 }, { text: "Half past three." }];
  const server = await modelServer(() => answers.shift());
  const daemon = await runningDaemon({ model: server.model() });
  const { page, sees } = await signedIn(daemon, "chat");
  const press = (name) => page.getByRole("button", { name }).click();
  await page.getByLabel("Say something").fill("When is pickup?");
  await press("Send");
  await expect.poll(() => server.asked).toHaveLength(1);
  await page.reload();
  await press("Stop");
  await sees("You stopped this answer.");
  await press("Try again");
  await sees("I could not finish that");
  await press("Try again");
  await sees("Half past three.");
  await expect.poll(() => page.getByRole("button", { name: /Stop|Try again/ }).count()).toBe(0);
});

browserTest("a cut answer says so; an offer reads as words, and shows what came of it", async () => {
  const calls = [
    { id: "1", name: "messages", input: { action: "search", query: "lease" } },
    { id: "2", name: "home__add_to_list", input: { listName: "Shopping", items: ["milk", "eggs"], urgent: true } },
    { id: "3", name: "send_message", input: { thread: "sam", message: "On its way." } },
  ];
  const toolbox = {
    tools: async () => [
      { name: "home__add_to_list", description: "Adds.", schema: { type: "object" }, trusted: false },
    ],
    call: async () => ({ text: "Two items were added.", isError: false }),
  };
  const chats = [{ reaches: () => true, send: async () => ({ status: "refused", detail: "the bot is blocked" }) }];
  const daemon = await runningDaemon({
    model: answering({ calls }, { text: "First, you", cut: true }),
    toolbox,
    chats,
  });
  const asking = { id: "m1", source: "sms", thread: "sam", from: "+15555550101", text: "The lease?" };
  await daemon.post("/api/events", { ...asking, at: utc(daemon.world.now()) });
  await daemon.post("/api/conversation", { text: "See to things" });
  const { page, sees } = await signedIn(daemon, "chat");
  await sees("This answer was cut off before its end.");

  await page.getByRole("link", { name: "today" }).click();
  const list = page.locator(".offer", {
    hasText:
      "Want me to use “add to list” from home, with list name: “Shopping”; items: (“milk”, “eggs”); urgent: yes?",
  });
  await list.getByRole("button", { name: "Yes, do it" }).click();
  await list.getByText("Done. Two items were added.").waitFor();
  await page.getByRole("button", { name: "Yes, do it" }).click();
  await sees("It failed. Could not reply (the bot is blocked)");
  await list.getByRole("button", { name: "Put away" }).click();
  await page.reload();
  await sees("It failed.");
  expect(await list.count()).toBe(0);
});
