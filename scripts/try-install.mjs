// Installs the last commit outside the checkout, from its tarball and from a git URL, and uses each as a stranger would.
// Usage: npm run try:install -- [NODE…], each the path of a node binary with its npm beside it. Default: this one.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const scratch = mkdtempSync(join(tmpdir(), "insula-install-"));
const outer = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(INSULA_|npm_(?!config_))/.test(name)),
);
const run = (command, args, options) => execFileSync(command, args, { encoding: "utf8", stdio: "pipe", ...options });

function pack() {
  const clone = join(scratch, "clone");
  run("git", ["clone", "--quiet", ".", clone]);
  run("npm", ["ci", "--ignore-scripts"], { cwd: clone, env: outer });
  return join(clone, run("npm", ["pack", "--silent"], { cwd: clone, env: outer }).trim().split("\n").at(-1));
}

async function useDaemon(insula, options) {
  const daemon = spawn(insula, ["start"], { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(daemon, "exit");
  const client = new Client({ name: "try-install", version: "1" });
  try {
    const [line] = await once(createInterface(daemon.stderr), "line");
    assert.match(line, /"msg":"ready"/);
    await client.connect(new StdioClientTransport({ command: insula, args: ["mcp"], ...options }));
    await client.callTool({ name: "interoception_set_quiet", arguments: { duration_hours: 1 } });
    assert.equal(JSON.parse(run(insula, ["status", "--json"], options)).quiet_mode, true);
  } finally {
    await client.close();
    daemon.kill();
  }
  assert.deepEqual(await ended, [0, null]);
}

async function tryInstall(node, source, cwd) {
  const env = {
    ...outer,
    PATH: dirname(resolve(node)) + delimiter + outer.PATH,
    INSULA_HOME: join(cwd, "home"),
    INSULA_PORT: "0",
  };
  // From Node 22 on, an install must need no compiler.
  if (!run(node, ["--version"]).startsWith("v20.")) Object.assign(env, { CC: "false", CXX: "false" });
  const options = { cwd, env };
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), "{}");
  run("npm", ["install", "--no-audit", source], options);

  const insula = join(cwd, "node_modules/.bin/insula");
  const installed = join(cwd, "node_modules/insula");
  assert.ok(JSON.parse(run(insula, ["demo", "--json"], options)).messages > 0, "the demo read no messages");
  await useDaemon(insula, options);
  copyFileSync(join(installed, "examples/library/loop.mjs"), join(cwd, "loop.mjs"));
  assert.match(run("node", ["loop.mjs"], options), /ANXIETY/);
  for (const file of ["index.d.ts", "THIRD-PARTY-LICENSES.txt"])
    assert.ok(existsSync(join(installed, "dist", file)), file);
}

try {
  const sources = { tarball: pack(), "git URL": `git+${pathToFileURL(join(scratch, "clone"))}` };
  for (const node of process.argv.length > 2 ? process.argv.slice(2) : [process.execPath]) {
    const version = run(node, ["--version"]).trim();
    for (const [kind, source] of Object.entries(sources)) {
      await tryInstall(node, source, join(scratch, `${version} ${kind}`.replaceAll(" ", "-")));
      console.log(`Node ${version}, ${kind}: the demo, the daemon, MCP and the library all work.`);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
