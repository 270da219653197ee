import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { browserTest, phoneFor } from "../../../../test/browser.ts";
import { insulaWith } from "../../../../test/command-line.ts";
import { scratchFolder } from "../../../../test/stand-ins.ts";
import { DAY, HOUR } from "../../../events/time.ts";
import { replay } from "../../../run/replay/replay.ts";
import { replayPage } from "./document.ts";

const MARKUP = `</p></style><img src=x onerror="document.title='run'">`;
const chat = (id, from, text) => ({ id, at: "2026-03-02T15:00:00Z", source: "sms", thread: id, from, text });

function withMessages() {
  const folder = scratchFolder();
  const input = join(folder, "chats.jsonl");
  const events = [
    { ...chat("a", "+15555550123", "Can you lend me the <b>ladder</b>?"), fromName: MARKUP },
    chat("b", "Dana", "The bank password is Tr0ub4dor&3x"),
    chat("c", "Sam", "Lovely evening."),
  ];
  writeFileSync(input, events.map((event) => JSON.stringify(event)).join("\n"));
  const run = (file, env, ...flags) =>
    insulaWith({ HOME: folder, ...env })("replay", input, "--owner", "Dana", "--tz", "UTC", "--html", file, ...flags);
  return { folder, input, run };
}

browserTest("the page shows the replay, keeps markup as text, loads nothing, and is the same each time", async () => {
  const { folder, run } = withMessages();
  const [file, again] = ["one.html", "two.html"].map((name) => join(folder, name));
  const [, { stdout }] = await Promise.all([run(file), run(again, { TZ: "Asia/Tokyo" }, "--json")]);
  expect(JSON.parse(stdout).told).toHaveLength(2);
  expect(readFileSync(again, "utf8")).toBe(readFileSync(file, "utf8"));
  expect(readFileSync(file, "utf8")).not.toContain("Tr0ub4dor");
  expect(statSync(file).mode & 0o077).toBe(0);

  const { href } = pathToFileURL(file);
  const { page, barriers } = await phoneFor(href);
  await page.goto(href);
  expect(await page.locator("h1").innerText()).toBe("I would have spoken 2 times.");
  expect(await page.locator(".funnel b").allInnerTexts()).toEqual(["3", "2", "2", "0"]);
  expect(await page.locator(".day").innerText()).toMatch(/<img src=x.*<b>ladder<\/b>/s);
  expect(await page.locator("img, script, .day b").count()).toBe(0);
  expect(await page.locator(".lane .trace").count()).toBe(8);
  expect(await page.locator("meta[http-equiv]").getAttribute("content")).toMatch(/^default-src 'none'; style-src 'sha/);
  expect(await barriers()).toEqual([]);
});

test("--html writes over no mailbox, and says when its folder is missing", async () => {
  const { folder, input, run } = withMessages();
  const before = readFileSync(input, "utf8");
  expect(await Promise.all([run(input), run(join(folder, "missing", "page.html"))])).toMatchObject([
    { status: 2, stderr: expect.stringContaining("will not write over") },
    { status: 2, stderr: expect.stringContaining("Give --html another path") },
  ]);
  expect(readFileSync(input, "utf8")).toBe(before);
});

test("two years with 3,000 words stay a small page, which says what it left out", async () => {
  const every = (count, ms, fields) => Array.from({ length: count }, (_, index) => ({ at: index * ms, ...fields }));
  const page = replayPage(
    {
      ...(await replay([], { zone: "UTC" })),
      until: 750 * DAY,
      messages: 150_000,
      messagesByDay: new Map(every(750, 1).map(({ at: day }) => [day, 200])),
      signals: every(54_000, HOUR / 3, { signal: "social", woke: false }),
      words: every(3000, 6 * HOUR, { via: "note", text: "Sam is waiting for your answer. ".repeat(4), noticing: null }),
    },
    { explain: false },
  );
  expect(page).toContain("I would have spoken 3,000 times.");
  expect(page).toContain("the 2,000 before them");
  expect(page.match(/<details open>/g)).toHaveLength(1);
  expect(page.length).toBeLessThan(500_000);
});
