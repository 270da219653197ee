// Connects a real OpenClaw gateway to the built Insula, as docs/agents.md tells a user to, and checks what arrives at
// its model provider. It needs Linux, and runs in a network namespace that has loopback and nothing else.
//
//   node scripts/try-openclaw.mjs PATH_TO_OPENCLAW [FOLDER_OF_NODE_24]
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const [openClawPath, nodeFolder = dirname(process.execPath)] = process.argv.slice(2);
if (!openClawPath) {
  console.error("Usage: node scripts/try-openclaw.mjs PATH_TO_OPENCLAW [FOLDER_OF_NODE_24]");
  process.exit(2);
}
if (!process.env.INSULA_TRIAL_ISOLATED) {
  // As the first process of its own PID namespace, it takes every child with it when it ends.
  const isolated = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", ...process.argv];
  const env = { ...process.env, INSULA_TRIAL_ISOLATED: "1" };
  process.exit(spawnSync("unshare", isolated, { stdio: "inherit", env }).status ?? 1);
}
execFileSync("ip", ["link", "set", "lo", "up"]);
assert.deepEqual(Object.keys(networkInterfaces()), ["lo"]);

const home = mkdtempSync(join(tmpdir(), "insula-openclaw-"));
const env = { HOME: home, PATH: `${resolve(nodeFolder)}:${dirname(resolve(openClawPath))}:/usr/bin:/bin` };
const INSULA = [process.execPath, fileURLToPath(new URL("../dist/cli.js", import.meta.url))];
console.log(`Logs are in ${home}, which is removed if all goes well.`);

async function run([program, ...args], shown) {
  const { stdout } = await promisify(execFile)(program, args, { env, cwd: home });
  if (shown) console.log(`\n$ ${shown}\n${stdout}`);
  return stdout;
}
const insula = (...args) => run([...INSULA, ...args], `insula ${args.join(" ")}`);
const openClaw = (...args) => run(["openclaw", ...args]);

function start(name, [program, ...args]) {
  const log = openSync(join(home, `${name}.log`), "w");
  spawn(program, args, { env, cwd: home, stdio: ["ignore", log, log] });
}

async function until(what, look) {
  for (let tries = 0; tries < 480; tries++) {
    const found = await (async () => look())().catch(() => undefined);
    if (found) return found;
    await sleep(250);
  }
  assert.fail(`Gave up waiting for ${what}.`);
}

// The stand-in model does one thing: on a social wake it records the outcome, through OpenClaw's own tool call.
const turns = [];
let recorded = false;
const provider = createServer(async (request, response) => {
  const text = JSON.stringify((await json(request)).messages);
  turns.push({ at: Date.now(), text });
  const records = text.includes("SOCIAL: A boost") && !recorded;
  recorded ||= records;
  const call = { id: "insula__interoception_record_outcome", args: { signal: "social", outcome: "high_engagement" } };
  const toolCall = {
    index: 0,
    id: "call_1",
    type: "function",
    function: { name: "tool_call", arguments: JSON.stringify(call) },
  };
  const delta = { role: "assistant", ...(records ? { tool_calls: [toolCall] } : { content: "NO_REPLY" }) };
  const choices = [{ index: 0, delta, finish_reason: records ? "tool_calls" : "stop" }];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`data: ${JSON.stringify({ id: "turn", object: "chat.completion.chunk", choices })}\n\ndata: [DONE]\n\n`);
});
await once(provider.listen(0, "127.0.0.1"), "listening");

mkdirSync(join(home, ".openclaw"));
const model = {
  baseUrl: `http://127.0.0.1:${provider.address().port}/v1`,
  apiKey: "none",
  api: "openai-completions",
  models: [{ id: "model", name: "Stand-in", contextWindow: 200_000, maxTokens: 4096 }],
};
writeFileSync(
  join(home, ".openclaw", "openclaw.json"),
  JSON.stringify({
    gateway: { mode: "local", bind: "loopback", auth: { mode: "token", token: "a-gateway-token-for-this-trial" } },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    browser: { enabled: false },
    plugins: { enabled: false },
    models: { catalogRefresh: { enabled: false }, providers: { standin: model } },
    agents: { defaults: { model: { primary: "standin/model" } } },
  }),
);

console.log((await openClaw("--version")).trim());
start("gateway", ["openclaw", "gateway"]);
start("insula", [...INSULA, "start"]);
await until("Insula", async () => (await fetch("http://127.0.0.1:7770/healthz")).ok);
await until("the gateway", async () => (await fetch("http://127.0.0.1:18789/readyz")).ok);
const heartbeat = await until("its heartbeat", async () =>
  JSON.parse(await openClaw("cron", "list", "--all", "--json")).jobs.find(({ name }) => name === "heartbeat-main"),
);
await openClaw("cron", "scratch", heartbeat.id, "--set", "# Checks\n- Any unread mail?\n- Is the greenhouse too warm?");

const [, timerOff] = /timer off: openclaw (.*)/.exec(await insula("connect", "openclaw", "--yes"));
await until("the trial wake", () => turns.some(({ text }) => text.includes("to try the connection")));
await openClaw(...timerOff.split(" "));

assert.match(await insula("connect", "openclaw", "--no-wake"), /set up already.*timer is off/s);
assert.equal(readdirSync(join(home, ".openclaw")).filter((name) => name.includes("before-insula")).length, 1);

const listed = await openClaw("mcp", "probe", "insula", "--json");
const tools = [...new Set(listed.match(/insula__\w+/g))];
console.log(`OpenClaw lists ${tools.length} tools:\n  ${tools.join("\n  ")}`);
for (const tool of ["interoception_get_status", "tell_owner", "schedule_follow_up"])
  assert.ok(tools.includes(`insula__${tool}`), listed);

// OpenClaw leaves 30 seconds between turns that events start.
await sleep(Math.max(0, turns.at(-1).at + 30_000 - Date.now()));
const boostedAt = Date.now();
await insula("boost", "social", "1");
const turn = await until("the boost", () => turns.find(({ text }) => text.includes("SOCIAL: A boost")));
assert.match(turn.text, /Any unread mail\?/, "the checklist is in the prompt");
assert.match(turn.text, /as the insula skill says/, "the heartbeat prompt points to the wake");
assert.match(turn.text, /skills\/insula\/SKILL\.md/, "the skill is offered");
console.log(`The boost reached the model provider in ${((turn.at - boostedAt) / 1000).toFixed(1)} s.`);

await until("the outcome", async () => /high.engagement/.test(await run([...INSULA, "history", "social"])));
console.log("The model's outcome came back over MCP, with OpenClaw's own timer off.");
await insula("doctor");

const secrets = JSON.parse(readFileSync(join(home, ".insula", "secrets.json"), "utf8"));
assert.ok(!readFileSync(join(home, "insula.log"), "utf8").includes(secrets.agentSecret), "no token is logged");
rmSync(home, { recursive: true, force: true, maxRetries: 3 });
process.exit(0);
