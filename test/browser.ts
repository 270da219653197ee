import axe from "axe-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { chromiumPath, launchChromium, NO_CHROMIUM } from "../scripts/chromium.ts";

const missing = !chromiumPath && !process.env.CI;
if (missing) console.warn(`${NO_CHROMIUM} The tests that need a browser are skipped.`);

/** In CI nothing is skipped, so a missing browser fails there. */
export const browserTest = test.skipIf(missing);

let launched: ReturnType<typeof launchChromium> | undefined;
afterAll(async () => (await launched)?.close());

async function newContext(options) {
  launched ??= launchChromium();
  return (await launched).newContext(options);
}

/**
 * A new phone, in a zone that is not the owner's. Its test fails on a script error, on anything that the content
 * security policy had to stop unless `expectsBlocking`, and on any request that leaves `origin`.
 */
export async function phoneFor(origin, { expectsBlocking = false, open = newContext } = {}) {
  const context = await open({
    viewport: { width: 390, height: 800 },
    timezoneId: "Asia/Kathmandu",
    reducedMotion: "reduce",
  });
  context.setDefaultTimeout(15_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  if (!expectsBlocking) {
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
  }
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  return {
    page,
    context,
    sees: (text) => page.getByText(text).first().waitFor(),
    /** Taps one spot twice, as a finger does: the second tap lands on whatever is there by then. */
    async doubleTap(name) {
      const button = page.getByRole("button", { name, exact: true }).first();
      await button.click({ trial: true });
      const { x, y, width, height } = await button.boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2, { clickCount: 2, delay: 80 });
    },
    /** Tabs to a control and presses Enter, as someone with no pointer would. */
    async keys(name, role = "button") {
      const control = await page.getByRole(role, { name, exact: true }).first().elementHandle();
      for (let tabs = 0; !(await control.evaluate((element) => element === document.activeElement)); tabs++) {
        if (tabs > 80) throw new Error(`Tab never reaches the ${role} "${name}".`);
        await page.keyboard.press("Tab");
      }
      if (role !== "textbox") await page.keyboard.press("Enter");
    },
    /** What axe finds serious or critical, and any page that scrolls sideways. */
    async barriers() {
      if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
      return page.evaluate(async () => {
        const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        const wide = document.documentElement.scrollWidth > window.innerWidth ? ["it scrolls sideways"] : [];
        return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...wide];
      });
    },
  };
}

/** That phone, signed in to a running daemon by a one-time link. */
export async function signedIn(daemon, place) {
  const phone = await phoneFor(daemon.url);
  // The link itself is under the public URL, where there is one.
  const { hash } = new URL((await daemon.post("/api/links", {})).body.url);
  await phone.page.goto(`${daemon.url}/${hash}`);
  await phone.page.getByRole("navigation", { name: "Insula" }).waitFor();
  if (place) await phone.page.goto(`${daemon.url}/#/${place}`);
  return phone;
}
