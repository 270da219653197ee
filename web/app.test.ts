import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { utc } from "../src/events/time.ts";
import { addOffer } from "../src/store/mind/offers.ts";
import { browserTest, phoneFor, signedIn } from "../test/browser.ts";
import { runningDaemon } from "../test/running-daemon.ts";

const NOTICING = { INSULA_OWNER: "Dana,dana@example.com", INSULA_PROACTIVITY: "notice" };
const MARKUP = `<img src=x onerror="window.ran=true"><script>window.ran=true</script>`;

/** Someone asks Dana for something at noon, and four hours pass with no answer. */
async function askedAndLeft(daemon, fields = {}) {
  const text = "Can you send me the signed lease?";
  const message = { id: "m1", source: "sms", thread: "sam", from: "+15555550101", fromName: "Sam", text };
  await daemon.post("/api/events", { ...message, at: utc(daemon.world.now()), ...fields });
  daemon.world.jump(4.5 * 3_600_000);
  await daemon.world.pass(60_000);
}

browserTest("by keyboard alone: a note comes live, is judged, questioned and done; a dose; quiet mode", async () => {
  const daemon = await runningDaemon({ env: NOTICING });
  const { page, sees, keys } = await signedIn(daemon);
  await sees("Nothing needs you.");

  await daemon.post("/api/care", { title: "Heart pill", slots: ["16:15"] });
  await askedAndLeft(daemon);
  await sees("Two things for you.");
  await sees(/Sam is waiting/);
  await keys("Given: Heart pill, 16:15");
  await sees("Given at 16:31");
  expect((await daemon.get("/api/today")).doses).toMatchObject([{ state: "logged" }]);

  await keys("thoughts", "link");
  await keys("Yes");
  await expect.poll(async () => (await daemon.get("/api/mind/thoughts")).items[0].verdict).toBe("right_call");
  await keys("Ask why");
  await page.keyboard.press("Enter");
  await sees(/Useful, not urgent\. With no model set/);

  await keys("today", "link");
  await keys("Done");
  await sees("Nothing needs you.");
  expect((await daemon.get("/api/today")).notes).toEqual([]);

  await keys("drives", "link");
  await keys("1 hour");
  await sees("On until 17:31.");
  expect(await page.locator(".presence .mark").getAttribute("data-presence")).toBe("quiet");
  await keys("End it");
  await sees("Resting");
});

