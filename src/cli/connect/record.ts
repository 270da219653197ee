import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { UsageError } from "../../events/errors.ts";
import { fileIn, readObject, writeObject } from "../../settings/home.ts";
import type { AgentName } from "./names.ts";

const edit = z.object({ path: z.array(z.string()), value: z.unknown().optional(), was: z.unknown().optional() });

/** A setting as `connect` left it, and as it found it. */
export type Edit = z.output<typeof edit>;

const record = z.object({
  /** Where the agent is, for when Insula's settings have moved on. */
  agent: z.record(z.string(), z.unknown()).default({}),
  own: z.array(edit).default([]),
  theirs: z.array(edit).default([]),
  files: z.array(z.object({ path: z.string(), backup: z.string().optional() })).default([]),
});

/** What `connect` did for one agent, over all its runs. */
export type ConnectRecord = z.output<typeof record>;

const pathOf = (home: string, name: AgentName, ending: string) => join(fileIn(home, "agents"), `${name}.${ending}`);

export const tokenPathOf = (home: string, name: AgentName): string => pathOf(home, name, "token");

export const wasConnected = (home: string, name: AgentName): boolean => existsSync(tokenPathOf(home, name));

export function connectionOf(home: string, name: AgentName): ConnectRecord {
  const read = record.safeParse(readObject(pathOf(home, name, "json")));
  if (read.success) return read.data;
  throw new UsageError(`${pathOf(home, name, "json")} is not as Insula wrote it. Remove it, and run this again.`);
}

/** A setting that still holds what an earlier run gave it keeps the value from before that run. */
function joined(earlier: Edit[], later: Edit[]): Edit[] {
  const among = (edits: Edit[], { path }: Edit) => edits.find((one) => isDeepStrictEqual(one.path, path));
  const updated = later.map((one) => {
    const first = among(earlier, one);
    return first && isDeepStrictEqual(first.value, one.was) ? { ...one, was: first.was } : one;
  });
  return [...earlier.map((one) => among(updated, one) ?? one), ...updated.filter((one) => !among(earlier, one))];
}

export function saveRecord(
  home: string,
  name: AgentName,
  { agent, own = [], theirs = [], files = [] }: Partial<ConnectRecord>,
) {
  const known = connectionOf(home, name);
  writeObject(pathOf(home, name, "json"), {
    agent: agent ?? known.agent,
    own: joined(known.own, own),
    theirs: joined(known.theirs, theirs),
    files: [...known.files, ...files.filter(({ path }) => !known.files.some((file) => file.path === path))],
  });
}

export function removeRecord(home: string, name: AgentName): void {
  for (const ending of ["json", "token.url", "token"]) rmSync(pathOf(home, name, ending), { force: true });
}

/** The edits that the owner has not changed since, turned round. */
export const reversed = (edits: Edit[], valueAt: (path: string[]) => unknown): Edit[] =>
  edits
    .filter(({ path, value }) => isDeepStrictEqual(valueAt(path), value))
    .map(({ path, value, was }) => ({ path, value: was, was: value }));

export const valueAt = (settings: unknown, path: string[]): unknown =>
  path.reduce((within, key) => Object(within)[key], settings);
