// What the trials against real agents share. They need Linux, and run in a network namespace that has loopback alone.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const INSULA = [process.execPath, fileURLToPath(new URL("../../dist/cli.js", import.meta.url))];

export async function until(what, look) {
  for (const endsAt = Date.now() + 300_000; Date.now() < endsAt; await sleep(1000)) {
    const found = await (async () => look())().catch(() => undefined);
    if (found) return found;
  }
  assert.fail(`Gave up waiting for ${what}.`);
}

/** Starts this script again in isolation, and there gives it a home with Insula running. */
export async function isolatedRig(agent, variables = {}) {
  const [agentPath, nodeFolder = dirname(process.execPath)] = process.argv.slice(2);
  if (!agentPath) {
    console.error(`Usage: npm run try:${agent} -- PATH_TO_${agent.toUpperCase()} [FOLDER_OF_NODE_24]`);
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

  const home = mkdtempSync(join(tmpdir(), `insula-${agent}-`));
  const PATH = `${resolve(nodeFolder)}:${dirname(resolve(agentPath))}:/usr/bin:/bin`;
  const env = { HOME: home, PATH, TZ: "UTC", DO_NOT_TRACK: "1", ...variables };
  console.log(`Logs are in ${home}, which is removed if all goes well.`);

  const attempt = ([program, ...args]) =>
    new Promise((done) => {
      execFile(program, args, { env, cwd: home }, (error, out, err) => done({ status: error?.code ?? 0, out, err }));
    });
  async function run(command, expected = 0) {
    const { status, out, err } = await attempt(command);
    assert.equal(status, expected, `${command.join(" ")}\n${out}${err}`);
    return out;
  }
  async function insula(line, expected) {
    const said = await run([...INSULA, ...line.split(" ")], expected);
    console.log(`\n$ insula ${line}\n${said}`);
    return said;
  }
  function start(name, [program, ...args]) {
    const log = openSync(join(home, `${name}.log`), "w");
    spawn(program, args, { env, cwd: home, stdio: ["ignore", log, log] });
  }
  const read = (path) => readFileSync(join(home, path), "utf8");
  const call = (path, token, init) =>
    fetch(`http://127.0.0.1:7770${path}`, { ...init, headers: { authorization: `Bearer ${token.trim()}` } });

  start("insula", [...INSULA, "start"]);
  await until("Insula", async () => (await fetch("http://127.0.0.1:7770/healthz")).ok);
  return {
    home,
    run,
    insula,
    start,
    read,
    get: async (path) => (await call(path, read(".insula/token"))).json(),
    opensMcp: async (token) => (await call("/mcp", token, { method: "POST", body: "{}" })).status !== 401,
    passed() {
      console.log("The trial passed.");
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
      process.exit(0);
    },
  };
}

/**
 * A model provider that does as a wake says and no more: it reads the status on a trial, and records the outcome of a
 * boost. `asCall` puts a call to one of Insula's tools as the agent's own harness wants it.
 */
export async function standInModel(port, asCall) {
  const model = { turns: [], fails: false, usesTools: true };
  function callFor(messages) {
    const latest = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
    if (!model.usesTools || latest.some(({ role }) => role === "tool")) return undefined;
    const sinceItSpoke = JSON.stringify(latest);
    const signal = /([A-Z]+): A boost/.exec(sinceItSpoke)?.[1].toLowerCase();
    if (signal) return asCall("interoception_record_outcome", { signal, outcome: "high_engagement" });
    return sinceItSpoke.includes("to try the connection") ? asCall("interoception_get_status", {}) : undefined;
  }
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.end(JSON.stringify({ data: [{ id: "model", object: "model" }] }));
    const body = await json(request);
    model.turns.push({ at: Date.now(), model: body.model, text: JSON.stringify(body.messages) });
    if (model.fails) return response.writeHead(401).end(JSON.stringify({ error: { message: "Invalid API key" } }));
    const call = callFor(body.messages);
    const toolCalls = call && [
      {
        index: 0,
        id: `call_${model.turns.length}`,
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      },
    ];
    const delta = { role: "assistant", ...(call ? { tool_calls: toolCalls } : { content: "NO_REPLY" }) };
    const choices = [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      `data: ${JSON.stringify({ id: "turn", object: "chat.completion.chunk", choices })}\n\ndata: [DONE]\n\n`,
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return model;
}

/** Boosts a drive, and waits for the wake to reach the model and for its outcome to come back. */
export async function boostComesBack({ insula, get }, model, signal) {
  const boostedAt = Date.now();
  await insula(`boost ${signal} 1`);
  const heading = `${signal.toUpperCase()}: A boost`;
  const turn = await until("the boost", () => model.turns.find(({ text }) => text.includes(heading)));
  await until("the outcome", async () =>
    JSON.stringify(await get(`/api/drives/history?signal=${signal}`)).includes("high_engagement"),
  );
  console.log(
    `The boost reached the model in ${((turn.at - boostedAt) / 1000).toFixed(1)} s, and its outcome came back.`,
  );
  return turn;
}