browserTest("markup in a message or a name stays text, and a wrong call leaves its sender alone", async () => {
  const daemon = await runningDaemon({ env: NOTICING });
  await askedAndLeft(daemon, {
    fromName: "<b>Sam</b>",
    text: `Can you send me the lease? ${MARKUP}${"w".repeat(300)}`,
  });
  const { page, sees, barriers } = await signedIn(daemon);
  await page.getByText("From SMS").click();
  await sees(MARKUP);
  expect(await barriers()).toEqual([]);
  expect(await page.locator("main img, main script, bdi b").count()).toBe(0);

  await page.getByRole("button", { name: "Wrong call" }).click();
  await page.getByRole("button", { name: "Leave <b>Sam</b> alone" }).click();
  await expect.poll(async () => (await daemon.get("/api/instructions")).items).toHaveLength(1);

  await page.goto(`${daemon.url}/#/thoughts/read`);
  await sees(MARKUP);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

browserTest("a lost connection says so, a tap that fails is undone, and all recovers", async () => {
  const daemon = await runningDaemon({ env: NOTICING });
  await askedAndLeft(daemon);
  const { page, context, sees } = await signedIn(daemon);
  await sees("One thing for you.");

  await context.setOffline(true);
  await sees("The connection is lost");
  await page.getByRole("button", { name: "Done" }).click();
  await sees("That tap did not go through, so this is back.");
  await daemon.tool("tell_owner", { message: "The backup finished." });

  await context.setOffline(false);
  await sees("The backup finished.");
  await sees("Two things for you.");
  expect(await page.getByText("The connection is lost").count()).toBe(0);

  await daemon.post("/api/sign-out", { everywhere: true });
  await sees("To come in, run");
});

browserTest("a model's answer shows as it is written, as text, and its offer waits for a tap", async () => {
  let finish: () => void;
  const usage = { inputTokens: 1, cachedTokens: 0, writtenTokens: 0, outputTokens: 1, searches: 0 };
  const calls = [
    { name: "messages", input: { action: "search", query: "lease" } },
    { name: "send_message", input: { thread: "sam", message: "On its way." } },
  ];
  const model = {
    name: "scripted",
    costUsd: () => 0.01,
    async ask({ onText }) {
      const call = calls.shift();
      if (call) return { status: "answered", text: "", calls: [{ id: call.name, ...call }], usage };
      onText(`First ${MARKUP}`);
      await new Promise((resolve) => {
        finish = resolve;
      });
      return { status: "answered", text: `First ${MARKUP}, then the rest.`, calls: [], usage };
    },
  };
  const sent = [];
  const chats = [{ reaches: () => true, send: async (reply) => sent.push(reply) && { status: "sent" } }];
  const daemon = await runningDaemon({ model, chats });
  const asking = { id: "m1", source: "sms", thread: "sam", from: "+15555550101", text: "The lease?" };
  await daemon.post("/api/events", { ...asking, at: utc(daemon.world.now()) });
  const { page, sees, keys } = await signedIn(daemon, "chat");

  await keys("Say something", "textbox");
  await page.keyboard.insertText("Tell Sam the lease is coming");
  await page.keyboard.press("Enter");
  await sees(`First ${MARKUP}`);
  await page.locator(".presence [data-presence=thinking]").waitFor();
  finish();
  await sees("then the rest.");
  await page.locator("[role=log][aria-busy=false]").waitFor();
  expect(await page.locator(".spoken").count()).toBe(2);
  expect(await page.evaluate("window.ran")).toBeUndefined();

  expect(sent).toEqual([]);
  await keys("Yes, do it");
  await expect.poll(() => sent).toMatchObject([{ thread: "sam", text: expect.stringContaining("On its way.") }]);
});

browserTest("settings and memories change, and a refusal keeps what was typed", async () => {
  const daemon = await runningDaemon({ env: { INSULA_QUIET_HOURS: "23:00-06:00" } });
  const { page, sees } = await signedIn(daemon, "settings");
  await page.getByRole("radio", { name: /Shadow/ }).check();
  await expect.poll(() => daemon.daemon.config.proactivity).toBe("shadow");

  const quiet = page.getByRole("region", { name: "Quiet hours" });
  await quiet.getByRole("button", { name: "Change" }).click();
  await quiet.getByLabel("From").fill("21:30");
  await quiet.getByRole("button", { name: "Save" }).click();
  await sees("INSULA_QUIET_HOURS is set where Insula was started.");
  expect(await quiet.getByLabel("From").inputValue()).toBe("21:30");

  await page.goto(`${daemon.url}/#/memory`);
  await page.getByLabel("Something to remember").fill("The spare key is with Renee");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Forget" }).click();
  expect((await daemon.get("/api/memories")).items).toMatchObject([{ text: "The spare key is with Renee" }]);
  await page.getByRole("button", { name: "Forget? Tap again" }).click();
  await expect.poll(async () => (await daemon.get("/api/memories")).items).toEqual([]);
});

browserTest("first run: a spent link says so, a pasted one signs in, and a dropped export is replayed", async () => {
  const daemon = await runningDaemon({ agent: undefined });
  const { page, sees, barriers } = await phoneFor(daemon.url);
  await page.goto(`${daemon.url}/#/sign-in/${"0".repeat(64)}`);
  await sees("That link has been used");
  expect(await barriers()).toEqual([]);
  await page.getByLabel("Sign-in link").fill((await daemon.post("/api/links", {})).body.url);
  await page.keyboard.press("Enter");
  await sees("Nothing to read yet.");
  expect(await barriers()).toEqual([]);

  const buffer = readFileSync("examples/week/mail.mbox");
  await page.locator("input[type=file]").setInputFiles({ name: "All mail.mbox", mimeType: "text/plain", buffer });
  await sees(/permission slip/);
  await sees(/dana@example.com/);
  expect(await barriers()).toEqual([]);
  expect((await daemon.get("/api/messages")).total).toBe(0);
});

browserTest("a double tap accepts one offer and not the next, and does not confirm what asks first", async () => {
  const daemon = await runningDaemon();
  await daemon.daemon.mind.change(async ({ store, now }) => {
    for (const id of ["a", "b"])
      await addOffer(store, { id, at: now, turn: "t", tool: "x", input: "{}", text: `do ${id}` });
  });
  await daemon.post("/api/memories", { text: "The spare key is with Renee" });
  const { page, sees, keys, doubleTap } = await signedIn(daemon, "memory");
  await doubleTap("Forget");
  await sees("Forget? Tap again");
  await page.reload();
  await keys("Forget");
  await page.keyboard.press("Enter");
  await sees("Forget? Tap again");

  await page.goto(`${daemon.url}/#/today`);
  await doubleTap("Yes, do it");
  await sees("One thing for you.");
  expect((await daemon.get("/api/offers")).items.filter(({ state }) => state === "open")).toHaveLength(1);
  expect((await daemon.get("/api/memories")).items).toHaveLength(1);
});
