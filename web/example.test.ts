import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { browserTest, phoneFor } from "../test/browser.ts";
import { scratchFolder, standInServer } from "../test/stand-ins.ts";

const MOST_SCRIPT_BYTES = 100_000;

/** Each page, and something on it that comes last. */
const PAGES = {
  today: ".colophon",
  "loose-ends": ".end",
  thoughts: ".entry",
  "thoughts/silences": ".ruling",
  chat: ".sidebar",
  drives: ".chart",
  memory: ".nothing",
  settings: "text=Biscuit’s tablet",
};

browserTest("demo --app opens the week in a light page that axe passes, and sends and keeps nothing", async () => {
  const [scratch, channel] = [scratchFolder(), await standInServer(() => ({}))];
  const env = { TMPDIR: scratch, INSULA_OWNER_CHANNEL: "ntfy", INSULA_NTFY_URL: `${channel.url}/topic` };
  const demo = spawn(process.execPath, ["dist/cli.js", "demo", "--app"], { env, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void demo.kill());
  const [link] = await once(createInterface(demo.stdout), "line");
  const { origin } = new URL(link);

  const { page, sees, barriers } = await phoneFor(origin);
  await page.goto(link);
  await sees(/Ray Kowalski needs you/);
  const scriptBytes = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(scriptBytes).toBeGreaterThan(0);
  expect(scriptBytes).toBeLessThan(MOST_SCRIPT_BYTES);

  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: colorScheme === "light" ? 390 : 1280, height: 800 });
    for (const [place, last] of Object.entries(PAGES)) {
      await page.goto(`${origin}/#/${place}`);
      await page.waitForSelector(last);
      expect(await barriers(), `${place}, ${colorScheme}`).toEqual([]);
    }
  }

  demo.kill();
  await once(demo, "exit");
  expect(channel.requests).toEqual([]);
  expect(readdirSync(scratch)).toEqual([]);
});
