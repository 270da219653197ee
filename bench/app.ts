import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../scripts/chromium.ts";
import { linkTo } from "../src/cli/app/open.ts";
import { callDaemon } from "../src/cli/client.ts";
import { DAY, MINUTE } from "../src/events/time.ts";
import { BODY } from "../src/extraction/span.ts";
import type { Moment } from "../src/mind/moment.ts";
import { silentLog } from "../src/run/daemon/log.ts";
import { realWorld } from "../src/run/real-world.ts";
import { serve } from "../src/server/serve.ts";
import { loadConfig } from "../src/settings/load.ts";
import { addMessage } from "../src/store/heard/messages.ts";
import { saveNoticing } from "../src/store/noticed/noticings.ts";
import { addEntry } from "../src/store/said/journal.ts";
import { addWord } from "../src/store/said/words.ts";

const [MESSAGES, THOUGHTS, OPEN, RUNS] = [100_000, 10_000, 2000, 9];
const TEXT = "Could you look over the second draft before we meet? ".repeat(8);

const ROUTES = [
  "/api/today",
  "/api/reading",
  "/api/mind/thoughts?limit=31",
  `/api/mind/thoughts?limit=31&after=t${THOUGHTS - 100}`,
  "/api/silences?limit=40",
  "/api/messages?limit=40",
  "/api/messages?limit=40&q=dra",
  "/api/messages?limit=40&q=nowhere",
  "/api/loose-ends?limit=40",
  "/api/loose-ends?limit=40&q=person7",
  "/api/loose-ends",
];

const PAGES = { thoughts: ".entry", "thoughts/read": ".excerpt", today: ".note", "loose-ends": ".end" };

/**
 * A message a minute and a note every ten. Every noticing was told, which is the silences' worst case.
 * The newest are open again, with a word to come.
 */
async function fill({ store, now }: Moment): Promise<void> {
  for (let index = 0; index < MESSAGES; index++) {
    const from = `person${index % 500}@example.com`;
    const message = { id: `m${index}`, at: now - index * MINUTE, source: "mail", thread: from, from, text: TEXT };
    await addMessage(store, { type: "message", fromOwner: false, ...message });
  }
  for (let index = 0; index < THOUGHTS; index++) {
    const [id, at, text] = [`t${index}`, now - index * 10 * MINUTE, TEXT.slice(0, 100)];
    const place = { source: "mail", thread: id, person: `person${index % 500}@example.com`, group: false };
    const source = { source: "mail", id: `m${index}` };
    const sources = [{ ...source, quote: { part: BODY, start: 0, end: 52 } }];
    const settled = index < OPEN ? undefined : ({ how: "answered", by: source } as const);
    const about = { id, subject: id, sure: 1, sources, place, settled, closesAt: now + 2 * DAY + index * MINUTE };
    await saveNoticing(store, { ...about, kind: "deadline", arrivedAt: at, newestAt: at, news: 0 }, at, true);
    await addEntry(store, { id, at, wake: "speaking up", whyILooked: text, whatINoticed: text, why: text });
    await addWord(store, { id, at, origin: "noticing", subject: id, via: "note", text, noticing: id, entry: id });
  }
}

async function median(measure: () => Promise<number>): Promise<string> {
  const figures: number[] = [];
  for (let run = 0; run < RUNS; run++) figures.push(await measure());
  return (figures.sort((a, b) => a - b)[RUNS >> 1] ?? 0).toFixed(0).padStart(5);
}

export async function benchApp(): Promise<void> {
  const env = {
    INSULA_HOME: mkdtempSync(join(tmpdir(), "insula-bench-")),
    INSULA_PORT: "0",
    INSULA_PROACTIVITY: "notice",
  };
  const { url, daemon, stop } = await serve(() => loadConfig(env), { world: realWorld, log: silentLog });
  try {
    await daemon.mind.change(fill);
    console.log(
      `${MESSAGES} messages, ${THOUGHTS} thoughts and ${OPEN} loose ends. Medians of ${RUNS}, in milliseconds of CPU.`,
    );
    for (const route of ROUTES) {
      const ms = await median(async () => {
        const before = process.cpuUsage();
        await callDaemon("GET", route, undefined, env);
        const { user, system } = process.cpuUsage(before);
        return (user + system) / 1000;
      });
      console.log(`${ms}  ${route}`);
    }

    const browser = await launchChromium();
    const page = await browser.newPage({ viewport: { width: 390, height: 800 }, reducedMotion: "reduce" });
    await page.goto((await linkTo("app", env)).url);
    await page.waitForSelector(".note");
    const scripts = `performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".js"))`;
    const bytes = await page.evaluate<number>(`${scripts}.reduce((sum, file) => sum + file.encodedBodySize, 0)`);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busyMs = async () =>
      1000 *
      ((await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);
    for (const [place, shown] of Object.entries(PAGES)) {
      const ms = await median(async () => {
        await page.goto(`${url}/#/replay`);
        await page.waitForSelector(".drop");
        const before = await busyMs();
        await page.goto(`${url}/#/${place}`);
        await page.waitForSelector(shown);
        return (await busyMs()) - before;
      });
      console.log(`${ms}  drawing #/${place}`);
    }
    console.log(`The first load is ${(bytes / 1000).toFixed(1)} KB of gzipped script.`);
    await browser.close();
  } finally {
    await stop();
    rmSync(env.INSULA_HOME, { recursive: true });
  }
}
