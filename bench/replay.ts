import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MINUTE, utc } from "../src/events/time.ts";
import { writeMailbox } from "./mail.ts";

const SIZES = [500, 2000];
const OPEN_ASKS = [50, 500, 2500];
const OWNER = ["--owner", "Dana Whitlock", "--owner", "dana@example.com", "--tz", "America/Chicago"];

// Each run is a process of its own, which reports as it exits. Only Linux tells it what its children cost.
const REPORTER = `data:text/javascript,import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(process.resourceUsage().maxRSS, readFileSync("/proc/self/stat", "utf8")))`;

function measured(...args: string[]) {
  const run = spawnSync(process.execPath, ["--import", REPORTER, ...args], { encoding: "utf8", maxBuffer: 1 << 30 });
  if (run.status !== 0) throw new Error(`A benchmark run failed: ${run.stderr}`);
  const [start = "", stat = ""] = (run.stderr.trim().split("\n").at(-1) ?? "").split(") ");
  const ticks = stat
    .split(" ")
    .slice(11, 15)
    .reduce((sum, part) => sum + Number(part), 0);
  return { seconds: ticks / 100, peakMb: Number.parseInt(start, 10) / 1024, output: run.stdout };
}

function report(what: string, cli: string, ...args: string[]): number {
  const startedAt = performance.now();
  const { seconds, peakMb, output } = measured(cli, "replay", ...args, "--json");
  const { messages, noticings } = JSON.parse(output);
  const waited = (performance.now() - startedAt) / 1000;
  const cost = `${waited.toFixed(1)} s, ${seconds.toFixed(1)} s of CPU, own peak ${Math.round(peakMb)} MB`;
  console.log(`${what}: ${messages} messages, ${noticings.length} noticed, ${cost}`);
  return seconds;
}

/** The same ask from as many senders, none of whom is answered. */
const asks = (count: number) =>
  Array.from({ length: count }, (_, index) => {
    const at = utc(Date.parse("2026-03-02T15:00:00Z") + index * MINUTE);
    const from = `+1202555${String(index).padStart(4, "0")}`;
    const text = `Could you send me the signed lease for flat ${index}?`;
    return JSON.stringify({ id: `m${index}`, at, source: "sms", thread: from, from, text });
  }).join("\n");

/** Replays generated mail, and ever more open asks, through the built command line. */
export async function benchReplay(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "insula-bench-"));
  try {
    for (const mails of SIZES) {
      writeMailbox(join(folder, "mail.mbox"), mails, 1);
      report("Generated mail", "dist/cli.js", join(folder, "mail.mbox"), ...OWNER);
    }
    for (const count of OPEN_ASKS) {
      writeFileSync(join(folder, "asks.jsonl"), asks(count));
      report("Open asks", "dist/cli.js", join(folder, "asks.jsonl"), ...OWNER);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Replays a mailbox of your own with this build and with another. */
export async function benchBeside(): Promise<void> {
  const { BENCH_MAIL: mail, BENCH_BESIDE: other } = process.env;
  if (!mail || !other) return console.log("Set BENCH_MAIL to a mailbox, and BENCH_BESIDE to another build's cli.js.");
  const ratio = report("This build", "dist/cli.js", mail) / report("The other", other, mail);
  console.log(`${ratio.toFixed(1)} times the CPU`);
}
