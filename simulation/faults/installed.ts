import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { openSqlite } from "../../src/sqlite/open.ts";

const CLI = resolve("dist/cli.js");
const PATIENCE_MS = 120_000;
export const AS_OWNER = { authorization: "Bearer faults", "content-type": "application/json" };

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "insula-faults-"));
  return work(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

// A request that a kill cuts off at the wrong instant may never hear that it was.
export const ANSWERS_WITHIN_MS = 20_000;

export async function until(what: string, holds: () => Promise<boolean> | boolean): Promise<void> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert(Date.now() < giveUpAt, `Gave up waiting until ${what}.`);
    await sleep(50);
  }
}

/** So many texts from one sender, numbered from `first`. */
export const texts = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: `m${first + index}`,
    at: new Date().toISOString(),
    source: "sms",
    thread: "Perrin",
    from: "perrin@example.com",
    text: `Picture ${first + index} came out well.`,
  }));

interface Options {
  settings?: Record<string, string>;
  uid?: number;
}

/** The built command line with a home of its own, on the real clock and the real disk. */
export class Installed {
  readonly home: string;
  readonly store: string;
  readonly #options;
  #end = async () => {};

  constructor(home: string, { settings, uid }: Options = {}) {
    this.home = home;
    this.store = join(home, "insula.db");
    const env = { INSULA_HOME: home, INSULA_PORT: "0", INSULA_TOKEN: "faults", INSULA_TZ: "UTC", ...settings };
    this.#options = { env, uid, gid: uid };
  }

  run(...args: string[]) {
    return spawnSync(process.execPath, [CLI, ...args], { ...this.#options, encoding: "utf8", timeout: PATIENCE_MS });
  }

  /** Resolves with all that it printed, once it has ended. With `log`, it prints to that open file. */
  launch(log?: number): Promise<string> {
    const child = spawn(process.execPath, [CLI, "start"], {
      ...this.#options,
      stdio: ["ignore", "ignore", log ?? "pipe"],
    });
    let printed = "";
    if (child.stderr)
      createInterface(child.stderr).on("line", (line) => {
        printed = `${printed.slice(-2000)}${line}\n`;
      });
    const ended = once(child, "close").then(() => printed);
    this.#end = async () => void (child.kill("SIGKILL") && (await ended));
    return ended;
  }

  async start(log?: number): Promise<void> {
    let refusal: string | undefined;
    void this.launch(log).then((printed) => {
      refusal = printed;
    });
    await until("it answers", async () => {
      assert.equal(refusal, undefined);
      return (await this.call("/healthz").catch(() => undefined))?.code === 200;
    });
  }

  /** A start that must fail with one line and no stack. Returns the line. */
  refusal(): string {
    const { status, stderr } = this.run("start");
    assert.match(stderr, /^insula: [^\n]+\n$/);
    assert.equal(status, 2);
    return stderr.trim();
  }

  /** With the address gone, nothing is ever sent to a port that the daemon has given up. */
  async kill(): Promise<void> {
    await this.#end();
    rmSync(join(this.home, "address"), { force: true });
  }

  get url(): string {
    return readFileSync(join(this.home, "address"), "utf8").trim();
  }

  async call(path: string, body?: unknown) {
    const request = { method: body ? "POST" : "GET", headers: AS_OWNER, body: JSON.stringify(body) };
    const response = await fetch(this.url + path, { ...request, signal: AbortSignal.timeout(ANSWERS_WITHIN_MS) });
    return { code: response.status, body: Object(await response.json()) };
  }

  async accepts(events: unknown[]): Promise<void> {
    assert.equal((await this.call("/api/events", events)).code, 202);
  }

  async holds(messages: number): Promise<void> {
    assert.equal((await this.call("/api/messages?limit=1")).body.total, messages);
  }

  /** The first column of a query, read from the file by SQLite alone. */
  column(sql: string): unknown[] {
    const database = openSqlite(this.store, { readonly: true });
    try {
      return database.prepare(sql).pluck().all();
    } finally {
      database.close();
    }
  }
}
