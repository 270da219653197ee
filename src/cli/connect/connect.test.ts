import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, test, vi } from "vitest";
import { scratchFolder, standInServer } from "../../../test/stand-ins.ts";
import { loadConfig } from "../../settings/load.ts";
import { roleOf } from "../../settings/tokens.ts";
import { quietHoursOf } from "../openclaw/heartbeat.ts";

vi.setConfig({ testTimeout: 60_000 });

/** A home of its own, whose PATH holds only the stand-ins that a test puts there. */
async function machine() {
  const home = scratchFolder();
  // Each time it is asked, the agent has read the status once more, unless the agent is `deaf`.
  const daemon = { statusReads: 0, deaf: false };
  const standIn = await standInServer(({ url }) => {
    if (url === "/api/mind/now") return { body: { statusReads: daemon.deaf ? 0 : daemon.statusReads++ } };
    return { code: 404 };
  });
  const env = {
    HOME: home,
    PATH: join(home, "bin"),
    INSULA_HOME: join(home, ".insula"),
    INSULA_PORT: new URL(standIn.url).port,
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
    daemon,
    write,
    read,
    insula,
    mcpUrl: `${standIn.url}/mcp`,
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
    for (const [key, value] of Object.entries(from)) to[key] = value?.constructor === Object ? merge(to[key] ?? {}, value) : value ?? undefined;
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
  const gateway = await standInServer(({ url }) => ({
    body: { ok: true, completion: url.endsWith("/agent") ? { status: "ok" } : undefined },
  }));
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
  expect(said).toMatch(/answered a trial wake.*agents\.defaults\.heartbeat\.every 0m.*No pending sensor.*--pending/s);
  expect(said).toMatch(/No channel reaches your phone.*insula init --only channel/s);
  expect(it.config().shareLooseEnds).toBe("off");

  const { hooks, mcp } = it.settings();
  const token = mcp.servers.insula.headers.Authorization.replace("Bearer ", "");
  expect(roleOf(token, "the owner's", it.config().home)).toBe("agent");
  expect(hooks).toMatchObject({ enabled: true, allowedAgentIds: ["main"] });
  expect(it.gateway.requests).toMatchObject([
    { url: "/hooks/wake", headers: { authorization: `Bearer ${hooks.token}` } },
  ]);
  expect([token, hooks.token].filter((secret) => said.includes(secret))).toEqual([]);
  expect(it.config().checklist.command).toEqual([join(it.home, "bin/openclaw"), "cron", "scratch", "job", "--json"]);
  expect(said).toContain("Each wake carries the checklist whole");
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
  expect(it.settings().hooks).toEqual({ enabled: true, token: "theirs", path: "/in", internal: expect.anything() });
  expect(it.settings().agents.entries.ops.heartbeat.prompt).toMatch(/Insula.* Watch the servers\.$/);
  expect(it.gateway.requests).toMatchObject([{ url: "/in/wake", body: expect.stringContaining('"agentId":"ops"') }]);
});

test("an isolated heartbeat is woken in a fresh session, and must answer through a tool", async () => {
  const it = await withOpenClaw(`agents: { defaults: { heartbeat: { isolatedSession: true } } }`);
  it.daemon.deaf = true;
  expect(await it.insula(["connect", "openclaw", "--yes"])).toMatchObject({
    status: 1,
    said: expect.stringContaining("never called Insula's tool"),
  });
  expect(it.gateway.requests).toMatchObject([{ url: "/hooks/agent" }]);
});

test.each([
  [{ start: "09:00", end: "22:00", timezone: "America/New_York" }, "21:00-08:00"],
  [{ start: "08:00", end: "24:00" }, "00:00-08:00"],
  [{ start: "22:00", end: "06:00", timezone: "user" }, "06:00-22:00"],
  [{ start: "00:00", end: "24:00" }, "off"],
  [{ start: "08:00", end: "08:00" }, undefined],
  [undefined, undefined],
])("the active hours %j are the quiet hours %s in Chicago", (activeHours, quiet) => {
  const settings = { agents: { defaults: { userTimezone: "America/Chicago", heartbeat: { activeHours } } } };
  expect(quietHoursOf(settings, "main", "America/Chicago", Date.parse("2026-03-02T15:00Z"))).toBe(quiet);
});

