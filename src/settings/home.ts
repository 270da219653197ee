import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { describe, UsageError } from "../events/errors.ts";

export type Env = Readonly<Record<string, string | undefined>>;

/** Where everything is kept. A unit file or an MCP client passes `~` on as it was typed. */
export const homeOf = (env: Env): string =>
  resolve((env.INSULA_HOME || "~/.insula").replace(/^~(?=$|\/)/, () => homedir()));

/** All that Insula writes in a home. `insula erase` removes these, and nothing else. */
export const FILES = {
  settings: "settings.json",
  secrets: "secrets.json",
  token: "token",
  lastToken: "last-token",
  agentTokens: "agent-tokens.json",
  buttonSecret: "button-secret",
  webhookSecret: "webhook-secret",
  agents: "agents",
  pushSecret: "push-secret",
  store: "insula.db",
  backups: "backups",
  fallbackLog: "late-doses",
  lock: "lock",
  address: "address",
};

export const fileIn = (home: string, file: keyof typeof FILES): string => join(home, FILES[file]);

function inHome<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new UsageError(
      `Cannot use ${path} (${describe(cause)}). Check INSULA_HOME, its permissions and the disk's free space.`,
      { cause },
    );
  }
}

export function makeHome(home: string): void {
  inHome(home, () => mkdirSync(home, { recursive: true, mode: 0o700 }));
}

/** Undefined when there is no such file. */
export const readText = (path: string): string | undefined =>
  inHome(path, () => {
    try {
      return new TextDecoder().decode(readFileSync(path));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw error;
    }
  });

/** A missing or empty file is an empty object. An error never quotes the file, which may hold secrets. */
export function readObject(path: string): Record<string, unknown> {
  const text = readText(path)?.trimEnd() || "{}";
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(describe(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new UsageError(`${path} is not valid JSON${where}. Look for a stray comma, a comment or a missing quote.`);
  }
  if (typeof data === "object" && data !== null && !Array.isArray(data)) return { ...data };
  throw new UsageError(`${path} must hold one JSON object, like {"name": "value"}.`);
}

/** Replaces a file whole or not at all, with one that only the user can read. */
export function writePrivately(path: string, text: string): void {
  makeHome(dirname(path));
  const draft = `${path}.${process.pid}.new`;
  inHome(path, () => {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, path);
  });
}

export const writeObject = (path: string, data: object): void =>
  writePrivately(path, `${JSON.stringify(data, null, 2)}\n`);
