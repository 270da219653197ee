import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY } from "../src/events/time.ts";
import { realDovecot } from "../test/peers/dovecot.ts";
import { writeMailbox } from "./mail.ts";

const MAILS = 20_000;
// All within the 90 days that are fetched and read, and none so recent that its deadline could still be ahead.
const [OLDEST_MS, NEWEST_MS] = [89 * DAY, 30 * DAY];

type Dovecot = Awaited<ReturnType<typeof realDovecot>>;

function fill(dovecot: Dovecot, file: string): void {
  writeMailbox(file, MAILS, 1);
  const records = readFileSync(file, "latin1")
    .split(/^From .*\n/m)
    .slice(1);
  for (const [index, record] of records.entries()) {
    const at = Date.now() - OLDEST_MS + ((OLDEST_MS - NEWEST_MS) * index) / MAILS;
    const raw = record.replace(/^Date: .*/m, `Date: ${new Date(at).toUTCString()}`);
    dovecot.deliver(Buffer.from(raw, "latin1"), at, /^From: .*<dana@/m.test(raw) ? "Sent" : "INBOX");
  }
}

/** The built daemon's first sync from a real Dovecot. Linux only, for the peak of its memory. */
export async function benchFirstSync(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "insula-bench-"));
  const endings: (() => unknown)[] = [() => rmSync(home, { recursive: true })];
  try {
    const dovecot = await realDovecot((ending) => void endings.unshift(ending));
    fill(dovecot, join(home, "mail.mbox"));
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

    let slowestMs = 0;
    for (let done = false; !done; await sleep(500)) {
      const askedAt = performance.now();
      const { items, backlog } = await get("/api/sources");
      slowestMs = Math.max(slowestMs, performance.now() - askedAt);
      if (items[0].failures > 0) throw new Error(items[0].detail);
      done = items[0].heardAt !== null && !items[0].sync && backlog === 0;
    }
    const seconds = (performance.now() - startedAt) / 1000;
    const { total } = await get("/api/messages?limit=1");
    const { notes, pushed } = await get("/api/today");

    const landedAt = performance.now();
    dovecot.deliver("From: ann@example.com\nSubject: Photos\n\nHere they are.\n", Date.now());
    while ((await get("/api/messages?limit=1")).total === total) await sleep(20);
    console.table({
      "mails stored": total,
      seconds: Math.round(seconds),
      "CPU seconds": Math.round(
        Number(/^process_cpu_seconds_total (.+)/m.exec(await (await ask("/metrics")).text())?.[1]),
      ),
      "peak MB (aim: 400)": Math.round(
        Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) * 1024e-6,
      ),
      "slowest answer meanwhile, ms": Math.round(slowestMs),
      notes: notes.length,
      pushes: pushed.length,
      "ms to store the next mail (aim: 2000)": Math.round(performance.now() - landedAt),
    });
  } finally {
    for (const ending of endings) await ending();
  }
}