test("disconnect gives OpenClaw its settings and its timer back, and ends its token even when OpenClaw fails", async () => {
  const agents = { defaults: { heartbeat: { every: "45m", activeHours: { start: "09:00", end: "17:00" } } } };
  const it = await withOpenClaw(`agents: ${JSON.stringify(agents)}`);
  it.write(".openclaw/skills/insula/SKILL.md", "Mine.");
  await it.insula(["connect", "openclaw", "--yes", "--no-wake", "--share-loose-ends"]);
  expect(it.config()).toMatchObject({ shareLooseEnds: "on", quietHours: { start: 17 * 60, end: 9 * 60 } });
  const token = it.read(".insula/agents/openclaw.token").trim();
  it.write(".openclaw/openclaw.json", it.read(".openclaw/openclaw.json").replace("45m", "0m"));

  it.program("openclaw", "process.exit(1)");
  expect(await it.insula(["disconnect", "--yes"])).toMatchObject({ status: 1, said: expect.stringContaining("again") });
  expect(roleOf(token, "the owner's", it.config().home)).toBeUndefined();

  it.program("openclaw", OPENCLAW);
  const { status, said } = await it.insula(["disconnect", "--yes"]);
  expect(status, said).toBe(0);
  expect(it.settings()).toEqual({ gateway: expect.anything(), agents });
  expect([it.read(".insula/settings.json"), it.read(".insula/secrets.json")].map((text) => JSON.parse(text))).toEqual([
    {},
    {},
  ]);
  expect(Object.keys(it.files()).filter((path) => /hooks|agents\//.test(path))).toEqual([]);
  expect(it.read(".openclaw/skills/insula/SKILL.md")).toBe("Mine.");
});

test("disconnect undoes a connection of which there is no record, and keeps the owner's own prompt", async () => {
  const it = await withOpenClaw(`agents: { defaults: { heartbeat: { prompt: "Watch the servers." } } }`);
  await it.insula(["connect", "openclaw", "--yes", "--no-wake"]);
  rmSync(join(it.home, ".insula/agents/openclaw.json"));
  it.write(".openclaw/openclaw.json", it.read(".openclaw/openclaw.json").replace('"prompt"', '"every":"0m","prompt"'));
  await it.insula(["disconnect", "--yes"]);
  expect(it.settings().agents).toEqual({ defaults: { heartbeat: { prompt: "Watch the servers." } } });
  expect(it.settings().mcp).toBeUndefined();
  expect(it.files()).not.toHaveProperty([".openclaw/skills/insula/SKILL.md"]);
});

test("claude is given Insula's server and its prompt, and none of Insula's secrets", async () => {
  const it = await machine();
  it.program("claude", RECORDS_ITS_CALL);
  const first = await it.insula(["connect", "claude", "--yes", "--command", "claude --model small"], {
    INSULA_TOKEN: "hunter2",
  });
  expect(first.said).toContain("answered a trial wake");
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
  it.write("list.md", "- Water the ferns");
  const { said } = await it.insula([
    "connect",
    "codex",
    "--yes",
    "--pending",
    "count --unread",
    "--checklist",
    "list.md",
  ]);
  expect(it.config().checklist).toMatch(/^\/.*\/list\.md$/);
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
      "PATCH /v1/agents/a/core-memory/blocks/attach/b": () => held.blocks.push({ id: "b", label: "insula" }),
      "DELETE /v1/blocks/b": () => held.blocks.pop(),
      "DELETE /v1/mcp-servers/s": () => held.servers.pop(),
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

  expect(await it.insula(["disconnect", "--yes"])).toMatchObject({ status: 0 });
  expect(held).toMatchObject({ servers: [], blocks: [] });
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
