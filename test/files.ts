import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { type ReadOptions, readPaths } from "../src/readers/read-paths.ts";

/** A scratch folder that holds these files until the test ends. */
export function folderOf(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), "insula-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function readAll(paths: string[], options: Partial<ReadOptions> = {}) {
  const read = { events: [], skipped: [], warnings: [] };
  for await (const result of readPaths(paths, { zone: "America/Chicago", ...options })) {
    if ("event" in result) read.events.push(result.event);
    else if ("skipped" in result) read.skipped.push(result.skipped);
    else read.warnings.push(result.warning);
  }
  return read;
}

export const readFile = (content: string | Buffer, options: Partial<ReadOptions> = {}, name = "file") =>
  readAll([join(folderOf({ [name]: content }), name)], options);

/** A raw mail from Ann to Dana. A header set to undefined is left out. */
export function mail(headers: Record<string, string | undefined> = {}, body = "Hello"): string {
  const all = {
    From: "Ann Lee <ann@example.com>",
    To: "dana@example.com",
    Date: "Mon, 2 Mar 2026 09:00:00 -0600",
    ...headers,
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));
  return `${lines.join("\n")}\n\n${body}\n`;
}

export const mbox = (...mails: string[]): string =>
  mails.map((raw) => `From ann@example.com Tue Mar  3 10:00:00 2026\n${raw}\n`).join("");
