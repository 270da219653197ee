import { expect } from "vitest";
import { HOUR, utc } from "../../../src/events/time.ts";
import { browserTest, phoneFor, signedIn } from "../../../test/browser.ts";
import { insulaWith } from "../../../test/command-line.ts";
import { LEASE, NOTICING, VENUE, withLooseEnds } from "../../../test/loose-ends.ts";
import { doing, modelServer } from "../../../test/model-server.ts";
import { runningDaemon } from "../../../test/running-daemon.ts";
import { scriptedExtractor } from "../../../test/scripted-extractor.ts";

const dana = async () => withLooseEnds(await runningDaemon({ agent: undefined, env: NOTICING }));

browserTest("a loose end is opened, dated, dealt with, undone and searched for, by keyboard alone", async () => {
  const daemon = await dana();
  const { page, sees, keys, barriers } = await signedIn(daemon);
  await keys("loose ends", "link");
  await page.getByRole("region", { name: "Waiting on others" }).getByText("Kit").waitFor();
  await sees("deadline · a note on Wed 4 Mar, 15:00");

  await keys("Done: Sam");
  await keys("Undo");
  await page.getByRole("button", { name: "Done: Sam" }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await page.locator("blockquote mark").textContent()).toBe(LEASE);
  await keys("Change date");
  await page.getByLabel("Day").fill("2026-03-01");
  await keys("Save");
  await sees("That is in the past.");
  await page.getByLabel("Day").fill("2026-03-09");
  await keys("Save");
  await sees("deadline · a note on Sun 8 Mar, 15:00");
  expect(await barriers()).toEqual([]);
  await page.setViewportSize({ width: 1280, height: 800 });
  expect(await barriers()).toEqual([]);

  await keys("Not a thing");
  await sees("I will drop it.");
  await page.getByLabel("Search loose ends").fill("venue");
  await expect.poll(() => page.locator(".end").allTextContents()).toEqual([expect.stringContaining(VENUE)]);
  await keys("Learned", "link");
  await sees("messages from Sam");
  await keys("Dealt with", "link");
  await keys("Undo");
  await sees("Undone.");
  expect((await daemon.get("/api/lessons")).items).toEqual([]);
});

browserTest("any message shows what was found in it, and can be said to have been missed", async () => {
  const daemon = await dana();
  const text = "<b>The shed key</b> is under the pot.";
  const id = "a/b?c+d %";
  await daemon.post("/api/events", { id, at: utc(daemon.world.now()), source: "sms", thread: "Jo", from: "Jo", text });
  const { page, sees, keys, barriers } = await signedIn(daemon, "message/water");
  await sees(/^money to pay \d+%$/);
  await sees(/“\$84\.20” · the sum that is owed \d+%/);
  expect(await barriers()).toEqual([]);
  await keys("All messages", "link");
  await keys("What I found, or what I missed", "link");
  await keys("You should have caught this");
  await sees("It is among your");
  await page.getByRole("status").getByRole("link").click();
  await sees(`“${text}”`);
});

browserTest("a note's Done is undone on Today, and a dose on the hub", async () => {
  const daemon = await dana();
  daemon.world.jump(5 * HOUR);
  await daemon.post("/api/care", { title: "Eye drops", slots: ["17:30"] });
  const app = await signedIn(daemon);
  await app.keys("Done");
  await app.keys("Undo");
  await app.page.getByRole("button", { name: "Wrong call" }).waitFor();
  expect((await daemon.get("/api/today")).notes).toHaveLength(1);

  const hub = await phoneFor(daemon.url);
  await hub.page.goto((await daemon.post("/api/links", { to: "hub" })).body.url);
  await hub.keys("Given: Eye drops, 17:30");
  await hub.keys("Undo: Eye drops, 17:30");
  await hub.sees("Due in");
});

browserTest("a draft reply and Insula's own follow-through are on the page, and at the terminal", async () => {
  const DRAFT = "Hi Priya,\nThe barn, please.";
  const calls = ({ results }) => [
    ["loose_ends", {}],
    ["loose_ends", { action: "draft", id: /"id":"(\w+)"/.exec(results[0] ?? "")?.[1], text: DRAFT }],
    ["schedule", { at: "2026-03-04T09:00:00-06:00", about: "See whether the barn is booked" }],
  ];
  const { env } = await modelServer(doing({ manual: calls }));
  const extractor = scriptedExtractor({ [VENUE]: { ask: 0.99 } });
  const daemon = await runningDaemon({ agent: undefined, env: { ...NOTICING, ...env }, extractor });
  const mail = { id: "v", source: "mail", thread: "v", from: "priya@example.com", fromName: "Priya", subject: "Party" };
  await daemon.post("/api/events", { ...mail, at: utc(daemon.world.now()), text: VENUE });
  await daemon.world.pass(1000);
  await daemon.post("/api/mind/wake", {});
  await expect.poll(async () => (await daemon.get("/api/mind/promises")).items).toHaveLength(1);

  const { page, context, sees, keys, barriers } = await signedIn(daemon, "loose-ends");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("region", { name: "I will follow up" }).getByText("the barn is booked").waitFor();
  await page.getByText("has a draft reply").click();
  await sees("not sent");
  const link = await page.getByRole("link", { name: "Open in your mail program" }).getAttribute("href");
  expect(link).toMatch(/^mailto:priya@example\.com\?subject=Re%3A%20Party&body=Hi%20Priya/);
  await keys("Copy");
  await sees("Copied.");
  expect([await page.evaluate("navigator.clipboard.readText()"), await barriers()]).toEqual([DRAFT, []]);

  const insula = insulaWith({ INSULA_HOME: daemon.home, INSULA_TOKEN: daemon.token });
  const { stdout } = await insula("loose-ends");
  expect(stdout).toMatch(/has a draft reply\n\nI will follow up\n {2}Wed 4 Mar, 09:00 · See whether/);
  expect((await insula("loose-ends", "show", /date (\w+)$/m.exec(stdout)[1])).stdout).toContain(`not sent\n${DRAFT}`);
});
