import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const STARTS = 5;
const CALLS = 50;
const IDLE_MS = 45_000;
const AIMS = { readyCpuSeconds: 1, idleMb: 100 };

/** The built command line in a new home, so that each start also makes the store. */
export async function withDaemon<Result>(
  work: (daemon: { url: string; token: string; pid: number }) => Promise<Result>,
  settings: Record<string, string> = {},
) {
  const home = mkdtempSync(join(tmpdir(), "insula-bench-"));
  const token = "bench";
  const env = { INSULA_HOME: home, INSULA_PORT: "0", INSULA_TOKEN: token, ...settings };
  const child = spawn(process.execPath, ["dist/cli.js", "start"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "exit");
  try {
    for await (const line of createInterface(child.stderr)) {
      if (!line.startsWith("{")) throw new Error(line);
      const { msg, url, pid } = JSON.parse(line);
      if (msg !== "ready") continue;
      // A log that nobody reads would fill its pipe and stop the daemon.
      child.stderr.on("data", () => {});
      return await work({ url, token, pid });
    }
    throw new Error("The daemon ended before it was ready.");
  } finally {
    child.kill();
    await ended;
    rmSync(home, { recursive: true });
  }
}

export async function metric(url: string, token: string, name: string): Promise<number> {
  const text = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  return Number(new RegExp(`^${name} (.+)$`, "m").exec(text)?.[1]);
}

/** Read from outside, since answering a request would itself take memory. */
export function residentMb(pid: number): number {
  const kib =
    process.platform === "linux"
      ? /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]
      : execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" });
  return (Number(kib) * 1024) / 1e6;
}

export async function callTools(url: string, token: string): Promise<void> {
  const client = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  for (let call = 0; call < CALLS; call += 1)
    await client.callTool({ name: "interoception_get_status", arguments: {} });
  await client.close();
}

async function sendAsk(url: string, token: string): Promise<void> {
  const ask = { id: "1", at: new Date().toISOString(), source: "sms", thread: "Sam", from: "Sam" };
  const answer = await fetch(`${url}/api/events`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ ...ask, text: "Can you send me the signed lease?" }),
  });
  if (!answer.ok) throw new Error(await answer.text());
}

const row = (measure: string, value: number, aim: number) => ({
  measure,
  Insula: Number(value.toPrecision(3)),
  aim,
  met: value <= aim,
});

/** Prints what the built daemon costs to start, and to keep. */
export async function benchDaemon(): Promise<void> {
  const cpu: number[] = [];
  for (let start = 0; start < STARTS; start += 1)
    cpu.push(await withDaemon(({ url, token }) => metric(url, token, "process_cpu_seconds_total")));
  const idleAfter = (use: typeof callTools, settings?: Record<string, string>) =>
    withDaemon(async ({ url, token, pid }) => {
      await use(url, token);
      await sleep(IDLE_MS);
      return residentMb(pid);
    }, settings);
  const [untouched, used, noticing] = await Promise.all([
    idleAfter(async () => {}),
    idleAfter(callTools),
    idleAfter(sendAsk, { INSULA_OWNER: "Dana", INSULA_PROACTIVITY: "notice" }),
  ]);
  const median = cpu.sort((a, b) => a - b)[Math.floor(STARTS / 2)] ?? Number.NaN;
  console.log(`The daemon's footprint, on Node ${process.versions.node}`);
  console.table([
    row(`CPU seconds to its first answer, median of ${STARTS}`, median, AIMS.readyCpuSeconds),
    row(`MB resident, ${IDLE_MS / 1000} s after the start`, untouched, AIMS.idleMb),
    row(`MB resident, ${IDLE_MS / 1000} s after ${CALLS} MCP calls`, used, AIMS.idleMb),
    row(`MB resident, ${IDLE_MS / 1000} s after noticing a message`, noticing, AIMS.idleMb),
  ]);
}
