import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, test, vi } from "vitest";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { loadConfig } from "../../settings/load.ts";
import { roleOf } from "../../settings/tokens.ts";
import { itemsIn } from "./checklist.ts";

vi.setConfig({ testTimeout: 60_000 });

/** A home of its own, whose PATH holds only the stand-ins that a test puts there. */
async function machine() {
  const home = scratchFolder();
  const notInsula = await standInServer(() => ({ code: 404 }));
  const env = {
    HOME: home,
    PATH: join(home, "bin"),
    INSULA_HOME: join(home, ".insula"),
    INSULA_PORT: new URL(notInsula.url).port,
  };
  const write = (path, text, mode = 0o644) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode });
  };
  const read = (path) => readFileSync(join(home, path), "utf8");
  const insula = (args, more = {}) =>
    new Promise((done) => {
      execFile(
        process.execPath,
        [resolve("dist/cli.js"), ...args],
        { env: { ...env, ...more }, cwd: home },
        (error, out, err) => done({ status: error?.code ?? 0, said: out + err }),
      );
    });
  return {
    home,
    write,
    read,
    insula,
    mcpUrl: `${notInsula.url}/mcp`,
    config: () => loadConfig(env),
    program: (name, code) => write(`bin/${name}`, `#!${process.execPath}\nconst fs = require("fs");\n${code}`, 0o755),
    files: () =>
      Object.fromEntries(
        readdirSync(home, { recursive: true }).flatMap((path) =>
          statSync(join(home, path)).isFile() ? [[path, read(path)]] : [],
        ),
      ),
  };
}

const RECORDS_ITS_CALL = `fs.writeFileSync("call.json", JSON.stringify({ args: process.argv.slice(2), env: process.env, input: fs.readFileSync(0, "utf8") }))`;

const OPENCLAW = `
  const path = process.env.HOME + "/.openclaw/openclaw.json";
  const merge = (to, from) => {
    for (const [key, value] of Object.entries(from)) to[key] = value.constructor === Object ? merge(to[key] ?? {}, value) : value;
    return to;
  };
  const answers = {
    patch: () => fs.writeFileSync(path, JSON.stringify(merge(eval("(" + fs.readFileSync(path) + ")"), JSON.parse(fs.readFileSync(0))))),
    list: () => ({ jobs: [{ id: "job", declarationKey: "heartbeat:main" }] }),
    scratch: () => ({ scratch: { content: "- Any unread mail?\\n- Water the ferns" } }),
  };
  console.log(JSON.stringify(answers[process.argv[3]]()));`;

async function withOpenClaw(more = "") {
  const it = await machine();
  const gateway = await standInServer(() => ({ body: { ok: true } }));
  const original = `{ // Mine.\n gateway: { port: ${new URL(gateway.url).port} }, ${more} }`;
  it.write(".openclaw/openclaw.json", original);
  it.program("openclaw", OPENCLAW);
  return { ...it, gateway, original, settings: () => JSON.parse(it.read(".openclaw/openclaw.json")) };
}

test("changes to OpenClaw are shown, and none is made on a dry run or without a yes", async () => {
  const it = await withOpenClaw();
  const before = it.files();
  const [dry, unasked] = await Promise.all([
    it.insula(["connect", "openclaw", "--dry-run"]),
    it.insula(["connect", "openclaw"]),
  ]);
  expect(dry).toMatchObject({ status: 0, said: expect.stringContaining("hooks.token = a new secret") });
  expect(unasked).toMatchObject({ status: 2, said: expect.stringContaining("Add --yes") });
  expect(it.files()).toEqual(before);
  expect(it.gateway.requests).toEqual([]);
});

