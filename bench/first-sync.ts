import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY } from "../src/events/time.ts";
import { realDovecot } from "../test/peers/dovecot.ts";
import { residentMb } from "./daemon.ts";
import { delivered, mailRecords } from "./mail.ts";

const MAILS = 2000;
// All within the 90 days that are fetched and read, and none so recent that its deadline could still be ahead.
const [OLDEST_MS, NEWEST_MS] = [89 * DAY, 30 * DAY];

const IDLE_MS = 45_000;

type Dovecot = Awaited<ReturnType<typeof realDovecot>>;

function fill(dovecot: Dovecot): void {
  const records = mailRecords(1);
  for (let index = 0; index < MAILS; index += 1) {
    const at = Date.now() - OLDEST_MS + ((OLDEST_MS - NEWEST_MS) * index) / MAILS;
    const { raw, box } = delivered(records.next().value, at);
    dovecot.deliver(raw, at, box);
  }
}

/** Of a process and its children, which are the extractor and the reader of PDFs. */
function peakMb(pid: number | string | undefined): number {
  try {
    const kib = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return [...children].reduce((sum, child) => sum + peakMb(child), kib * 1024e-6);
  } catch {
    // It ended meanwhile.
    return 0;
  }
}

/** The built daemon's first sync from a real Dovecot. Linux only, for the peak of its memory. */
export async function benchFirstSync(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "insula-bench-"));
  const endings: (() => unknown)[] = [() => rmSync(home, { recursive: true })];
  try {
    const dovecot = await realDovecot((ending) => void endings.unshift(ending));
    fill(dovecot);
    const env = {
      INSULA_HOME: home,
      INSULA_PORT: "0",
      INSULA_TOKEN: "bench",
      INSULA_OWNER: "Dana Whitlock,dana@example.com",
      INSULA_PROACTIVITY: "notice",
      INSULA_IMAP_URL: dovecot.url,
    };
    const startedAt = performance.now();
    const child = spawn(process.execPath, ["dist/cli.js", "start"], { env, stdio: ["ignore", "ignore", "pipe"] });
    endings.unshift(() => child.kill() && once(child, "exit"));
    const lines = createInterface(child.stderr);
    let url = "";
    lines.on("line", (line) => {
      url ||= JSON.parse(line).url ?? "";
    });
    while (!url) await once(lines, "line");
    const ask = (path: string) => fetch(url + path, { headers: { authorization: "Bearer bench" } });
    const get = async (path: string) => JSON.parse(await (await ask(path)).text());

    let [slowestMs, mostMb] = [0, 0];
    for (let done = false; !done; await sleep(500)) {
      const askedAt = performance.now();
      const { items, backlog } = await get("/api/sources");
      slowestMs = Math.max(slowestMs, performance.now() - askedAt);
      mostMb = Math.max(mostMb, peakMb(child.pid));
      if (items[0].failures > 0) throw new Error(items[0].detail);
      done = items[0].heardAt !== null && !items[0].sync && backlog === 0;
    }
    const seconds = (performance.now() - startedAt) / 1000;
    const { total } = await get("/api/messages?limit=1");
    const { notes, pushed } = await get("/api/today");

    await sleep(IDLE_MS);
    const idleMb = residentMb(child.pid ?? 0);

    const landedAt = performance.now();
    dovecot.deliver("From: ann@example.com\nSubject: Photos\n\nCould you send me the photos?\n", Date.now());
    const isJudged = ({ items: [newest] }: { items: { subject: string; findings: unknown }[] }) =>
      newest?.subject === "Photos" && newest.findings;
    while (!isJudged(await get("/api/messages?limit=1"))) await sleep(50);
    console.table({
      "mails stored": total,
      seconds: Math.round(seconds),
      "peak MB, with its children (aim: 700)": Math.round(mostMb),
      "slowest answer meanwhile, ms": Math.round(slowestMs),
      notes: notes.length,
      pushes: pushed.length,
      [`MB, ${IDLE_MS / 1000} s later`]: Math.round(idleMb),
      "ms to judge the next mail (aim: 3000)": Math.round(performance.now() - landedAt),
    });
  } finally {
    for (const ending of endings) await ending();
  }
}
