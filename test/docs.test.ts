import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { program } from "../src/cli/program.ts";
import { callsIn, PAGES, README, readPage } from "./manual.ts";

const MANUAL = [README, ...PAGES];

// The real program, silent, and stopped before any command acts.
const hush = (command) => command.configureOutput({ writeOut() {}, writeErr() {} }).commands.forEach(hush);
hush(program);
program.hook("preAction", (_, command) => {
  throw Object.assign(new Error(), { code: "parsed", command });
});

const nameOf = (command) => (command.parent ? `${nameOf(command.parent)} ${command.name()}`.trim() : "");

function parse(words) {
  try {
    program.parse(words, { from: "user" });
  } catch ({ code, message, command }) {
    if (command) return { name: nameOf(command), operands: command.processedArgs, flags: command.opts() };
    return code === "commander.helpDisplayed" ? {} : { code, fault: message };
  }
}

const CALLS = MANUAL.flatMap(({ path, blocks }) =>
  blocks
    .filter(({ language }) => language === "sh")
    .flatMap(({ code }) => callsIn(code))
    .map((call) => ({ ...call, ...parse(call.words), path, line: `${path}: insula ${call.words.join(" ")}` })),
);

/** Those of these commands that need no account and hold no PLACEHOLDER. A command that is not named is never run. */
function runnable(names) {
  const calls = CALLS.filter(
    ({ name = "", words, flags, setsVariables }) =>
      names.test(name) &&
      !(setsVariables || flags.model || flags.app) &&
      !words.some((word) => /^[A-Z]{2,}…?$/.test(word)),
  );
  return [...new Map(calls.map((call) => [call.words.join(" "), call])).values()];
}

const scratch = mkdtempSync(join(tmpdir(), "insula-docs-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const ONE_MESSAGE = { at: "2026-03-02T15:00:00Z", source: "sms", text: "Hello" };

/**
 * A user with nothing but the examples, who can start no other program, and whose daemon takes a free port.
 * Both `~` and `/` are their scratch folder.
 */
function newUser() {
  const folder = mkdtempSync(join(scratch, "user-"));
  cpSync("examples", join(folder, "examples"), { recursive: true });
  const env = {
    HOME: folder,
    INSULA_HOME: join(folder, "home"),
    INSULA_PORT: "0",
    PATH: "/nonexistent",
    NO_COLOR: "1",
  };
  const expanded = (word) => word.replace(/^~?\//, `${folder}/`);
  const start = (words) =>
    spawn(process.execPath, [resolve("dist/cli.js"), ...words.map(expanded)], { cwd: folder, env });

  /** A format is told from the content, so one event can stand for any export of the reader's. */
  function provide(path) {
    if (existsSync(path)) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(ONE_MESSAGE));
  }

  async function run({ line, name, words, operands }) {
    if (/^(read|replay|import)$/.test(name)) for (const path of operands[0]) provide(resolve(folder, expanded(path)));
    if (name === "backup" && operands[0]) mkdirSync(resolve(folder, expanded(operands[0])), { recursive: true });
    const child = start(words);
    if (words.includes("-"))
      child.stdin.write(words.includes("imapUrl") ? "imaps://dana:secret@imap.example.com" : "a-secret-of-some-length");
    child.stdin.end();
    const [output, complaint, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    expect(status, `${line}\n${complaint}${output.slice(-2000)}`).toBe(0);
    return output;
  }

  return { start, run };
}

test("every link leads to a file, and to a heading in it", () => {
  const links = MANUAL.flatMap(({ path, links }) =>
    links.filter((link) => !/^https?:/.test(link)).map((link) => ({ path, link })),
  );
  const broken = links.filter(({ path, link }) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor && !readPage(target).anchors.includes(anchor));
  });
  expect(links).not.toEqual([]);
  expect(broken).toEqual([]);
});

test("the README's table lists every page", () => {
  const listed = [...README.prose.matchAll(/^\| \[.+?\]\((.+?)\)/gm)].map(([, path]) => path);
  expect(listed.sort()).toEqual(PAGES.map(({ path }) => path).sort());
});

test("every command line in a code block is one that the program takes", () => {
  const begun = MANUAL.flatMap(({ blocks }) => blocks.flatMap(({ code }) => code.match(/^\s*insula /gm) ?? []));
  expect(begun).not.toEqual([]);
  expect(CALLS.length).toBeGreaterThanOrEqual(begun.length);
  expect(CALLS.filter(({ fault }) => fault).map(({ line, fault }) => `${line}: ${fault}`)).toEqual([]);
});

test("every command and flag that the text names exists", () => {
  const named = MANUAL.flatMap(({ path, spans }) =>
    spans
      .flatMap((span) => callsIn(span.replace(/[[\]…]/g, "")))
      .map(({ words }) => ({ path, words, ...parse(words) })),
  );
  expect(named).not.toEqual([]);
  // A sentence may leave out an argument, or put a placeholder for it.
  expect(named.filter(({ code }) => /unknown|excess/.test(code ?? ""))).toEqual([]);
});

test("the README's sample is what the demo prints", async () => {
  const output = await newUser().run({ line: "insula demo", words: ["demo"] });
  const sample = README.blocks.find(({ language }) => language === "text").code;
  let rest = output;
  for (const part of sample.split(/^ *…$/m).map((lines) => lines.trim())) {
    expect(rest).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
});

const STEERING = "status|history|quiet|boost|wake|doctor|sources|open|today|care|instruct|thoughts|spend|offers|memory";

function runsInOrder({ run }, names) {
  for (const call of runnable(names)) test(call.line.split("\n")[0], { concurrent: false }, () => run(call));
}

describe.concurrent("files are read as the manual says", () => runsInOrder(newUser(), /^(demo|read|replay|import)$/));

// With no daemon in this home, nothing calls the servers that these settings name.
describe.concurrent("settings are taken as the manual says", () => runsInOrder(newUser(), /^config /));

describe.concurrent("a daemon is steered as the manual says", () => {
  const user = newUser();
  let daemon: ChildProcess;
  beforeAll(async () => {
    daemon = user.start(["start"]);
    const [firstLine] = await once(createInterface(daemon.stderr), "line");
    expect(firstLine).toContain('"ready"');
  });
  afterAll(async () => void (daemon.kill() && (await once(daemon, "exit"))));
  runsInOrder(user, new RegExp(`^(${STEERING}|backup|restore|export)\\b`));
});
