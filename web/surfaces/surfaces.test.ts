import { expect } from "vitest";
import { saveData } from "../../src/mind/memory/surfaces.ts";
import { browserTest, phoneFor } from "../../test/browser.ts";
import { runningDaemon } from "../../test/running-daemon.ts";
import { standInServer } from "../../test/stand-ins.ts";

const linkTo = async (daemon, to) => (await daemon.post("/api/links", { to })).body.url;

browserTest("the hub needs its link, and logs a dose", async () => {
  const daemon = await runningDaemon();
  await daemon.post("/api/care", { title: "Eye drops", slots: ["12:00"] });
  const { page, sees, keys, barriers } = await phoneFor(daemon.url);
  await page.goto(`${daemon.url}/hub`);
  await sees("This hub needs its link.");

  await page.goto(await linkTo(daemon, "hub"));
  await sees("Due now");
  expect(await barriers()).toEqual([]);
  await keys("Given: Eye drops, 12:00");
  await sees("Given at 12:00");
});

browserTest("the screen shows a model's page, which runs no script and reaches no server", async () => {
  const daemon = await runningDaemon({ model: { name: "scripted" } });
  const elsewhere = await standInServer(() => ({}));
  const { page, sees, barriers } = await phoneFor(daemon.url, { expectsBlocking: true });
  await page.goto(await linkTo(daemon, "screen"));
  await sees("No notes are waiting.");
  expect(await barriers()).toEqual([]);

  const html = `<meta http-equiv="refresh" content="0;url=${elsewhere.url}"><link rel="stylesheet" href="${elsewhere.url}">
    <h1 style="color: rgb(1, 2, 3); background: url(${elsewhere.url})">Tides</h1><img src="${elsewhere.url}">
    <a href="${elsewhere.url}">More</a><script>document.querySelector("h1").textContent = "Ran"</script>`;
  await daemon.daemon.mind.change((moment) => saveData(moment, "surface", "screen", { title: "Tides", html }));
  await page.reload();
  const frame = page.frameLocator("iframe");
  await frame.getByText("More").click();
  expect(await frame.locator("h1").evaluate((h1) => [h1.textContent, getComputedStyle(h1).color])).toEqual([
    "Tides",
    "rgb(1, 2, 3)",
  ]);
  expect(elsewhere.requests).toEqual([]);
});

browserTest("on the hub, a double tap on Skip only skips, and a stale Skip shows that the dose was given", async () => {
  const daemon = await runningDaemon();
  await daemon.post("/api/care", { title: "Eye drops", slots: ["12:00"] });
  const { id } = (await daemon.post("/api/care", { title: "Insulin", slots: ["12:10"] })).body;
  const { page, sees, doubleTap } = await phoneFor(daemon.url);
  await page.goto(await linkTo(daemon, "hub"));
  await doubleTap("Skip Eye drops, 12:00");
  await sees("Skipped");

  await daemon.post(`/api/care/${id}/doses`, {});
  await page.getByRole("button", { name: "Skip Insulin, 12:10" }).click();
  await sees("That dose was given at 12:00");
  await page.locator(".dose.logged").waitFor();
  expect((await daemon.get("/api/today")).doses).toMatchObject([{ state: "skipped" }, { state: "logged" }]);
});

browserTest("the hub's busy times hold across midnight and over several days", async () => {
  const daemon = await runningDaemon();
  const entry = (start, end, more) => ({
    type: "calendar",
    id: start,
    title: "Private",
    at: "2026-02-20T00:00:00Z",
    start: `2026-${start}:00-06:00`,
    end: `2026-${end}:00-06:00`,
    ...more,
  });
  await daemon.post("/api/events", [
    entry("02-27T09:00", "03-04T17:00"),
    entry("03-01T20:00", "03-02T00:00"),
    entry("03-01T22:00", "03-02T06:00"),
    entry("03-02T14:00", "03-02T15:00", { free: true }),
    entry("03-02T22:00", "03-03T06:00"),
  ]);
  const { page, sees } = await phoneFor(daemon.url);
  await page.goto(await linkTo(daemon, "hub"));
  await sees("On the calendar");
  const busy = await page.locator("header :is(.prose, .struck)").allTextContents();
  expect(busy).toEqual(["All day", "Until 06:00", "22:00 to Tue 3 Mar, 06:00"]);
});