test("connecting OpenClaw wires both sides, keeps a backup, shows no secret, and is safe to do twice", async () => {
  const it = await withOpenClaw();
  const { status, said } = await it.insula(["connect", "openclaw", "--yes"]);
  expect(status, said).toBe(0);
  expect(said).toMatch(/admitted a trial wake.*agents\.defaults\.heartbeat\.every 0m.*No pending sensor.*--pending/s);

  const { hooks, mcp } = it.settings();
  const token = mcp.servers.insula.headers.Authorization.replace("Bearer ", "");
  expect(roleOf(token, "the owner's", it.config().home)).toBe("agent");
  expect(hooks).toMatchObject({ enabled: true, allowedAgentIds: ["main"] });
  expect(it.gateway.requests).toMatchObject([
    { url: "/hooks/wake", headers: { authorization: `Bearer ${hooks.token}` } },
  ]);
  expect([token, hooks.token].filter((secret) => said.includes(secret))).toEqual([]);
  expect(it.config().drives).toMatchObject({
    social: { checklist: ["Any unread mail?"] },
    stale: { checklist: ["Water the ferns"] },
  });
  expect(it.read(".openclaw/openclaw.json.before-insula")).toBe(it.original);

  const connected = it.files();
  expect(await it.insula(["connect", "openclaw"])).toMatchObject({ status: 0 });
  expect(it.files()).toEqual(connected);
});

test("hooks and a heartbeat prompt that OpenClaw has already are kept", async () => {
  const it = await withOpenClaw(`hooks: { enabled: true, token: "theirs", path: "/in" },
    agents: { entries: { main: {}, ops: { heartbeat: { prompt: "Watch the servers." } } } }`);
  expect((await it.insula(["connect", "openclaw", "--yes"])).said).toContain("--id: main, ops");
  const { said } = await it.insula(["connect", "openclaw", "--yes", "--id", "ops"]);
  expect(said).toContain("agents.entries.ops.heartbeat.every 0m");
  expect(it.settings().hooks).toEqual({ enabled: true, token: "theirs", path: "/in" });
  expect(it.settings().agents.entries.ops.heartbeat.prompt).toMatch(/Insula.* Watch the servers\.$/);
  expect(it.gateway.requests).toMatchObject([{ url: "/in/wake", body: expect.stringContaining('"agentId":"ops"') }]);
});

test("claude is given Insula's server and its prompt, and none of Insula's secrets", async () => {
  const it = await machine();
  it.program("claude", RECORDS_ITS_CALL);
  const first = await it.insula(["connect", "claude", "--yes", "--command", "claude --model small"], {
    INSULA_TOKEN: "hunter2",
  });
  expect(first.said).toContain("completed a trial wake");
  const { args, input } = JSON.parse(it.read("call.json"));
  expect(args.slice(0, 5)).toEqual(["--model", "small", "-p", "--output-format", "json"]);
  expect(JSON.parse(readFileSync(args[args.indexOf("--mcp-config") + 1], "utf8")).mcpServers.insula.url).toBe(
    it.mcpUrl,
  );
  expect(input).toContain("Insula woke you");
  expect(it.read("call.json")).not.toContain("hunter2");
  expect(it.read(".claude/skills/insula/SKILL.md")).toMatch(/^---\nname: insula\ndescription: /);

  const connected = it.files();
  await it.insula(["connect", "claude", "--no-wake"]);
  expect(it.files()).toEqual(connected);
});

test("codex finds its token in its environment, never on its command line, and a pending sensor is tried", async () => {
  const it = await machine();
  it.program("codex", RECORDS_ITS_CALL);
  it.program("count", "console.log(3)");
  const { said } = await it.insula(["connect", "codex", "--yes", "--pending", "count --unread"]);
  expect(said).toContain("The pending sensor reads 3.");
  expect(said).not.toContain("No pending sensor");
  const { args, env } = JSON.parse(it.read("call.json"));
  expect(roleOf(env.INSULA_MCP_TOKEN, "the owner's", it.config().home)).toBe("agent");
  expect([args[0], args.at(-1)]).toEqual(["exec", "-"]);
  expect(args.join()).not.toContain(env.INSULA_MCP_TOKEN);
});

