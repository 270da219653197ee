import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { mcpClient, overHttp, useTool } from "../../../test/running-daemon.ts";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { HOUR, utc } from "../../events/time.ts";

const CLI = "dist/cli.js";
const PATIENTLY = { timeout: 20_000 };

/** The built command line in a home of its own, on the real clock. */
function installed(settings = {}) {
  const home = scratchFolder();
  const env = { HOME: home, INSULA_HOME: home, INSULA_PORT: "0", INSULA_TZ: "UTC", ...settings };
  return {
    home,
    token: () => readFileSync(join(home, "token"), "utf8").trim(),
    stdio: () => new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], env }),
    spawn: (...args) => spawn(process.execPath, [CLI, ...args], { env }),
    run: (...args) =>
      new Promise((resolve) =>
        execFile(process.execPath, [CLI, ...args], { env, ...PATIENTLY }, (error, out, err) =>
          resolve({ code: error?.code ?? 0, out, err }),
        ),
      ),
    /** Resolves with `url` once it is ready, or with the `refusal` that it ended on. */
    async start() {
      const child = spawn(process.execPath, [CLI, "start"], { env });
      const ended = once(child, "exit");
      const kill = (signal) => {
        child.kill(signal);
        return ended;
      };
      onTestFinished(() => kill("SIGKILL"));
      return new Promise((resolve) =>
        createInterface(child.stderr).on("line", (line) => {
          if (!line.startsWith("{")) resolve({ refusal: line });
          else if (JSON.parse(line).msg === "ready") resolve({ url: JSON.parse(line).url, kill });
        }),
      );
    },
  };
}

test.each(["HTTP", "stdio"])("pressure, quiet mode and follow-ups survive kill -9, over %s", async (transport) => {
  const insula = installed();
  const first = await insula.start();
  let client = await mcpClient(transport === "HTTP" ? overHttp(first.url, insula.token()) : insula.stdio());
  expect((await client.listTools()).tools).toHaveLength(11);
  await useTool(client, "interoception_boost_signal", { signal: "drift", amount: 0.6 });
  const { quiet_until } = await useTool(client, "interoception_set_quiet", { duration_hours: 2 });
  const { at } = await useTool(client, "schedule_follow_up", { at: utc(Date.now() + HOUR), about: "Check the build." });
  await first.kill("SIGKILL");

  const { url } = await insula.start();
  if (transport === "HTTP") client = await mcpClient(overHttp(url, insula.token()));
  const { structuredContent: status, content } = await client.callTool({
    name: "interoception_get_status",
    arguments: {},
  });
  expect(JSON.parse(content[0].text)).toEqual(status);
  expect(status).toMatchObject({ quiet_until, follow_ups: [{ at, about: "Check the build." }] });
  expect(status.drive_pressures.drift.pressure).toBeCloseTo(0.6, 1);
});

test("a crash after sending never sends again, and what was accepted is still there", async () => {
  const agent = await standInServer(() => undefined);
  const insula = installed({ INSULA_AGENT: "webhook", INSULA_AGENT_URL: agent.url });
  const first = await insula.start();
  const headers = { authorization: `Bearer ${insula.token()}` };
  await insula.run("boost", "stale", "1");
  await expect.poll(() => agent.requests.length, PATIENTLY).toBe(1);
  const body = JSON.stringify({ id: "m", at: utc(Date.now()), source: "sms", thread: "t", from: "sam", text: "hi" });
  expect((await fetch(`${first.url}/api/events`, { method: "POST", headers, body })).status).toBe(202);
  await first.kill("SIGKILL");

  const { url } = await insula.start();
  const get = async (path) => (await fetch(url + path, { headers })).text();
  expect(await get("/metrics")).toContain('insula_acts_total{kind="wake",status="unconfirmed"} 1');
  expect(JSON.parse(await get("/api/mind/now")).running).toBeNull();
  expect(JSON.parse(await get("/api/messages")).total).toBe(1);
  expect(agent.requests).toHaveLength(1);
});

