// Draws the app's icons, and takes the README's pictures of the example week. Build first.
import { mkdirSync, writeFileSync } from "node:fs";
import { linkTo } from "../src/cli/app/open.ts";
import { realWorld } from "../src/run/real-world.ts";
import { serveExample } from "../src/server/example.ts";
import { contours } from "../web/parts/contours.ts";
import { launchChromium } from "./chromium.ts";

const PHONE = { width: 390, height: 800 };

/** `margin` keeps the island inside whatever shape a phone cuts its icons to. */
function icon(lines: number, stroke: number, margin: number, corner: number): string {
  const side = 100 + 2 * margin;
  const paths = contours(lines).map(
    (line, index) =>
      `<path d="${line}" fill-opacity="${index === 0 ? 1 : 0.06}" opacity="${1 - (index / lines) * 0.6}"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-margin} ${-margin} ${side} ${side}"><title>Insula</title>
<rect x="${-margin}" y="${-margin}" width="${side}" height="${side}" rx="${corner}" fill="#17645b"/>
<g fill="#f5f2ea" stroke="#f5f2ea" stroke-width="${stroke}" stroke-linejoin="round">${paths.join("")}</g></svg>\n`;
}

const browser = await launchChromium();
const example = await serveExample(realWorld);
try {
  writeFileSync("web/public/icon.svg", icon(3, 6, 12, 28));
  for (const side of [192, 512]) {
    const page = await browser.newPage({ viewport: { width: side, height: side } });
    await page.setContent(`<style>body{margin:0}svg{display:block}</style>${icon(5, 1.8, 22, 0)}`);
    await page.screenshot({ path: `web/public/icon-${side}.png` });
  }

  const page = await browser.newPage({ viewport: PHONE, deviceScaleFactor: 2, reducedMotion: "reduce" });
  await page.goto((await linkTo("app", { INSULA_HOME: example.home })).url);
  await page.waitForSelector(".note");
  const phones: string[] = [];
  for (const [place, colorScheme, ready] of [
    ["today", "light", ".colophon"],
    ["loose-ends", "light", ".end"],
    ["drives", "dark", ".chart"],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.goto(`${example.url}/#/${place}`);
    await page.waitForSelector(ready);
    await page.evaluate("document.fonts.ready");
    const picture = await page.screenshot({ animations: "disabled" });
    phones.push(`<img src="data:image/png;base64,${picture.toString("base64")}">`);
  }

  const table = await browser.newPage({ viewport: { width: 1330, height: 880 }, deviceScaleFactor: 1.5 });
  await table.setContent(`<style>
    body { display: flex; gap: 40px; margin: 40px; background: #dde6df }
    img { width: ${PHONE.width}px; border-radius: 28px; outline: 1px solid #17645b30 }
  </style>${phones.join("")}`);
  mkdirSync("docs/pictures", { recursive: true });
  await table.screenshot({ path: "docs/pictures/app.png" });
} finally {
  await browser.close();
  await example.stop();
}