test("a webhook is signed with a secret made for it, and a failed trial fails the command", async () => {
  const it = await machine();
  const hook = await standInServer(() => ({ code: 401 }));
  const { status, said } = await it.insula(["connect", "webhook", "--yes", "--url", `${hook.url}/?key=hunter2`]);
  expect({ status, said }).toEqual({ status: 1, said: expect.stringContaining("The trial wake failed: HTTP 401") });
  expect(said).not.toContain("hunter2");
  const [{ body, headers }] = hook.requests;
  expect(new Webhook(it.read(".insula/webhook-secret")).verify(body, headers)).toHaveProperty("prompt");
});

test("Letta gets the server, its tools and a memory block once, and its key goes to no other agent", async () => {
  const it = await machine();
  const held = { servers: [], tools: [], blocks: [] };
  const letta = await standInServer(({ method, url, body }) => {
    const routes = {
      "GET /v1/mcp-servers/": () => held.servers,
      "POST /v1/mcp-servers/": () =>
        held.servers.push({ id: "s", server_name: "insula", ...JSON.parse(body).config }) && { id: "s" },
      "PATCH /v1/mcp-servers/s/refresh": () => ({}),
      "GET /v1/mcp-servers/s/tools": () => [{ id: "t" }],
      "POST /v1/blocks/": () => ({ id: "b" }),
      "GET /v1/agents/a/tools": () => held.tools,
      "PATCH /v1/agents/a/tools/attach/t": () => held.tools.push({ id: "t" }),
      "GET /v1/agents/a/core-memory/blocks": () => held.blocks,
      "PATCH /v1/agents/a/core-memory/blocks/attach/b": () => held.blocks.push({ label: "insula" }),
      "POST /v1/agents/a/messages": () => ({ messages: [] }),
      "GET /v1/agents/a/context": () => ({ context_window_size_current: 1, context_window_size_max: 4 }),
    };
    const route = routes[`${method} ${url.split("?")[0]}`];
    return route ? { body: route() } : { code: 404 };
  });
  const first = await it.insula(["connect", "letta", "--yes", "--url", `${letta.url}/v1/agents/a`], {
    INSULA_AGENT_SECRET: "key",
  });
  expect(first).toMatchObject({ status: 0, said: expect.stringContaining("The context sensor reads 0.25.") });
  expect(await it.insula(["connect", "letta"])).toMatchObject({
    status: 0,
    said: expect.stringContaining("set up already"),
  });
  expect(held).toMatchObject({ servers: [{ server_url: it.mcpUrl }], tools: [{}], blocks: [{}] });
  expect(new Set(letta.requests.map(({ headers }) => headers.authorization))).toEqual(new Set(["Bearer key"]));

  const other = await standInServer(() => ({ code: 401 }));
  expect(await it.insula(["connect", "letta", "--url", other.url, "--id", "a"])).toMatchObject({ status: 2 });
  expect(other.requests[0].headers.authorization).toBeUndefined();
});

test.each([
  [["openclaw"], "OpenClaw has no settings at"],
  [["claude"], "There is no program claude"],
  [["webhook", "--url", "localhost:8644"], "starting with http://"],
  [["command", "--command", "wake", "--pending", "ls inbox | wc -l"], "sh -c"],
  [["command", "--command", "wake", "--checklist", "missing.md"], "There is no file missing.md"],
  [["command", "--command", "wake", "--id", "a"], "--id is not for command"],
])("connect %j says what is wrong, and changes nothing", async (args, remedy) => {
  const it = await machine();
  it.program("wake", "");
  expect(await it.insula(["connect", ...args, "--yes"])).toEqual({ status: 2, said: expect.stringContaining(remedy) });
  expect(Object.keys(it.files())).toEqual(["bin/wake"]);
});

test("a checklist gives its items, however it is written", () => {
  const written = [
    "# Heartbeat",
    "<!-- Keep this\r\nshort -->",
    "- [ ] Check the inbox",
    "1. See whether the build passed,",
    "   and rerun it if not",
    "- [ ]",
    "---",
    "Look at the weather.",
    "If nothing needs attention, reply `HEARTBEAT_OK`.",
  ];
  expect(itemsIn(written.join("\r\n"))).toEqual([
    "Check the inbox",
    "See whether the build passed, and rerun it if not",
    "Look at the weather.",
  ]);
});