test("of racing starts one wins, keeps its files private, and stops cleanly", async () => {
  const insula = installed();
  const starts = await Promise.all([insula.start(), insula.start(), insula.start()]);
  const refusals = starts.flatMap(({ refusal }) => refusal ?? []);
  expect(refusals).toEqual([expect.stringContaining("already running"), expect.stringContaining("already running")]);
  for (const file of ["token", "insula.db", "insula.db-wal"])
    expect(statSync(join(insula.home, file)).mode & 0o77).toBe(0);

  const { url, kill } = starts.find(({ url }) => url);
  expect((await installed({ INSULA_PORT: new URL(url).port }).start()).refusal).toMatch(/in use.*INSULA_PORT/);
  expect(await kill("SIGTERM")).toEqual([0, null]);
  expect(await insula.run("status")).toMatchObject({ code: 2, out: "", err: expect.stringContaining("insula start") });
});

test("a damaged store stops the start, and is left as it is", async () => {
  const insula = installed();
  await (await insula.start()).kill("SIGTERM");
  const path = join(insula.home, "insula.db");
  const sound = readFileSync(path);
  for (const bytes of [Buffer.from("not a store"), Buffer.alloc(0), Buffer.from(sound).fill(7, sound.length / 2)]) {
    writeFileSync(path, bytes);
    expect(await insula.run("start")).toMatchObject({ code: 2, err: expect.stringContaining("is damaged") });
    expect(readFileSync(path).equals(bytes)).toBe(true);
  }
  expect(await insula.run("doctor")).toMatchObject({ code: 1, out: expect.stringMatching(/FAIL +Store/) });
});

test("with no daemon, insula mcp prints only the protocol, and a call says what to do", async () => {
  const child = installed().spawn("mcp");
  const clientInfo = { name: "older", version: "1" };
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-03-26", capabilities: {}, clientInfo } });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "interoception_get_status", arguments: {} } });
  const answers = [];
  for await (const line of createInterface(child.stdout)) if (answers.push(JSON.parse(line)) === 2) child.stdin.end();
  expect(answers).toMatchObject([
    { id: 1, result: { serverInfo: { name: "insula" } } },
    { id: 2, result: { isError: true, content: [{ text: expect.stringContaining("insula start") }] } },
  ]);
  expect(await text(child.stderr)).toBe("");
});

test("an owner steers from the terminal, and moves the drives to another home", async () => {
  const [one, other] = [installed(), installed()];
  await Promise.all([one.start(), other.start()]);
  const says = async (...args) => (await one.run(...args)).out;
  expect(await says("config", "set", "drives.disk.prompt", "Clear old builds.")).toContain("has taken it up");
  expect(await says("boost", "DISK", "1")).toContain("disk fired, and woke nobody");
  expect(await says("history")).toMatch(/disk +reflex +A boost asked for it/);
  await says("boost", "drift", "0.5");
  const { quiet_until } = JSON.parse(await says("quiet", "1h30m", "--json"));
  expect((Date.parse(quiet_until) - Date.now()) / HOUR).toBeCloseTo(1.5, 1);
  expect(await one.run("quiet", "-2")).toMatchObject({ code: 2, err: expect.stringContaining("not a duration") });

  const file = join(one.home, "interoception.json");
  await says("drives", "export", file);
  expect(await other.run("drives", "import", file)).toMatchObject({
    out: expect.stringMatching(/drift +█{10}░{10} 0\.50.*Quiet +until/s),
    err: expect.stringContaining("left out disk"),
  });
});

test("a secret is never printed, and a service holds none", async () => {
  const { run, home } = installed({ INSULA_AGENT_SECRET: "hunter2-in-the-shell" });
  const answers = [];
  for (const line of ["config set token hunter2", "config", "config --json", "config get token", "service install"])
    answers.push(await run(...line.split(" ")));
  expect(answers.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0]);
  const unit = readFileSync(/^Wrote (.+?)\. To/.exec(answers.at(-1).out)[1], "utf8");
  expect(unit).toContain(home);
  expect(JSON.stringify(answers) + unit).not.toContain("hunter2");
  expect(statSync(join(home, "secrets.json")).mode & 0o77).toBe(0);
});

test("--version names the release", async () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(await installed().run("--version")).toEqual({ code: 0, out: `${version}\n`, err: "" });
});
